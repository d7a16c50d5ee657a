"""The link that others on the network can open, found without contacting anything."""

import io
import sys
from ipaddress import IPv4Address

import ifaddr
import segno

# Containers and tunnels have private addresses too, but a friend's phone cannot reach them.
VIRTUAL = ('docker', 'br-', 'veth', 'virbr', 'vbox', 'vmnet', 'utun', 'tun', 'tap', 'tailscale', 'wg', 'zt', 'bridge')


def link(host: str, port: int) -> str:
    return f'http://[{host}]:{port}' if ':' in host else f'http://{host}:{port}'


def links(host: str, port: int) -> list[str]:
    """A link for each address that the server listens on, the likeliest first."""
    if host not in {'0.0.0.0', '::'}:
        return [link(host, port)]
    found = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not address.is_loopback:
                virtual = name.startswith(VIRTUAL) or 'virtual' in name
                found.append((address.is_link_local, virtual, not address.is_private, str(address)))
    return [link(address, port) for *_, address in sorted(found)]


def invitation(found: list[str]) -> str:
    """What the terminal shows: the link, and its QR code."""
    if not found:
        return 'This machine has no network address, so others cannot join. Connect to a network and start again.'
    code = io.StringIO()
    # Half blocks make the code half as tall, where the terminal can print them.
    segno.make_qr(found[0]).terminal(out=code, compact='utf' in (sys.stdout.encoding or '').lower(), border=2)
    others = f'If that does not open, try {" or ".join(found[1:])}\n' if found[1:] else ''
    party = f'To play together, with a big screen, open {found[0]}/party'
    return f'On your network: {found[0]}\n{code.getvalue()}{others}{party}'

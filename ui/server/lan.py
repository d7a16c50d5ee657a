"""The link that others on the network can open, found without contacting anything."""

import io
import re
import sys
from ipaddress import IPv4Address

import ifaddr
import segno

from ui import paths

# Containers and tunnels have private addresses too, but a friend's phone cannot reach them. They go by too many names
# to list, so the names of real interfaces are listed as well: Unix's short ones, and words in Windows' descriptions.
REAL = re.compile(r'^(en|eth|wl)|wi-?fi|wireless|wlan|ethernet|gbe|802\.11')
VIRTUAL = re.compile(r'^(docker|br-|bridge|veth|virbr|vbox|vmnet|u?tun|tap|tailscale|wg|zt)|virtual|tunnel|vpn')


def link(host: str, port: int) -> str:
    return f'http://[{host}]:{port}' if ':' in host else f'http://{host}:{port}'


def links(host: str, port: int, chosen: str | None = None) -> list[str]:
    """A link for each address that the server listens on, the likeliest first.

    With `chosen`, an address or an interface's name, only its links. `ValueError` if the server has none.
    """
    found = _interfaces() if host in {'0.0.0.0', '::'} else [(host, host)]
    links = [link(address, port) for name, address in found if chosen is None or chosen.lower() in {name, address}]
    if chosen is not None and not links:
        offered = ', '.join(f'{address} ({name})' for name, address in found) or 'no network address'
        raise ValueError(f'{chosen} is not an address or an interface that the server listens on: it has {offered}')
    return links


def _interfaces() -> list[tuple[str, str]]:
    found = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not address.is_loopback:
                rank = (
                    address.is_link_local,
                    bool(VIRTUAL.search(name)),
                    not REAL.search(name),
                    not address.is_private,
                )
                found.append((rank, name, str(address)))
    return [(name, address) for _, name, address in sorted(found)]


def invitation(found: list[str], own_link: str) -> str:
    """What the terminal shows: the link, and its QR code. `own_link` is how this machine reaches the server."""
    if not found:
        return 'This machine has no network address, so others cannot join. Connect to a network and start again.'
    code = io.StringIO()
    # Half blocks make the code half as tall, where the terminal can print them.
    segno.make_qr(found[0]).terminal(out=code, compact='utf' in (sys.stdout.encoding or '').lower(), border=2)
    others = (
        f'If that does not open, try {" or ".join(found[1:])}, and name it with --lan-address\n' if found[1:] else ''
    )
    # A browser keeps the screen awake for a page on loopback, but not for one at the LAN's address.
    party = f'To play together, with this machine as the big screen, open {own_link}{paths.PARTIES}'
    return f'On your network: {found[0]}\n{code.getvalue()}{others}{party}'

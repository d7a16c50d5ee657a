"""What differs with the machine or the platform, and how far the server reaches into NiceGUI."""

import ast
import resource
from types import SimpleNamespace

import ifaddr
import pytest

from tests.support.server import ROOT
from ui.server import lan
from ui.server.hosts import allow_many_connections
from ui.settings import Settings

NOT_THE_LAN = ['docker0', 'WireGuard Tunnel', 'nordlynx', 'CloudflareWARP', 'ipsec0', 'lxdbr0', 'podman0']


def have_interfaces(monkeypatch, addresses):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=address, is_IPv4=True)])
        for name, address in addresses.items()
    ]
    monkeypatch.setattr(ifaddr, 'get_adapters', lambda: adapters)


@pytest.mark.parametrize('real', ['wlan0', 'wlp3s0', 'en0', 'Intel(R) Wi-Fi 6 AX201 160MHz'])
def test_the_lan_link_prefers_a_real_interface(monkeypatch, real):
    for other in [*NOT_THE_LAN, 'Hyper-V Virtual Ethernet Adapter']:
        have_interfaces(
            monkeypatch, {'lo': '127.0.0.1', other: '10.5.0.2', 'eth0': '169.254.3.3', real: '192.168.1.20'}
        )
        assert lan.links('0.0.0.0', 80) == ['http://192.168.1.20:80', 'http://10.5.0.2:80', 'http://169.254.3.3:80']


def test_the_host_can_choose_the_lan_link(monkeypatch):
    have_interfaces(monkeypatch, {'wlan0': '192.168.1.20', 'CloudflareWARP': '10.5.0.2'})
    assert lan.links('0.0.0.0', 80, 'CloudflareWARP') == lan.links('0.0.0.0', 80, '10.5.0.2') == ['http://10.5.0.2:80']
    with pytest.raises(ValueError, match=r'eth9 is not .* 192.168.1.20 \(wlan0\)'):
        lan.links('0.0.0.0', 80, 'eth9')
    assert Settings(lan_address='wlan0').listen_on == '0.0.0.0'


def test_the_host_s_own_screen_is_sent_to_loopback():
    assert lan.invitation(['http://a:80', 'http://b:80'], 'http://127.0.0.1:80').endswith('http://127.0.0.1:80/party')
    assert 'no network address' in lan.invitation([], 'http://127.0.0.1:80')


def test_the_limit_on_open_files_is_raised():
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    try:
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, hard))
        allow_many_connections()
        assert resource.getrlimit(resource.RLIMIT_NOFILE)[0] in {hard, 65_536, 10_240}
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))


def test_what_a_platform_changes(monkeypatch):
    assert (Settings().keep_alive_seconds, Settings().address_header) == (5, None)
    monkeypatch.setenv('RAILWAY_PROJECT_ID', 'a')
    assert (Settings().keep_alive_seconds > 90, Settings().address_header) == (True, 'X-Real-IP')
    assert Settings(forwarded_allow_ips='192.0.2.1').address_header is None


def reaches_inside(node):
    if isinstance(node, ast.ImportFrom) and (node.module or '').startswith('nicegui'):
        return bool({*node.module.split('.'), *(one.name for one in node.names)} & {'core', 'dependencies', 'client'})
    if isinstance(node, ast.Attribute) and ast.unparse(node.value) not in {'self', 'cls', 'super()', 'os'}:
        is_private = node.attr.startswith('_') and not node.attr.startswith(('__', '_asdict', '_replace', '_fields'))
        return is_private or node.attr in {'outbox', 'middleware_stack'}
    return False


def test_one_module_reaches_into_nicegui():
    reaching = {
        path.relative_to(ROOT).as_posix()
        for path in (ROOT / 'ui').rglob('*.py')
        if any(map(reaches_inside, ast.walk(ast.parse(path.read_bytes()))))
    }
    assert reaching == {'ui/server/internals.py'}

"""What differs with the machine or the platform, and how far the server reaches into NiceGUI."""

import ast
import resource
from pathlib import Path
from types import SimpleNamespace

import ifaddr
import pytest
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from engine.party.codes import PER_GROUP
from tests.support.hosts.server import ROOT, Server
from ui import paths
from ui.cli import serve
from ui.server import hosts, lan
from ui.server.hosts import allow_many_connections
from ui.settings import PLATFORMS, Settings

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


@pytest.mark.parametrize('variable', PLATFORMS)
def test_a_buildpack_s_star_changes_nothing_on_a_platform(monkeypatch, variable):
    monkeypatch.setenv(variable, 'a')
    monkeypatch.setenv('FORWARDED_ALLOW_IPS', '*')
    settings = Settings()
    proxies = ProxyHeadersMiddleware(None, settings.trusted_proxies).trusted_hosts
    assert ('10.1.2.3' in proxies, '169.254.1.1' in proxies, '192.0.2.1' in proxies) == (True, True, False)
    assert settings.address_header == PLATFORMS[variable].address_header


def test_on_heroku_a_made_up_address_earns_no_more_wrong_party_codes(tmp_path):
    with Server(tmp_path, DYNO='web.1', FORWARDED_ALLOW_IPS='*', EIGHTFOLD_TEMPORARY='1') as server:

        def guess(claimed, real):
            return server.get(paths.party('000000'), X_Forwarded_For=f'{claimed}, {real}')[0]

        assert {guess(f'198.51.100.{number}', '192.0.2.1') for number in range(PER_GROUP)} == {404}
        assert (guess('203.0.113.1', '192.0.2.1'), guess('192.0.2.1', '192.0.2.2')) == (400, 404)


def test_elsewhere_a_star_is_the_operator_s_choice():
    assert Settings(forwarded_allow_ips='*').trusted_proxies == '*'


MOUNTS = r"""
21 20 8:1 /var/lib/docker/volumes/eightfold/_data /data rw,relatime master:1 - ext4 /dev/sda1 rw
20 1 0:50 / / rw,relatime - overlay overlay rw,lowerdir=/a
22 21 0:51 / /data/memory rw - tmpfs tmpfs rw
23 20 0:52 / /layers rw - overlay overlay rw
24 20 8:2 / /my\040disk rw shared:2 master:3 - xfs /dev/sdb rw
25 20 8:3 / /covered rw - ext4 /dev/sdc rw
26 25 0:53 / /covered rw - tmpfs tmpfs rw
27 20 8:1 /var/lib/kubelet/pods/1/volumes/kubernetes.io~empty-dir/a /scratch rw - ext4 /dev/sda1 rw
28 20 8:1 /dynos/1/app /app rw - ext4 /dev/sda1 rw
29 28 8:1 /var/lib/dokku/data/storage/a /app/storage rw - ext4 /dev/sda1 rw
""".lstrip()


@pytest.fixture
def mounts(monkeypatch, tmp_path):
    monkeypatch.setattr(hosts, 'MOUNTS', tmp_path / 'mountinfo')
    hosts.MOUNTS.write_text(MOUNTS)


def test_only_a_disk_that_is_mounted_for_the_data_is_a_volume(mounts, tmp_path):
    (tmp_path / 'link').symlink_to('/data')
    kept = ['/data', '/data/not/made/yet', '/my disk/a', '/app/storage', tmp_path / 'link/a']
    wiped = ['/', '/database', '/data/../a', '/data/memory/a', '/layers', '/covered', '/scratch', '/app/.local']
    assert [folder for folder in [*kept, *wiped] if hosts.is_on_volume(Path(folder))] == kept
    hosts.MOUNTS.unlink()
    assert not hosts.is_on_volume(Path('/data'))


@pytest.mark.parametrize('variable', [*PLATFORMS, 'EIGHTFOLD_IN_IMAGE'])
def test_a_start_goes_by_where_the_database_really_is(mounts, monkeypatch, variable):
    def starts(**settings):
        try:
            serve._check_disk(Settings(**settings))
        except SystemExit:
            return False
        return True

    assert starts(data_dir='/home/a')
    monkeypatch.setenv(variable, '1')
    assert not starts(data_dir='/home/a')
    assert not starts(data_dir='/home/a', temporary='0')
    assert not starts(data_dir='/data', database_url='sqlite:////home/a/games.db')
    assert not starts(data_dir='/data', database_url='sqlite:///games.db')
    assert not starts(data_dir='/data', database_url='nonsense')
    assert starts(data_dir='/data/games')
    assert starts(data_dir='/home/a', temporary='1')
    assert starts(data_dir='/home/a', database_url='sqlite:////data/games.db')
    assert starts(data_dir='/home/a', database_url='postgres://database/games')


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

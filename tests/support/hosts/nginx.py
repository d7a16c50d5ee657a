"""The real nginx on loopback, serving a server under `/games/` with the manual's own `location` block."""

import re
import shutil
import socket
import subprocess
from contextlib import suppress
from pathlib import Path

from tests.support.hosts.forks import ROOT
from tests.support.hosts.server import free_port, wait_for

PREFIX = '/games'


def program():
    """nginx, if it is installed. Debian keeps it in a folder that is on the PATH only for root."""
    return shutil.which('nginx') or shutil.which('nginx', path='/usr/sbin')


def _from_the_manual(pattern):
    return re.search(pattern, (ROOT / 'docs/deploy.md').read_text('utf-8'), re.S | re.M)[0]


class Nginx:
    def __init__(self, folder, server, *, at_root=None, login=None):
        """`at_root` is a second server, for all other paths. `login` is the `name:password` that `auth_basic` wants."""
        self._at_root = at_root
        self._login = login
        self._folder = Path(folder)
        self._server = server
        self.port = free_port()
        self.origin = f'http://127.0.0.1:{self.port}'
        self.url = self.origin + PREFIX

    def __enter__(self):
        self._folder.mkdir()
        upgrade, location = _from_the_manual(r'^map .*?}'), _from_the_manual(r'^location /games/ {.*?}')
        folders = ' '.join(f'{kind}_temp_path {kind};' for kind in ('client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'))
        root, guard = 'location / { access_log strays address; return 404; }', ''
        if self._at_root:
            root = re.sub(r'.*X-Forwarded-Prefix.*', '', location).replace('/games/', '/')
            root = root.replace('//eightfold/', f'//127.0.0.1:{self._at_root.port}/')
        if self._login:
            (self._folder / 'logins').write_text(self._login.replace(':', ':{PLAIN}'))
            guard = 'auth_basic games; auth_basic_user_file logins;'
        (self._folder / 'nginx.conf').write_text(f"""
            daemon off; master_process off; pid pid; error_log stderr;
            events {{}}
            http {{
                {folders} access_log off; log_format address $request_uri;
                {upgrade}
                upstream eightfold {{ server 127.0.0.1:{self._server.port}; }}
                server {{
                    listen 127.0.0.1:{self.port};
                    {guard}
                    {location}
                    {root}
                }}
            }}
        """)
        with (self._folder / 'log').open('w') as log:
            command = [program(), '-p', self._folder, '-c', 'nginx.conf', '-e', 'stderr']
            self._process = subprocess.Popen(command, stdout=log, stderr=log)
        wait_for(self._listens, 'nginx to start')
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()

    @property
    def strays(self):
        """Every address outside the prefix that has been asked for."""
        return (self._folder / 'strays').read_text().split()

    def _listens(self):
        assert self._process.poll() is None, f'nginx ended:\n{(self._folder / "log").read_text()}'
        with suppress(OSError), socket.create_connection(('127.0.0.1', self.port), timeout=1):
            return True
        return False

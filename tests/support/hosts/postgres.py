"""A throwaway PostgreSQL cluster on loopback, and PgBouncer in front of it."""

import os
import secrets
import shutil
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import psycopg

from tests.support.hosts.server import free_port, wait_for

PASSWORD = 'never-in-a-log-7f3a'


def programs():
    """The folder that holds the server's programs, if they are installed. Debian keeps them off the PATH."""
    found = shutil.which('initdb') or max(Path('/usr/lib/postgresql').glob('*/bin/initdb'), default=None)
    folder = found and Path(found).resolve().parent
    return folder if folder and (folder / 'postgres').exists() else None


def pgbouncer_program():
    """PgBouncer, if it is installed. Debian keeps it in a folder that is on the PATH only for root."""
    return shutil.which('pgbouncer') or shutil.which('pgbouncer', path='/usr/sbin')


class Cluster:
    def __init__(self, *, fsync=True):
        """Benchmarks need `fsync`. No test can tell: it matters only if the machine itself fails."""
        self.port = free_port()
        self._fsync = fsync
        self._folder = Path(tempfile.mkdtemp(prefix='eightfold-pg-'))
        self._user = 'postgres' if os.geteuid() == 0 else None  # it refuses to run as root
        (self._folder / 'password').write_text(PASSWORD)
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run('initdb', '-U', 'eightfold', '--pwfile=password', '-A', 'scram-sha-256', '-E', 'UTF8', '--no-sync')

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        if (self._folder / 'data/postmaster.pid').exists():
            self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        options = f'-p {self.port} -c listen_addresses=127.0.0.1 -k {self._folder}'
        if not self._fsync:  # nor need it tidy hundreds of databases that are used once
            options += ' -c fsync=off -c full_page_writes=off -c autovacuum=off'
        self._run('pg_ctl', 'start', '-w', '-l', 'log', '-o', options)

    def stop(self):
        self._run('pg_ctl', 'stop', '-w', '-m', 'fast')

    @contextmanager
    def frozen(self):
        """Its processes are stopped, so connections stay open and nothing answers."""
        first = psutil.Process(int((self._folder / 'data/postmaster.pid').read_text().split()[0]))
        first.suspend()
        processes = [first, *first.children()]
        try:
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.suspend()
            yield
        finally:
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    def new_database(self, copy_of='template1'):
        """Its URL, spelled as Heroku spells it. `copy_of` is another's URL."""
        name = f'test_{secrets.token_hex(4)}'
        with psycopg.connect(self._url('postgres'), autocommit=True) as connection:
            quickly = 'STRATEGY file_copy' if connection.info.server_version >= 15_00_00 else ''  # the only way before
            connection.execute(f'CREATE DATABASE {name} TEMPLATE {copy_of.rpartition("/")[2]} {quickly}')
        return self._url(name)

    def _url(self, name):
        return f'postgres://eightfold:{PASSWORD}@127.0.0.1:{self.port}/{name}'

    def _run(self, program, *arguments):
        command = [programs() / program, '-D', 'data', *arguments]
        environment = os.environ | {'LC_ALL': 'C'}
        subprocess.run(
            command, cwd=self._folder, user=self._user, env=environment, check=True, stdout=subprocess.DEVNULL
        )


class PgBouncer:
    """The real pooler in transaction mode. Its connections take turns, so any state left on one soon goes missing."""

    def __init__(self, cluster):
        self.port = free_port()
        self._cluster = cluster

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix='eightfold-pgbouncer-'))
        (self._folder / 'users').write_text(f'"eightfold" "{PASSWORD}"\n')
        settings = [
            '[databases]',
            f'* = host=127.0.0.1 port={self._cluster.port}',
            '[pgbouncer]',
            'listen_addr = 127.0.0.1',
            f'listen_port = {self.port}',
            'unix_socket_dir =',
            'auth_type = scram-sha-256',
            'auth_file = users',
            'pool_mode = transaction',
            'default_pool_size = 3',
            'server_round_robin = 1',
            'server_idle_timeout = 5',  # or each test's database would keep its connections to the cluster
        ]
        (self._folder / 'settings.ini').write_text('\n'.join(settings) + '\n')
        user = 'postgres' if os.geteuid() == 0 else None  # it refuses to run as root
        if user:
            shutil.chown(self._folder, user)
        log = self._folder / 'log'
        with log.open('w') as output:
            command = [pgbouncer_program(), 'settings.ini']
            self._process = subprocess.Popen(command, cwd=self._folder, user=user, stdout=output, stderr=output)

        def listens():
            assert self._process.poll() is None, f'PgBouncer ended:\n{log.read_text()}'
            return 'process up' in log.read_text()

        wait_for(listens, 'PgBouncer to start')
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()
        shutil.rmtree(self._folder)

    def new_database(self):
        """The URL of an empty database, through the pooler."""
        return self._cluster.new_database().replace(f':{self._cluster.port}/', f':{self.port}/')

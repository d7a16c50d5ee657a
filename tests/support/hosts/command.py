"""The `eightfold` command, run as a person runs it."""

import subprocess
from tempfile import TemporaryFile

from tests.support.hosts.forks import start_python

IMPORTS = ('ui.cli', 'engine.coach.search', 'engine.services', 'engine.store.postgres')


def eightfold(*arguments, given=b'', **environment):
    """Forks share their parent's hash seed. To show that output does not depend on it, pass PYTHONHASHSEED."""
    arguments = ['app.py', *map(str, arguments)]
    with TemporaryFile() as stdin, TemporaryFile() as stdout, TemporaryFile() as stderr:
        stdin.write(given)
        stdin.seek(0)
        process = start_python(
            arguments, imports=IMPORTS, environment=environment, stdin=stdin, stdout=stdout, stderr=stderr
        )
        try:
            process.wait(120)
        finally:
            process.kill()
        stdout.seek(0)
        stderr.seek(0)
        return subprocess.CompletedProcess(arguments, process.wait(), stdout.read().decode(), stderr.read().decode())


def assert_refused(done, *causes):
    assert done.returncode == 2, done
    assert len(done.stderr.splitlines()) == 1, done.stderr
    assert all(cause in done.stderr for cause in causes), done.stderr

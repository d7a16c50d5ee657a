"""Starts Python programs quickly, by forking a parent that has done their imports.

A fork is a real process: it has its own environment, files and exit status, and can be killed. The forkserver of
`multiprocessing` would not do, since its children skip Python's own exit and share one resource tracker.
"""

import atexit
import gc
import importlib
import json
import os
import runpy
import select
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[3]
READ_AT_START = ('PYTHON', 'NICEGUI_', 'LANG', 'LC_', 'TZ')  # variables that would come too late for a fork
START_SECONDS = 120

_one_at_a_time = threading.Lock()


def clean_environment(**extra):
    """Without the developer's own settings, and without the variable that puts NiceGUI in its test mode."""
    ours = ('EIGHTFOLD_', 'DATABASE_URL', 'PORT', 'PYTEST_CURRENT_TEST', 'PYTHONDONTWRITEBYTECODE')
    return {name: value for name, value in os.environ.items() if not name.startswith(ours)} | extra


def start_python(arguments, *, imports, environment, stdin, stdout, stderr, cwd=ROOT):
    """Runs `python ARGUMENTS`. It is forked with `imports` done, wherever that makes no other difference."""
    whole = clean_environment(**environment)
    if sys.platform != 'linux' or cwd != ROOT or any(name.startswith(READ_AT_START) for name in environment):
        command = [sys.executable, *arguments]
        return subprocess.Popen(command, cwd=cwd, env=whole, stdin=stdin, stdout=stdout, stderr=stderr)
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with theirs, _one_at_a_time:
        files = [file.fileno() for file in (theirs, stdin, stdout, stderr)]
        socket.send_fds(_parent_with(imports), [json.dumps([arguments, whole]).encode()], files)
    return Fork(arguments, ours)


class Fork:
    """The part of `subprocess.Popen` that the tests use."""

    def __init__(self, arguments, reports):
        self.args = arguments
        self.returncode = None
        self._reports = reports
        reports.settimeout(START_SECONDS)
        self.pid = int(reports.recv(32))

    def wait(self, timeout=None):
        if self.returncode is None:
            if not select.select([self._reports], [], [], timeout)[0]:
                raise subprocess.TimeoutExpired(self.args, timeout)
            with self._reports:
                self.returncode = int(self._reports.recv(32))
        return self.returncode

    def poll(self):
        with suppress(subprocess.TimeoutExpired):
            self.wait(0)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


@cache
def _parent_with(imports):
    """The socket on which a parent takes orders."""
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with theirs:
        command = [sys.executable, '-m', __name__, str(theirs.fileno()), *imports]
        environment = clean_environment(OPENBLAS_NUM_THREADS='1')  # threads do not survive a fork
        quiet = {'stdin': subprocess.DEVNULL, 'stdout': subprocess.DEVNULL}
        parent = subprocess.Popen(command, cwd=ROOT, env=environment, pass_fds=[theirs.fileno()], **quiet)
    atexit.register(parent.wait, START_SECONDS)
    atexit.register(ours.shutdown, socket.SHUT_RDWR)  # this runs first, and tells the parent to go
    return ours


def _fork_for_each(orders):
    """Returns only in a fork, with what it is to run."""
    while True:
        order, files, _, _ = socket.recv_fds(orders, 2**18, 4)
        with suppress(ChildProcessError):  # reaping those that have ended lets `time` count their work
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
        if not order:
            os._exit(0)
        if os.fork() == 0:
            break
        for file in files:
            os.close(file)
    orders.close()
    reports, *streams = files
    if program := os.fork():
        _report_on(program, reports)
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
    for file in files:
        os.close(file)
    return json.loads(order)


def _report_on(program, reports):
    """Only its parent can learn how a process ended. If the tests end first, it is killed."""
    os.write(reports, b'%d' % program)

    def kill_when_the_tests_end():
        select.select([reports], [], [])
        with suppress(ProcessLookupError):  # it has just ended
            os.kill(program, signal.SIGKILL)

    threading.Thread(target=kill_when_the_tests_end, daemon=True).start()
    status = os.waitstatus_to_exitcode(os.waitpid(program, 0)[1])
    with suppress(BrokenPipeError):
        os.write(reports, b'%d' % status)
    os._exit(0)


def _run(arguments, environment):
    os.environ.clear()
    os.environ.update(environment)
    if arguments[0] == '-m':
        sys.argv = arguments[1:]
        runpy.run_module(sys.argv[0], run_name='__main__', alter_sys=True)
    else:
        sys.argv = arguments
        runpy.run_path(sys.argv[0], run_name='__main__')


if __name__ == '__main__':
    gc.disable()
    for module in sys.argv[2:]:
        importlib.import_module(module)
    gc.freeze()  # or each fork's first collection would copy all of the parent's memory
    gc.enable()
    _run(*_fork_for_each(socket.socket(fileno=int(sys.argv[1]))))

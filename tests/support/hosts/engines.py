"""Firefox and WebKit, driven by Selenium. Playwright drives only its own builds of them."""

import os
import shutil
import signal
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.remote.client_config import ClientConfig

from tests.support.hosts.server import wait_for

NAMES = ('firefox', 'webkit')
COMMAND_SECONDS = 120
WINDOW = (1280, 900)
# Selenium must neither download a driver nor report its use.
os.environ.update(SE_OFFLINE='true', SE_AVOID_STATS='true')


def _firefox_programs():
    return {
        'firefox': shutil.which('firefox-esr') or shutil.which('firefox'),
        'geckodriver': shutil.which('geckodriver'),
    }


def _webkit_programs():
    return {
        'WebKitWebDriver': shutil.which('WebKitWebDriver'),
        'MiniBrowser': min(map(str, Path('/usr/lib').glob('*/webkit2gtk-*/MiniBrowser')), default=None),
        'Xvfb': shutil.which('Xvfb'),
    }


def missing(engine):
    """The programs that an engine needs, and that are not installed."""
    programs = {'firefox': _firefox_programs, 'webkit': _webkit_programs}[engine]()
    return [name for name, path in programs.items() if not path]


@contextmanager
def firefox(folder):
    programs, options = _firefox_programs(), webdriver.FirefoxOptions()
    options.binary_location = programs['firefox']
    for argument in ('--headless', f'--width={WINDOW[0]}', f'--height={WINDOW[1]}'):
        options.add_argument(argument)
    options.set_preference('network.proxy.type', 0)
    options.set_preference('network.dns.disabled', True)  # it needs only the test's server, which has no name
    options.set_preference('toolkit.telemetry.enabled', False)
    options.set_preference('datareporting.policy.dataSubmissionEnabled', False)
    service = webdriver.FirefoxService(programs['geckodriver'], **_service_options(folder))
    with _driving(options, service) as driver:
        yield driver


@contextmanager
def webkit(folder):
    programs, options = _webkit_programs(), webdriver.WebKitGTKOptions()
    options.binary_location = programs['MiniBrowser']
    options.add_argument('--automation')
    options.add_argument(
        f'--geometry={WINDOW[0]}x{WINDOW[1]}'
    )  # a later resize can wait for ever, with no window manager
    with _screen(folder) as display:
        settings = _service_options(folder, DISPLAY=display, WEBKIT_DISABLE_COMPOSITING_MODE='1', NO_AT_BRIDGE='1')
        service = webdriver.WebKitGTKService(programs['WebKitWebDriver'], **settings)
        with _driving(options, service) as driver:
            yield driver


def _service_options(folder, **extra):
    """A home of its own, no proxy, and a process group, so that a browser which hangs can be ended."""
    environment = {name: value for name, value in os.environ.items() if not name.lower().endswith('_proxy')}
    environment['DBUS_SESSION_BUS_ADDRESS'] = 'disabled:'  # or desktop services start, and outlive the test
    return {
        'env': environment | {'HOME': str(folder)} | extra,
        'log_output': str(folder / 'driver.log'),
        'popen_kw': {'start_new_session': True},
    }


@contextmanager
def _driving(options, service):
    service.start()
    try:
        direct = Proxy({'proxyType': ProxyType.DIRECT})
        client = ClientConfig(service.service_url, proxy=direct, timeout=COMMAND_SECONDS)
        with webdriver.Remote(service.service_url, options=options, client_config=client) as driver:
            yield driver
    finally:
        with suppress(ProcessLookupError):
            os.killpg(service.process.pid, signal.SIGKILL)
        service.process.wait()
        service.log_output.close()


@contextmanager
def _screen(folder):
    """An X server that picks a free display, and writes its number once it is ready."""
    number = folder / 'display'
    command = ['Xvfb', '-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', f'{WINDOW[0]}x{WINDOW[1]}x24']
    with number.open('w') as output, subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL) as server:
        try:
            yield f':{wait_for(lambda: number.read_text().strip(), "the X server")}'
        finally:
            server.terminate()

"""Finds a browser for the tests. `python -m tests.support.chromium` gets one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

NAMES = ('chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome')
PLACES = (
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    '/Applications/Chromium.app/Contents/MacOS/Chromium',
    r'C:\Program Files\Google\Chrome\Application\chrome.exe',
)
LAN_HOST = 'laptop.test'  # browsers treat localhost as secure, which would hide what fails on a real LAN
ARGUMENTS = [
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-gpu',
    '--disable-quic',
    '--disable-sync',
    '--no-first-run',
    '--no-proxy-server',
    f'--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
]


def find(playwright):
    candidates = [os.environ.get('CHROMIUM'), *map(shutil.which, NAMES), *PLACES, playwright.chromium.executable_path]
    return next((path for path in candidates if path and Path(path).is_file()), None)


def launch(playwright):
    path = find(playwright)
    assert path, 'no Chromium or Chrome: run `python -m tests.support.chromium`, or set CHROMIUM to its path'
    return playwright.chromium.launch(executable_path=path, args=ARGUMENTS)


def launch_light(playwright):
    """The same engine with no browser around it, if that is installed. A new profile then costs less than half."""
    if 'CHROMIUM' not in os.environ and (path := shutil.which('chromium-headless-shell')):
        return playwright.chromium.launch(executable_path=path, args=ARGUMENTS)
    return launch(playwright)


def install():
    ways = [[[sys.executable, '-m', 'playwright', 'install', 'chromium']]]
    if hasattr(os, 'geteuid') and os.geteuid() == 0 and shutil.which('apt-get'):
        # First, because the package brings the system libraries that Playwright's download needs too.
        ways.insert(0, [['apt-get', 'update', '-qq'], ['apt-get', 'install', '-y', '-qq', 'chromium']])
    environment = os.environ | {'DEBIAN_FRONTEND': 'noninteractive'}
    with sync_playwright() as playwright:
        for commands in ways:
            if not find(playwright):
                for command in commands:
                    subprocess.run(command, env=environment, check=False)
        if not find(playwright):
            sys.exit('Could not get a browser. Install Chromium or Chrome, or set CHROMIUM to its path.')


if __name__ == '__main__':
    install()

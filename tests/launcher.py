"""Serves the real game with a clock that the test sets: `python -m tests.launcher CLOCK_FILE`."""

import sys
from pathlib import Path

if __name__ == '__main__':
    from nicegui import app, binding, core

    from engine.service.calendar import Calendar
    from ui.cli.options import read_settings
    from ui.cli.serve import start

    @app.get('/_test/inside')
    async def inside():
        pages = list(app.clients())
        return {
            'polled': len(binding.active_links),
            'bound': len(binding.bindings),
            'pages': len(pages),
            'elements': sum(len(page.elements) for page in pages),
            'connections': len(core.sio.eio.sockets),
        }

    clock = Path(sys.argv[1])
    start(read_settings(), Calendar(lambda: float(clock.read_text())), open_tab=False)

"""Serves the real game with a clock that the test sets: `python -m tests.launcher CLOCK_FILE`."""

import asyncio
import gc
import json
import os
import sys
import uuid
from hashlib import sha256
from pathlib import Path

COMPRESSED = Path(__file__).parents[1] / '.pytest_cache/compressed'
UNSYNCED = 'synchronous = OFF'


def remembered(compress):
    """The same bytes, made once for all servers. Brotli's best costs each of them seconds."""

    def recall(plain, **options):
        file = COMPRESSED / sha256(f'{compress.__module__} {options}'.encode() + plain).hexdigest()
        if not file.exists():
            COMPRESSED.mkdir(parents=True, exist_ok=True)
            draft = file.with_suffix(f'.{uuid.uuid4()}')
            draft.write_bytes(compress(plain, **options))
            draft.replace(file)
        return file.read_bytes()

    return recall


if __name__ == '__main__':
    import brotli
    from nicegui import app, binding, core, ui
    from starlette.requests import Request

    from engine.calendar import Calendar
    from engine.store import sqlite
    from tests.support.dice import FOLDER_VARIABLE, Dice
    from ui.cli.options import read_settings
    from ui.cli.serve import start
    from ui.server import limits

    vars(limits).update(json.loads(os.environ.get('LIMITS', '{}')))  # so that a test need not wait for the real ones

    brotli.compress = remembered(brotli.compress)

    if 'UNSYNCED' in os.environ:  # set for tests, and not for benchmarks
        sqlite.PRAGMAS += (UNSYNCED,)

    if FOLDER_VARIABLE in os.environ:  # likewise
        Dice(os.environ[FOLDER_VARIABLE]).load()

    if 'PSEUDO_LANGUAGES' in os.environ:
        from tests.support.pseudo import WithPseudoLanguages
        from ui.language import catalogues

        catalogues.LANGUAGES = WithPseudoLanguages()

    files_asked = []

    def note_files(inner):
        async def middleware(scope, receive, send):
            if scope.get('path', '').endswith('.js'):
                files_asked.append(scope['path'])
            await inner(scope, receive, send)

        return middleware

    app.add_middleware(note_files)

    @app.post('/_test/upload')
    async def upload(request: Request):
        return len(await request.body())

    @ui.page('/_test/broken')
    async def broken():
        raise RuntimeError('a secret of the server')

    @ui.page('/_test/growing')
    async def growing():
        ui.element().props('data-testid=grow').on('click', lambda: [ui.label('more') for _ in range(8000)])

    @app.get('/_test/inside')
    async def inside(request: Request):
        pages = list(app.clients())
        countdowns = [task for task in asyncio.all_tasks() if task.get_name().startswith('delete content')]
        return {
            'stray_countdowns': len(countdowns) - sum(len(page._delete_tasks) for page in pages),
            'address': request.client.host,
            'polled': len(binding.active_links),
            'bound': len(binding.bindings),
            'pages': len(pages),
            'elements': sum(len(page.elements) for page in pages),
            'connections': len(core.sio.eio.sockets),
            'full_collections': gc.get_stats()[2]['collections'],
            'files_asked': len(files_asked),
        }

    clock = Path(sys.argv[1])
    start(read_settings(), Calendar(lambda: float(clock.read_text())), open_tab=False)

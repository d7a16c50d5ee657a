"""The least that NiceGUI can do: a page that commits a row in a thread and changes one prop, and a bare grid."""

import asyncio
import os
import sqlite3
import threading
from pathlib import Path

from nicegui import app, ui

from engine.store.sqlite import PRAGMAS


def serve():
    connection = sqlite3.connect(Path(os.environ['EIGHTFOLD_DATA_DIR'], 'floor.db'), check_same_thread=False)
    for pragma in PRAGMAS:  # the game's own, so a row is as durable as a move
        connection.execute(f'PRAGMA {pragma}')
    connection.execute('CREATE TABLE moves (page TEXT, slot INTEGER, row INTEGER, col INTEGER)')
    writing = threading.Lock()

    def commit(page, move):
        with writing, connection:
            connection.execute('INSERT INTO moves VALUES (?, ?, ?, ?)', (page, *move))

    @ui.page('/free')
    def one_element():
        async def drop(event):
            await asyncio.to_thread(commit, element.client.id, event.args)
            element.props['data-moves'] += 1

        element = ui.element().on('drop-piece', drop)
        element.props['data-moves'] = 0

    @ui.page('/grid')
    def bare_grid():
        with ui.element():
            for square in range(64):
                ui.element().props(f'data-square={square // 8},{square % 8}')

    app.get('/healthz')(lambda: 'ok')
    # Served as the game is, so that the difference is the game's own work.
    ui.run(
        host='127.0.0.1',
        port=int(os.environ['PORT']),
        reload=False,
        show=False,
        tailwind=False,
        reconnect_timeout=30,
        binding_refresh_interval=None,
        ws_per_message_deflate=False,
    )


if __name__ == '__main__':
    serve()

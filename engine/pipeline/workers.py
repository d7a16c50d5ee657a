"""Spreading jobs over the cores, with a progress bar, and keeping their results so that a build can resume."""

import json
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

Run = Callable[..., Iterator[Any]]
"""Like `map`."""


class BuildError(Exception):
    """The pack cannot be built or written. The message is one line."""


@contextmanager
def workers(jobs: int | None, prepare: Callable[..., None], *arguments: Any) -> Iterator[Run]:
    """A `map` over so many processes, or all cores for None. Each calls `prepare` first."""
    if jobs == 1:
        prepare(*arguments)
        yield map
        return
    # Spawned, because forking beside the progress bar's thread can deadlock.
    pool = ProcessPoolExecutor(jobs, get_context('spawn'), partial(_start, prepare, *arguments))
    try:
        yield pool.map
    finally:
        pool.shutdown(cancel_futures=True)


def _start(prepare: Callable[..., None], *arguments: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle, so a job in hand is finished
    prepare(*arguments)


def progress_bar() -> Progress:
    """Drawn on standard error, and only if that is a terminal."""
    console = Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    return Progress(*columns, console=console, transient=True, disable=not console.is_terminal)


def cached_json(path: Path, work: Callable[[], Any]) -> Any:
    """What is stored at a path as JSON, or else the result of the work, which is stored for next time."""
    try:
        return json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError):  # a file cut short by a crash is not JSON
        text = json.dumps(work())
    path.write_text(text, 'utf-8')
    return json.loads(text)

"""The languages, which are English and one for each `messages/<tag>.po`. None needs a build step."""

import asyncio
import logging
import threading
from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from itertools import takewhile
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from ui.language.faults import message_fault
from ui.language.translator import ENGLISH, Translator

FOLDER = Path(__file__).parent / 'messages'
TEMPLATE = 'template.pot'

log = logging.getLogger(__name__)


class Languages:
    """Reads each catalogue of a folder once, when somebody first needs it."""

    def __init__(self, folder: Path) -> None:
        self._files = {path.stem: path for path in sorted(folder.glob('*.po'))}
        self.tags = (ENGLISH.tag, *self._files)
        self._translators: dict[str, Translator] = {}
        self._lock = threading.Lock()

    async def translator(self, tag: str) -> Translator:
        return self._translators.get(tag) or await asyncio.to_thread(self.load, tag)

    def load(self, tag: str) -> Translator:
        """Blocks on first use."""
        with self._lock:
            if tag not in self._translators:
                t = self._read(tag)
                t.number(0)  # Babel reads its own data on first use too
                self._translators[tag] = t
            return self._translators[tag]

    def name(self, tag: str) -> str:
        """What a language calls itself."""
        return 'English' if tag == ENGLISH.tag else _own_name(self._files[tag])

    def _read(self, tag: str) -> Translator:
        return ENGLISH if tag == ENGLISH.tag else Translator(tag, _compile(read_catalogue(self._files[tag])))


def read_catalogue(path: Path) -> Catalog:
    with path.open('rb') as file:
        return read_po(file, abort_invalid=True)


def _compile(catalogue: Catalog) -> GNUTranslations:
    """A message that is missing or faulty stays English, so that a slip in a catalogue cannot break a page."""
    faulty = [message for message in catalogue if message.id and message_fault(message, catalogue)]
    for message in faulty:
        catalogue.delete(message.id, message.context)
    if faulty:
        log.warning('Messages that stay English in %s, being missing or faulty: %d', catalogue.locale, len(faulty))
    compiled = BytesIO()
    write_mo(compiled, catalogue)
    compiled.seek(0)
    return GNUTranslations(compiled)


@cache
def _own_name(path: Path) -> str:
    """From the header alone. Babel knows the names too, but would load every language's data for the menu."""
    with path.open('rb') as file:
        return read_po(takewhile(bytes.strip, file)).language_team


LANGUAGES = Languages(FOLDER)

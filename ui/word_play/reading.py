"""The words on the grid: finding them, listing them as buttons, and defining one. They are always English."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from nicegui import html, ui

from engine.words import Puzzle, Word, dictionary
from engine.words.glossary import define
from ui.language import Translator
from ui.shell.state import Text, View

IN_ENGLISH = 'lang=en dir=ltr translate=no'
"""Props for a puzzle's letters and words. A browser that translated them would spoil it."""


def say_puzzles_are_english(t: Translator) -> None:
    if t.tag != 'en':
        html.p(t('The words and clues are in English.')).classes('quiet in-english').props('data-testid=in-english')


class WordsFound(NamedTuple):
    """The words on the grid."""

    made: tuple[Word, ...]
    """Entries that hold a word."""
    failed: tuple[Word, ...]
    """Entries that are full, and hold no word."""
    bonus: tuple[Word, ...]
    """Words that are not whole entries."""


@lru_cache(maxsize=32)  # several views ask about each new position
def words_in(puzzle: Puzzle) -> WordsFound:
    made = puzzle.made(dictionary())
    failed = tuple(word for word in puzzle.entries().values() if word and word not in made)
    return WordsFound(made, failed, tuple(word for word in puzzle.words(dictionary()) if word not in made))


class WordButtons(View[tuple[Word, ...]]):
    """A button for each word, the newest first. Those that stay are kept, so the focus and the scroll stay too."""

    def __init__(self, classes: str, on_tap: Callable[[Word], object]) -> None:
        super().__init__('span')
        self.classes(classes)
        self._on_tap = on_tap
        self._buttons: dict[Word, ui.element] = {}

    def draw(self, shown: tuple[Word, ...]) -> None:
        for word in self._buttons.keys() - set(shown):
            self._buttons.pop(word).delete()
        for word in reversed(shown):
            if word not in self._buttons:
                with self:
                    button = Text(word.text, 'button').props(f'type=button {IN_ENGLISH}')
                self._buttons[word] = button.on('click', partial(self._on_tap, word), args=[])
                button.move(target_index=0)


def show_definition(t: Translator, word: Word) -> None:
    meaning = define(word.text)
    if meaning is None:
        html.p(t('“{word}” counts as a word, but we have no meaning for it.', word=t.name(word.text)))
        return
    with html.p().props('lang=en dir=ltr'):
        html.b(word.text).props('translate=no')
        html.i(f' {meaning.grammar}: ').classes('quiet')
        html.span(meaning.definition)

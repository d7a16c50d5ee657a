"""The words formed so far, and what a tapped one means."""

from collections.abc import Callable
from functools import partial

from nicegui import html, ui

from engine.words import Word
from engine.words.glossary import define
from ui.language import Translator
from ui.shell.state import Text, View
from ui.words.english import IN_ENGLISH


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

"""The words formed so far, and what a tapped one means."""

from collections.abc import Callable
from functools import partial

from nicegui import html, ui

from engine.words import Word
from engine.words.glossary import define
from ui.shell.state import Text, View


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
                    button = Text(word.text, 'button').props('type=button')
                self._buttons[word] = button.on('click', partial(self._on_tap, word), args=[])
                button.move(target_index=0)


class Definition(View[Word | None]):
    """The meaning of the word that was tapped."""

    def __init__(self) -> None:
        super().__init__()
        self.classes('note definition').props('data-testid=definition')

    def draw(self, shown: Word | None) -> None:
        self.clear().set_visibility(shown is not None)
        if shown is not None:
            meaning = define(shown.text)
            with self, html.p():
                html.b(shown.text).props('translate=no')
                if meaning:
                    html.i(f' {meaning.grammar}: ').classes('quiet')
                html.span(meaning.definition if meaning else ' counts as a word, but has no definition here.')

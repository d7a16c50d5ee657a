"""The words formed so far, and what a tapped one means."""

from collections.abc import Callable
from functools import partial

from nicegui import ui

from engine.words import Word
from engine.words.glossary import define
from ui.shell.view import View
from ui.shell.widgets import box, text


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
                    button = text(word.text, tag='button').props('type=button')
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
            with self, box(tag='p'):
                text(shown.text, tag='b').props('translate=no')
                if meaning:
                    text(f' {meaning.grammar}: ', 'quiet', 'i')
                text(meaning.definition if meaning else ' counts as a word, but has no definition here.', tag='span')

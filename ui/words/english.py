"""The puzzles, their words and their clues are English in every language."""

from nicegui import html

from ui.language import Translator

IN_ENGLISH = 'lang=en dir=ltr translate=no'
"""Props for a puzzle's letters and words. A browser that translated them would spoil it."""


def say_puzzles_are_english(t: Translator) -> None:
    if t.tag != 'en':
        html.p(t('The words and clues are in English.')).classes('quiet in-english').props('data-testid=in-english')

"""The player's language: choosing it, and wording messages, numbers and dates in it."""

from ui.language.translator import ENGLISH, Translator, later, later_plural, translator_of

__all__ = ['ENGLISH', 'Translator', 'later', 'later_plural', 'translator_of']

"""The player's language: choosing it, and wording messages, numbers and dates in it."""

from ui.language.translator import ENGLISH, Translator, later, translator_of

__all__ = ['ENGLISH', 'Translator', 'later', 'translator_of']

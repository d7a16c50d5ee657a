"""Expecting a refusal."""

from contextlib import contextmanager

import pytest

from engine.refusals import RefusedError
from ui.language import ENGLISH
from ui.language.refusals import refusal_words


@contextmanager
def refused(reason, kind=RefusedError, **fields):
    """The block must raise `kind` with this reason and at least these fields, and it must be possible to word it."""
    with pytest.raises(kind) as raised:
        yield
    error = raised.value
    assert (error.reason, {name: error.fields.get(name) for name in fields}) == (reason, fields)
    assert refusal_words(ENGLISH, error)

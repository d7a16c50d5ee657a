"""A browser's settings. They live in cookies, so the first paint has the right theme and a visit stores nothing."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Literal, Self
from urllib.parse import parse_qsl

from pydantic import BaseModel, ConfigDict, ValidationError

from engine.blocks import Rules

COMBINED_COOKIE = 'eightfold_preferences'  # only read: browsers may still hold all their settings in this one cookie


class Preferences(BaseModel):
    """Each setting has a cookie of its own, so a tab that changes one cannot undo what another tab chose."""

    model_config = ConfigDict(frozen=True)

    theme: Literal['system', 'light', 'dark'] = 'system'
    blocks: Literal['candy', 'sea', 'forest', 'clear'] = 'candy'
    """The theme of the board and its blocks."""
    sound: bool = False
    vibration: bool = True
    shortcuts: bool = True
    """Keys that type a character. Speech input can set those off, so WCAG asks for a switch."""
    bars: bool = True
    """The bars between the words of Word blocks."""
    has_played: bool = False
    daily_is_new: bool = False
    """They learnt to play in the Journey, so the daily has yet to tell them which game counts."""
    opened_rules: Rules | Literal[''] = ''
    """The rules that were last opened for free play. The store knows only of moves."""
    opened_at: float = 0
    """When, by the server's clock, so that a later move on any device wins."""

    @classmethod
    def read(cls, cookies: Mapping[str, str]) -> Self:
        """An invalid value is ignored, and the other settings are still read."""
        alone = [(setting, cookies.get(_cookie_name(setting))) for setting in cls.model_fields]
        found = cls()
        for setting, value in [*parse_qsl(cookies.get(COMBINED_COOKIE, '')), *alone]:
            with suppress(ValidationError):
                found = cls.model_validate(found.model_dump(exclude_unset=True) | {setting: value})
        return found

    def as_marks(self) -> dict[str, str]:
        """The settings that the browser acts on by itself, for `data-` attributes of `<html>`."""
        switches = {'sound': self.sound, 'vibration': self.vibration, 'bars': self.bars}
        themes = {'theme': self.theme, 'blocks': self.blocks}
        return themes | {name: 'on' if is_on else 'off' for name, is_on in switches.items()}

    def as_cookie(self, setting: str) -> str:
        return f'{_cookie_name(setting)}={getattr(self, setting)}'


def cookies_to_renew(cookies: Mapping[str, str]) -> list[str]:
    """Safari keeps a cookie that a script set for only a week, so the server sets it again."""
    preferences = Preferences.read(cookies)
    return [preferences.as_cookie(setting) for setting in sorted(preferences.model_fields_set)]


def _cookie_name(setting: str) -> str:
    return f'eightfold_{setting}'

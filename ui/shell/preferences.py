"""A browser's settings. They live in a cookie, so the first paint has the right theme and a visit stores nothing."""

from collections.abc import Mapping
from typing import Literal, Self
from urllib.parse import parse_qsl, urlencode

from pydantic import BaseModel, ConfigDict, ValidationError

COOKIE = 'eightfold_preferences'


class Preferences(BaseModel):
    model_config = ConfigDict(frozen=True)

    theme: Literal['system', 'light', 'dark'] = 'system'
    sound: bool = False
    vibration: bool = True
    shortcuts: bool = True
    """Keys that type a character. Speech input can set those off, so WCAG asks for a switch."""
    has_played: bool = False

    @classmethod
    def read(cls, cookies: Mapping[str, str]) -> Self:
        try:
            return cls.model_validate(dict(parse_qsl(cookies.get(COOKIE, ''))))
        except ValidationError:
            return cls()

    def as_cookie(self) -> str:
        return f'{COOKIE}={urlencode(self.model_dump())}'


def cookies_to_renew(cookies: Mapping[str, str]) -> list[str]:
    """Safari keeps a cookie that a script set for only a week, so the server sets it again."""
    return [Preferences.read(cookies).as_cookie()] if COOKIE in cookies else []

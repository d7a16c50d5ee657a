"""Every address of the site, as a path from its root.

NiceGUI puts a proxy's prefix before the path of a `ui.link`, a `ui.navigate.to` and a `RedirectResponse`. Any other use
goes through `Links`.
A route passes its parameter in braces: `@ui.page(paths.review('{run_id}'))`.
"""

import re
from datetime import date
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from engine.blocks import RULE_SETS, Rules
from engine.challenges.mode import ChallengeMode
from engine.daily.mode import DailyMode
from engine.errors import NotFoundError, RefusedError
from engine.journey.mode import JourneyMode
from engine.party.mode import PartyMode
from engine.refusals import Refusal
from engine.review.mode import RetryMode
from engine.runs.modes import FreeMode
from engine.runs.run import Run

HOME = '/'
FREE = '/free'
JOURNEY = '/journey'
LEADERBOARD = '/table'
WORDS = '/words'
WORDS_DAILY = '/words/daily'
PARTIES = '/party'
DRILLS = '/drills'
GROUPS = '/groups'
SOLVER = '/solve'
SCREENSHOT = '/solve/screenshot'
RULES = '/rules'
ME = '/me'
LINK_DEVICE = '/me/link'
MY_DATA = '/me/data.json'
PRIVACY = '/privacy'
ADMIN = '/admin'

HEALTH = '/healthz'
METRICS = '/metrics'
ASSETS = '/assets/'
FAVICON = '/favicon.ico'
MANIFEST = '/manifest.webmanifest'
ROBOTS = '/robots.txt'
NICEGUI_FILES = '/_nicegui'
SOCKET = '/_nicegui_ws/'

LANGUAGE = 'lang'
"""The parameter that chooses a language, on any page."""

TODAY = 'today'
"""In place of a day: today's, whatever is unfinished."""


class Links(NamedTuple):
    """Where the site is for one visitor.

    >>> links = Links('https://example.org', '/games')
    >>> links.local(RULES), links.public(party('482915'))
    ('/games/rules', 'https://example.org/games/party/482915')
    """

    origin: str
    prefix: str = ''

    def local(self, path: str) -> str:
        """For markup, uploads and the browser's history."""
        return self.prefix + path

    def public(self, path: str) -> str:
        """For somebody else to open."""
        return self.origin + self.prefix + path

    @property
    def is_loopback(self) -> bool:
        """Whether only this computer can open a public link."""
        host = urlsplit(self.origin).hostname or ''
        return host in {'localhost', '::1'} or host.startswith('127.')


def daily(day: date | str) -> str:
    return _with_query(HOME, day=day)


def free(rules: str | None = None, seed: str | None = None, challenge: str | None = None) -> str:
    return _with_query(FREE, rules=rules, seed=seed, vs=challenge)


def new_free_game(rules: str) -> str:
    """Fresh pieces, though an earlier game is unfinished."""
    return _with_query(FREE, rules=rules, new=1)


def journey_chapter(chapter: int) -> str:
    return f'{JOURNEY}#chapter-{chapter}'


def journey_level(number: int | str) -> str:
    return f'{JOURNEY}/{number}'


def series(run: Run) -> str:
    """The page with a run's pieces. It opens the latest attempt of whoever follows the link, so it can be shared."""
    match run.mode:
        case DailyMode(day):
            return daily(day)
        case FreeMode(rules, seed):
            return free(rules, seed)
        case ChallengeMode(code):
            return free(run.game.rules, run.game.seed, code)
        case RetryMode(source, move):
            return retry(source, move)
        case PartyMode(life):
            return party(life.code)
        case JourneyMode(number):
            return journey_level(number)
    raise NotImplementedError(f'the mode {run.mode.name} has no page')


def resume(run: Run) -> str:
    """The page on which this very attempt goes on, for its own player. A party's page has only one to offer."""
    is_named = run.stored and not isinstance(run.mode, PartyMode)
    return _with_query(series(run), run=run.id if is_named else None)


def leaderboard(day: date, page: int | None = None) -> str:
    return _with_query(LEADERBOARD, day=day, page=page)


def review(run_id: str, move: int | None = None) -> str:
    """Here and below, `move` is a position: the count of moves played."""
    return _with_query(f'/replay/{run_id}', move=move)


def lesson(run_id: str, move: int | str) -> str:
    return f'{review(run_id)}/learn/{move}'


def second_chance(run_id: str) -> str:
    return f'{review(run_id)}/chance'


def retry(run_id: str, move: int | str, *, afresh: bool = False) -> str:
    return _with_query(f'{review(run_id)}/from/{move}', again=1 if afresh else None)


def comparison(run_id: str, other_id: str) -> str:
    return f'{review(run_id)}/beside/{other_id}'


def record(run_id: str) -> str:
    return f'{review(run_id)}/record.json'


def levels(show: str | None = None) -> str:
    return _with_query(WORDS, show=show)


def level(number: int | str) -> str:
    return f'{WORDS}/{number}'


def words_daily(day: date | str) -> str:
    return _with_query(WORDS_DAILY, day=day)


def party(code: str) -> str:
    return f'{PARTIES}/{code}'


def party_invitation(code: str, key: str) -> str:
    """For the QR code: it opens even from a network that has used up its tries at typing a code."""
    return _with_query(party(code), key=key)


def party_practice(code: str) -> str:
    return f'{party(code)}/practice'


def party_results(code: str) -> str:
    return f'{party(code)}/results.csv'


def party_workbook(code: str, game: int | None = None) -> str:
    return f'{party(code)}/results.xlsx' + (f'?game={game}' if game else '')


def big_screen(code: str) -> str:
    return f'{party(code)}/screen'


def group(group_id: str, week: date | None = None) -> str:
    return _with_query(f'{GROUPS}/{group_id}', week=week)


def group_invitation(token: str) -> str:
    return f'{GROUPS}/join/{token}'


def drill(key: str) -> str:
    return f'{DRILLS}/{key}'


def solver(query: str) -> str:
    return f'{SOLVER}?{query}' if query else SOLVER


def me(*, page: int | None = None, done: str | None = None) -> str:
    return _with_query(ME, page=page, done=done)


def device_link(token: str) -> str:
    return f'{LINK_DEVICE}/{token}'


def admin_link(token: str) -> str:
    return f'{ADMIN}/{token}'


def manifest(language: str) -> str:
    """It names the language, since a browser may ask for it without its cookies."""
    return _with_query(MANIFEST, **{LANGUAGE: language})


def asset(version: str, name: str) -> str:
    return f'{ASSETS}{version}/{name}'


def sound(version: str, name: str) -> str:
    return f'{ASSETS}sounds/{version}/{name}'


def _with_query(path: str, **parts: object) -> str:
    query = urlencode({name: value for name, value in parts.items() if value is not None})
    separator = '&' if '?' in path else '?'
    return path + separator + query if query else path


def read_day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise RefusedError(Refusal.BAD_DAY) from None


def read_rules(text: str) -> Rules:
    for rules in RULE_SETS:
        if rules == text.lower():
            return rules
    raise RefusedError(Refusal.UNKNOWN_RULES, choices=tuple(RULE_SETS))


def read_number(text: str, what: str) -> int:
    if not re.fullmatch('[0-9]{1,9}', text):
        raise NotFoundError(Refusal.NOT_A_NUMBER, part=what)
    return int(text)

"""A run as its start and its moves: enough to resume it, replay it or check its score."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, StrictInt, ValidationError, model_validator

from engine.blocks.game import Game, IllegalMoveError, Move
from engine.blocks.rules import Rules
from engine.blocks.start import Start

VERSIONS = (1, 2, 3)
MAX_MOVES = 1_000_000
MAX_SEED = 200

_SPACE = re.compile(r'[\s\ufeff]*+')  # files joined with `cat` keep their byte order marks


def json_values(
    text: str, gap: re.Pattern[str], noun: str, error_at: Callable[[int, str], ValueError]
) -> Iterator[tuple[int, Any]]:
    """Each value, with the line that it starts on. `gap` matches whatever may stand between them.

    `error_at` makes the error to raise, from a line and a cause.

    >>> list(json_values('[1,\\n2]\\n{}', re.compile(r'\\s*'), 'sample', ValueError))
    [(1, [1, 2]), (3, {})]
    """
    decoder = json.JSONDecoder()
    end, counted, line = 0, 0, 1
    while (start := _skip(gap, text, end)) < len(text):
        line += text.count('\n', counted, start)
        counted = start
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise error_at(error.lineno, f'not valid JSON at column {error.colno}: {error.msg}') from None
        except (RecursionError, ValueError):
            raise error_at(line, f'not a {noun}: nested too deeply, or a number is too long') from None
        yield line, value


def _skip(gap: re.Pattern[str], text: str, at: int) -> int:
    skipped = gap.match(text, at)
    return skipped.end() if skipped else at


class RecordError(ValueError):
    """A record that is broken, illegal, too large or of an unknown version. The message is one line."""


class Outcome(BaseModel):
    """Where a record ends."""

    model_config = ConfigDict(frozen=True)

    score: int
    chain: int
    over: bool
    board: list[str]
    tray: list[str | None]

    @classmethod
    def of(cls, game: Game) -> Self:
        """The outcome of a record that ends in this position."""
        tray = [piece.shape_id if piece else None for piece in game.tray]
        return cls(score=game.score, chain=game.chain, over=game.over, board=game.rows, tray=tray)


class Record(BaseModel):
    """A run, from its first move. It is version 1, or 2 if it has a set start, or 3 if that start has a goal.

    >>> Record(rules='classic', seed='demo', moves=[(0, 0, 0)]).replay().score
    6
    """

    model_config = ConfigDict(frozen=True)

    version: Literal[1, 2, 3] = 1
    rules: Rules
    seed: Annotated[str, Field(max_length=MAX_SEED)]
    moves: Annotated[tuple[tuple[StrictInt, StrictInt, StrictInt], ...], Field(max_length=MAX_MOVES, fail_fast=True)]
    start: Start | None = Field(default=None, exclude_if=lambda start: start is None)

    @model_validator(mode='after')
    def _matches_its_version(self) -> Self:
        if self.version == 1 and self.start:
            raise ValueError('a record with a "start" is version 2')
        if self.version == 1 and not self.seed:
            raise ValueError('"seed" is "": it needs at least 1 character')
        if self.version > 1:
            if not self.start:
                raise ValueError(f'"start" is missing, and version {self.version} needs it')
            if (self.version == 3) != (self.start.goal is not None):
                raise ValueError('a record is version 3 if its "start" has a "goal", and only then')
            self.opening()  # raises if the rules do not allow its chain or its size
        return self

    @classmethod
    def of(cls, start: Game, moves: Iterable[tuple[int, int, int]]) -> Self:
        """The record of these moves from this position. That of a level holds only the pieces that were dealt.

        >>> Record.of(Game.new('classic', 'demo'), []).version, Record.of(Game.new('classic', 'demo', 10), []).version
        (1, 2)
        """
        if start.goal:
            played = tuple(Move(*move) for move in moves)
            dealt = len(start.coming) - len(reduce(Game.play, played, start).coming)
            seen = start.model_copy(update={'coming': start.coming[:dealt]})
            return cls(version=3, rules=start.rules, seed=start.seed, moves=played, start=Start.of(seen))
        if start.seed and start == Game.new(start.rules, start.seed):
            return cls(rules=start.rules, seed=start.seed, moves=tuple(moves))
        return cls(version=2, rules=start.rules, seed=start.seed, moves=tuple(moves), start=Start.of(start))

    def opening(self) -> Game:
        """The position before the first move."""
        return self.start.game(self.rules, self.seed) if self.start else Game.new(self.rules, self.seed)

    def positions(self) -> Iterator[Game]:
        """The opening position, then the one after each move. Raises `RecordError` at an illegal move."""
        game = self.opening()
        yield game
        for number, move in enumerate(self.moves, start=1):
            try:
                game = game.play(Move(*move))
            except IllegalMoveError as error:
                cause = 'the run is already over' if game.over else error
                raise RecordError(f'move {number}, {list(move)}, is illegal: {cause}') from None
            yield game

    def replay(self) -> Game:
        """The last position."""
        for game in self.positions():  # noqa: B007 (only the last is wanted)
            pass
        return game


class FoundRecord(NamedTuple):
    """A record in a text."""

    line: int
    place: str  # for error messages, as in "line 3: run 2"
    record: Record | None


def read_records(text: str) -> Iterator[tuple[int, Record]]:
    """Each record in a text, with the line that it starts on.

    They may be one a line, indented, in a JSON list, or in a player's download of their data.
    """
    return ((found.line, found.record) for found in find_records(text) if found.record)


def find_records(text: str) -> Iterator[FoundRecord]:
    """As `read_records`, with each record's place in words, and with the runs of a download that have no record."""
    if _SPACE.fullmatch(text):
        raise RecordError('no record found: it is empty')
    for line, value in json_values(text, _SPACE, 'record', lambda at, cause: RecordError(f'line {at}: {cause}')):
        is_download = isinstance(value, dict) and 'moves' not in value and isinstance(value.get('runs'), list)
        if is_download and not value['runs']:
            raise RecordError(f'line {line}: no record found: this download holds no runs')
        items = value['runs'] if is_download else value if isinstance(value, list) and value else [value]
        for number, item in enumerate(items, start=1):
            place = f'line {line}: run {number}' if is_download else f'line {line}'
            # A run of a download wraps its record, which is null while its party's round is being played.
            is_run = isinstance(item, dict) and 'record' in item and 'moves' not in item
            try:
                record = None if is_run and item['record'] is None else _parse(item['record'] if is_run else item)
            except RecordError as error:
                raise RecordError(f'{place}: {error}') from None
            yield FoundRecord(line, place, record)


def _parse(value: Any) -> Record:
    if not isinstance(value, dict):
        raise RecordError('a record is a JSON object with version, rules, seed and moves')
    if 'version' not in value:
        raise RecordError('"version" is missing')
    if type(value['version']) is not int or value['version'] not in VERSIONS:
        raise RecordError(f'unknown version {json.dumps(value["version"]):.40}; this release reads 1, 2 and 3')
    if isinstance(value.get('moves'), list) and len(value['moves']) > MAX_MOVES:
        raise RecordError(f'too large: {len(value["moves"]):,} moves, and the limit is {MAX_MOVES:,}')
    if value['version'] == 1 and not (isinstance(value.get('start'), dict) and 'board' in value['start']):
        value = value | {'start': None}  # version 1 allows keys of the writer's own, such as the time of the start
    try:
        return Record.model_validate(value)
    except ValidationError as error:
        problem = error.errors()[0]
        message = problem['msg'].removeprefix('Value error, ')
        field = '.'.join(part for part in problem['loc'] if isinstance(part, str))
        match problem['loc']:
            case ():
                raise RecordError(message) from None
            case ('moves', int(index), *_):
                raise RecordError(f'move {index + 1} is not three whole numbers, [slot, row, col]') from None
            case (*_, str()) if problem['type'] == 'missing':
                raise RecordError(f'"{field}" is missing') from None
            case ('moves',):
                raise RecordError('"moves" is not a list') from None
            case ('start', 'colours', *_):
                raise RecordError('"start.colours" must be three numbers from 0 to 6') from None
            case ('start', _) if problem['type'] == 'extra_forbidden':
                raise RecordError(f'unknown key {json.dumps(field):.40}') from None
        raise RecordError(f'"{field}" is {json.dumps(problem["input"]):.40}: {message}') from None

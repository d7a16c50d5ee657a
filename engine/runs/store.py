"""Runs and their moves."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from pydantic import ValidationError

from engine.blocks import Game, IllegalMoveError, Move, Rules
from engine.calendar import CLOCK_SLACK
from engine.errors import ConflictError, StoreError
from engine.journey.mode import JourneyMode
from engine.journey.store import StarStore
from engine.runs.attempts import Attempt, renumbered
from engine.runs.mode import Mode, ModeColumns
from engine.runs.modes import MODES
from engine.runs.run import Run
from engine.store.database import Database
from engine.store.schema import metadata
from engine.store.sqlite import Change

SPARE_ATTEMPTS = 1_000_000_000  # numbers that no run has, to hold runs while they are numbered anew

runs = sa.Table(
    'runs',
    metadata,
    sa.Column('id', sa.Text, primary_key=True),
    sa.Column('player', sa.Text, nullable=False),
    sa.Column('series', sa.Text, nullable=False),
    sa.Column('attempt', sa.Integer, nullable=False),
    sa.Column('mode', sa.Text, nullable=False),
    sa.Column('rules', sa.Text, nullable=False),
    sa.Column('seed', sa.Text, nullable=False),
    sa.Column('day', sa.Date),
    sa.Column('began', sa.Integer, nullable=False),
    sa.Column('assisted', sa.Boolean, nullable=False),
    sa.Column('ended', sa.Boolean, nullable=False),
    sa.Column('played', sa.Integer, nullable=False),
    sa.Column('score', sa.BigInteger, nullable=False),
    # A cache of the position that the moves lead to, so that a long run resumes without a replay.
    sa.Column('position', sa.Text, nullable=False),
    sa.Column('updated', sa.Double, nullable=False),
    sa.Column('start', sa.Text),
    sa.Column('takeover', sa.Text),
    sa.Column('opens', sa.Double),
    sa.Column('closes', sa.Double),
    sa.Column('lines', sa.Integer),  # null in a run from before migration 0002, until it is first read
    sa.Column('longest_chain', sa.Integer),
    sa.Column('best', sa.BigInteger, nullable=False, server_default='0'),
    sa.Column('started', sa.Double, nullable=False, server_default='0'),
    sa.Column('contends', sa.Boolean, nullable=False, server_default=sa.false()),
    # Two tabs that each make a first move cannot both start the ranked run.
    sa.UniqueConstraint('player', 'series', 'attempt', name='one_run_an_attempt'),
    sa.Index('runs_by_best', 'player', 'rules', 'best'),
    sa.Index('runs_by_start', 'player', 'started'),
    sa.Index('runs_by_age', 'started'),
)

moves = sa.Table(
    'moves',
    metadata,
    sa.Column('run', sa.Text, sa.ForeignKey('runs.id', ondelete='CASCADE'), primary_key=True),
    sa.Column('number', sa.Integer, primary_key=True),
    sa.Column('slot', sa.SmallInteger, nullable=False),
    sa.Column('row', sa.SmallInteger, nullable=False),
    sa.Column('col', sa.SmallInteger, nullable=False),
    sqlite_with_rowid=False,
)

# The best score among a player's pruned runs, so that pruning takes no best away.
pruned_bests = sa.Table(
    'pruned_bests',
    metadata,
    sa.Column('player', sa.Text, primary_key=True),
    sa.Column('rules', sa.Text, primary_key=True),
    sa.Column('best', sa.BigInteger, nullable=False),
)

_RANKING_MODES = [name for name, mode in MODES.items() if mode.ranks_first_attempt]
IS_RANKED = sa.and_(sa.or_(*(runs.c.mode == name for name in _RANKING_MODES)), runs.c.attempt == 0)
# With no parameters, or the planner could not tell that the index covers a query.
_DOES_NOT_COUNT = sa.or_(
    sa.and_(*(runs.c.mode != sa.literal_column(f"'{name}'") for name in _RANKING_MODES)),
    runs.c.attempt != sa.literal_column('0'),
)
sa.Index('unranked_runs', runs.c.started, sqlite_where=_DOES_NOT_COUNT, postgresql_where=_DOES_NOT_COUNT)
sa.Index(
    'finished_runs',
    *runs.c['player', 'mode', 'updated'],
    sqlite_where=sa.text('ended = 1'),
    postgresql_where=sa.text('ended'),
)
IS_UNRANKED = sa.and_(_DOES_NOT_COUNT, ~runs.c.contends)
ATTEMPTS = sa.select(*runs.c[Attempt._fields]).order_by(runs.c.started, runs.c.id)

# Built once: making a statement costs more than running it.
_ADVANCE = runs.update().where(
    runs.c.id == sa.bindparam('run'),
    runs.c.player == sa.bindparam('owner'),
    runs.c.played == sa.bindparam('before'),
    runs.c.assisted == sa.bindparam('was_assisted'),
    ~runs.c.ended,
)
_ADD_MOVE = moves.insert()
_COPY_MOVES = (
    moves.insert()
    .from_select(
        list(moves.c),
        sa.select(sa.bindparam('copy', type_=sa.Text), moves.c.number, moves.c.slot, moves.c.row, moves.c.col).where(
            moves.c.run == sa.bindparam('source'), moves.c.number < sa.bindparam('count')
        ),
    )
    .execution_options(preserve_rowcount=True)
)
_LATEST = (
    runs.select()
    .where(runs.c.player == sa.bindparam('player'), runs.c.series == sa.bindparam('series'))
    .order_by(runs.c.attempt.desc())
    .limit(1)
)
_BESTS = sa.union_all(
    *(
        sa.select(sa.func.max(table.c.best)).where(
            table.c.player == sa.bindparam('player'), table.c.rules == sa.bindparam('rules')
        )
        for table in (runs, pruned_bests)
    )
)


def read_mode(row: Mapping[Any, Any]) -> Mode:
    """The mode in a row of `runs`."""
    takeover = row['takeover'] and Game.model_validate_json(row['takeover'])
    columns = ModeColumns(row['series'], row['day'], row['opens'], row['closes'], row['began'], takeover)
    return MODES[row['mode']].read(columns)


def renumber(connection: sa.Connection, changes: list[dict[str, object]]) -> None:
    """Each change names a `run`, and gives its new `attempt`."""
    update = runs.update().where(runs.c.id == sa.bindparam('run'))
    connection.execute(update, [one | {'attempt': SPARE_ATTEMPTS + n} for n, one in enumerate(changes)])
    connection.execute(update, changes)


def put_in_order(connection: sa.Connection, ordered: Sequence[Attempt]) -> None:
    """Store what `renumbered` gave."""
    if ordered:
        renumber(
            connection,
            [{'run': run.id, 'attempt': run.attempt, 'ended': run.ended, 'contends': run.contends} for run in ordered],
        )


class RunStore:
    """Reads and writes runs. A write goes through only if the run stands where its writer last saw it."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._stars = StarStore(database)

    def save(self, before: Run, after: Run, move: Move | None, now: float) -> Run:
        """Commit a change. Raises `ConflictError` unless `before` is still what the store holds."""
        state = _state(after) | {'updated': now}
        added = [(_ADD_MOVE, {'run': after.id, 'number': before.game.played, **move._asdict()})] if move else []
        if before.stored:
            expected: dict[str, str | int] = {
                'run': before.id,
                'owner': before.player,
                'before': before.game.played,
                'was_assisted': before.assisted,
            }
            if after.ranked and after.ended:
                after = self._end_ranked(after, [(_ADVANCE, state | expected), *added])
            elif after.game.won:
                with self._database.write() as connection:
                    _change(connection, [(_ADVANCE, state | expected), *added])
                    self._award_stars(connection, after, now)
            else:
                self._database.commit((_ADVANCE, state | expected), *added)
        else:
            with self._database.write() as connection:
                _insert(connection, after, state | {'started': now})
                for statement, values in added:
                    connection.execute(statement, values)
                self._award_stars(connection, after, now)
        return after.model_copy(update={'updated': now, 'mode': after.mode.once_stored()})

    def add_played(self, run: Run, played: Sequence[Move], now: float) -> None:
        """Store a run that was played elsewhere, with all its moves."""
        with self._database.write() as connection:
            _insert(connection, run, _state(run) | {'started': now, 'updated': now})
            if played:
                connection.execute(
                    moves.insert(), [{'run': run.id, 'number': n, **move._asdict()} for n, move in enumerate(played)]
                )

    def get(self, run_id: str) -> Run | None:
        return self._first(runs.select().where(runs.c.id == run_id))

    def latest(self, player: str, series: str) -> Run | None:
        return self._first(_LATEST, {'player': player, 'series': series})

    def first_attempt(self, player: str, series: str) -> Run | None:
        return self._first(runs.select().filter_by(player=player, series=series, attempt=0))

    def contender(self, player: str, series: str) -> Run | None:
        """The leading one of the ranked runs that are under way beside the first attempt."""
        query = runs.select().filter_by(player=player, series=series, contends=True)
        return self._first(query.order_by(runs.c.attempt.desc()).limit(1))

    def last_touched(
        self, player: str, mode: type[Mode], rules: Rules | None, now: float, *, ended: bool | None = None
    ) -> Run | None:
        """The run of a mode that the player touched last, among the finished or the unfinished if `ended` says so.

        One that is dated in the future is taken only if there is no other.
        """
        query = runs.select().filter_by(player=player, mode=mode.name)
        if ended is not None:
            query = query.filter_by(ended=ended)
        if rules:
            query = query.filter_by(rules=rules)
        if ended:
            query = query.where(runs.c.played > 0)
        query = query.order_by(runs.c.updated.desc()).limit(1)
        is_ahead = runs.c.updated > now + CLOCK_SLACK
        return self._first(query.where(~is_ahead)) or self._first(query.where(is_ahead))

    def best(self, player: str, rules: Rules) -> int:
        with self._database.read() as connection:
            return max(best or 0 for best in connection.scalars(_BESTS, {'player': player, 'rules': rules}))

    def moves(self, run_id: str) -> tuple[Move, ...]:
        query = sa.select(moves.c.slot, moves.c.row, moves.c.col).filter_by(run=run_id).order_by(moves.c.number)
        with self._database.read() as connection:
            return tuple(Move(*row) for row in connection.execute(query))

    def from_row(self, row: sa.RowMapping) -> Run:
        """The run in a row of `runs`. Call it outside a transaction: it may have to mend the row."""
        fields = {**row, 'start': row['start'] and Game.model_validate_json(row['start']), 'mode': read_mode(row)}
        try:
            run = Run.model_validate(fields | {'game': Game.model_validate_json(row['position'])})
        except ValidationError:
            return self._rebuild(fields)
        return run if (run.game.played, run.game.score) == (row['played'], row['score']) else self._rebuild(fields)

    def _award_stars(self, connection: sa.Connection, run: Run, now: float) -> None:
        """In the winning move's own transaction, so that no crash can leave a win without its stars."""
        if isinstance(run.mode, JourneyMode) and (stars := run.mode.stars(run)):
            self._stars.award(connection, run.player, run.mode.number, stars, now)

    def _end_ranked(self, run: Run, changes: Sequence[Change]) -> Run:
        """Commit a ranked run's end, and with it which run counts. Its page may not know that it has a contender."""
        series = ATTEMPTS.where(runs.c.player == run.player, runs.c.series == run.series)
        with self._database.write() as connection:
            connection.execute(series.with_for_update()).all()  # two that end at once take turns
            _change(connection, changes)
            attempts = [Attempt(*row) for row in connection.execute(series)]
            if any(attempt.contends for attempt in attempts):
                attempts = renumbered(attempts, ranks=True)
                put_in_order(connection, attempts)
        number = next(attempt.attempt for attempt in attempts if attempt.id == run.id)
        return run.model_copy(update={'attempt': number, 'contends': False})

    def _first(self, query: sa.Executable, values: dict[str, str] | None = None) -> Run | None:
        with self._database.read() as connection:
            row = connection.execute(query, values).mappings().first()
        return self.from_row(row) if row else None

    def _rebuild(self, fields: dict[str, Any]) -> Run:
        """Work out from its moves what a row lacks or has damaged, and write that back so that it is done once."""
        game = fields['start'] or Game.new(fields['rules'], fields['seed'])
        run = Run.model_validate(fields | {'game': game, 'lines': 0, 'longest_chain': 0})
        for move in self.moves(run.id)[: fields['played']]:
            try:
                run = run.after(run.game.turn(move))
            except IllegalMoveError:
                raise StoreError(f'the position and the moves of run {run.id} are both damaged') from None
        run = run.model_copy(update={'ended': fields['ended'], 'best': fields['best']})
        with suppress(StoreError), self._database.write() as connection:  # on a full disk, the next read does it again
            connection.execute(runs.update().filter_by(id=run.id, played=fields['played']).values(_state(run)))
        return run


def _change(connection: sa.Connection, changes: Sequence[Change]) -> None:
    for statement, values in changes:
        if not connection.execute(statement, values, execution_options={'preserve_rowcount': True}).rowcount:
            raise ConflictError


def _insert(connection: sa.Connection, run: Run, state: dict[str, Any]) -> None:
    columns = run.mode.columns
    fixed = columns._asdict() | {
        'id': run.id,
        'player': run.player,
        'attempt': run.attempt,
        'mode': run.mode.name,
        'rules': run.game.rules,
        'seed': run.game.seed,
        'start': run.start.model_dump_json() if run.start else None,
        'takeover': columns.takeover.model_dump_json() if columns.takeover else None,
    }
    connection.execute(runs.insert(), fixed | state)
    if (opening := run.mode.unstored_opening) and opening.moves:
        copy = {'copy': run.id, 'source': opening.source, 'count': len(opening.moves)}
        copied = connection.execute(_COPY_MOVES, copy).rowcount  # none, if that run has been pruned since
        rest = [{'run': run.id, 'number': n, **opening.moves[n]._asdict()} for n in range(copied, len(opening.moves))]
        if rest:
            connection.execute(_ADD_MOVE, rest)


def _state(run: Run) -> dict[str, Any]:
    return {
        'assisted': run.assisted,
        'ended': run.ended,
        'played': run.game.played,
        'score': run.game.score,
        'position': run.game.model_dump_json(),
        'lines': run.lines,
        'longest_chain': run.longest_chain,
        'best': run.best,
    }

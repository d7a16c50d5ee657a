"""Notices for devices, deletions under way, triggers on our own tables alone, and whole runs from release 1."""

import sqlalchemy as sa
from alembic import op

from engine.store.migrations.triggers import refuse_retired_players

revision = '0008'
down_revision = '0007'

PLAYER_TABLES = {
    'devices',
    'drill_cards',
    'drill_progress',
    'entries',
    'link_codes',
    'pruned_bests',
    'puzzles',
    'reviews',
    'runs',
    'seats',
    'word_dailies',
}
# As in 0007, which a store that had not reached it passes over.
REFUSING_FUNCTION = """
    CREATE OR REPLACE FUNCTION refuse_retired_player() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        PERFORM pg_advisory_xact_lock_shared(585758, hashtext(NEW.player) & 255);
        IF EXISTS (SELECT 1 FROM retired_players WHERE id = NEW.player) THEN
            RAISE integrity_constraint_violation USING MESSAGE = 'the player is retired';
        END IF;
        RETURN NEW;
    END $$
"""
TABLES_WITH_THAT_TRIGGER = {
    'postgresql': """
        SELECT relname FROM pg_trigger JOIN pg_class ON pg_class.oid = tgrelid
        WHERE tgfoid = to_regproc('refuse_retired_player') AND tgname = relname || '_not_retired'
    """,
    'sqlite': """
        SELECT tbl_name FROM sqlite_master
        WHERE type = 'trigger' AND name = tbl_name || '_not_retired' AND instr(sql, 'retired_players')
    """,
}

# Release 1 may still be serving, and it knows none of `started`, `best` and `lines`. Later releases meet neither of
# these conditions. Outside the arcade rules, a chain above 0 means that the last move cleared a line.
BEST_IS_BEHIND = "NEW.best < NEW.score AND NOT NEW.assisted AND NEW.mode IN ('daily', 'free') AND NEW.start IS NULL"
LINES_ARE_BEHIND = """
    NEW.played > OLD.played AND NEW.lines = OLD.lines AND NEW.rules != 'arcade'
    AND NEW.position LIKE '%"chain":%' AND NEW.position NOT LIKE '%"chain":0%'
"""
BEST = f'CASE WHEN {BEST_IS_BEHIND} THEN NEW.score ELSE NEW.best END'
# Event, condition and new values. A run whose `lines` is null is counted again from its moves when it is next read.
COMPLETING_TRIGGERS = {
    'runs_begun_by_release_1': ('INSERT', 'NEW.started = 0', {'started': 'NEW.updated', 'best': BEST}),
    'runs_played_by_release_1': (
        'UPDATE OF played',
        f'({BEST_IS_BEHIND}) OR ({LINES_ARE_BEHIND})',
        {'best': BEST, 'lines': f'CASE WHEN {LINES_ARE_BEHIND} THEN NULL ELSE NEW.lines END'},
    ),
}


def upgrade() -> None:
    op.add_column('devices', sa.Column('notice', sa.Text))
    op.add_column('devices', sa.Column('is_told', sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_table('deletions', sa.Column('id', sa.Text, primary_key=True))
    _refuse_retired_players_in_our_tables_alone()
    _complete_runs_as_they_are_written()
    op.execute('UPDATE runs SET started = updated WHERE started = 0')
    op.execute(f'UPDATE runs SET best = score, lines = NULL WHERE {BEST_IS_BEHIND.replace("NEW.", "")}')


def _refuse_retired_players_in_our_tables_alone() -> None:
    connection = op.get_bind()
    dialect, quote = connection.dialect.name, connection.dialect.identifier_preparer.quote
    if dialect == 'postgresql':
        op.execute(REFUSING_FUNCTION)
    guarded = set(connection.scalars(sa.text(TABLES_WITH_THAT_TRIGGER[dialect])))
    for table in sorted(PLAYER_TABLES - guarded):
        refuse_retired_players(table)
    for table in sorted(guarded - PLAYER_TABLES):
        on_table = f' ON {quote(table)}' if dialect == 'postgresql' else ''
        op.execute(f'DROP TRIGGER {quote(f"{table}_not_retired")}{on_table}')


def _complete_runs_as_they_are_written() -> None:
    for name, (event, condition, values) in COMPLETING_TRIGGERS.items():
        if op.get_bind().dialect.name == 'sqlite':
            changes = ', '.join(f'{column} = {value}' for column, value in values.items())
            update = f'UPDATE runs SET {changes} WHERE id = NEW.id'
            _execute(f'CREATE TRIGGER {name} AFTER {event} ON runs WHEN {condition} BEGIN {update}; END')
        else:
            changes = ' '.join(f'NEW.{column} := {value};' for column, value in values.items())
            body, when = f'BEGIN {changes} RETURN NEW; END', f'FOR EACH ROW WHEN ({condition})'
            _execute(f'CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql AS $$ {body} $$')
            _execute(f'CREATE TRIGGER {name} BEFORE {event} ON runs {when} EXECUTE FUNCTION {name}()')


def _execute(statement: str) -> None:
    op.execute(statement.replace(':', r'\:'))  # or SQLAlchemy would take `:0` for a parameter

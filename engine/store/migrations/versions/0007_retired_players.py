"""Triggers that refuse a new row for a retired player, on every table with a `player` column.

A later migration that adds such a table, or has SQLite rebuild one, must give it the trigger too.
"""

import sqlalchemy as sa
from alembic import op

revision = '0007'
down_revision = '0006'

# A change of identity holds its players' locks alone, so it sees every earlier row, and every later row sees it.
# Players share 256 locks, since PostgreSQL has only so many.
POSTGRES_FUNCTION = """
    CREATE FUNCTION refuse_retired_player() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        PERFORM pg_advisory_xact_lock_shared(585758, hashtext(NEW.player) & 255);
        IF EXISTS (SELECT 1 FROM retired_players WHERE id = NEW.player) THEN
            RAISE integrity_constraint_violation USING MESSAGE = 'the player is retired';
        END IF;
        RETURN NEW;
    END $$
"""
TRIGGERS = {
    'postgresql': 'FOR EACH ROW EXECUTE FUNCTION refuse_retired_player()',
    'sqlite': """
        WHEN EXISTS (SELECT 1 FROM retired_players WHERE id = NEW.player)
        BEGIN SELECT RAISE(ABORT, 'the player is retired'); END
    """,
}


def upgrade() -> None:
    connection = op.get_bind()
    dialect, inspector = connection.dialect.name, sa.inspect(connection)
    if dialect == 'postgresql':
        op.execute(POSTGRES_FUNCTION)
    for table in inspector.get_table_names():
        if 'player' in [column['name'] for column in inspector.get_columns(table)]:
            op.execute(f'CREATE TRIGGER {table}_not_retired BEFORE INSERT ON {table} {TRIGGERS[dialect]}')

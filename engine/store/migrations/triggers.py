"""The trigger that every table of players has. Released migrations call this, so it must not change."""

from alembic import op

REFUSING_TRIGGER = {
    'postgresql': 'FOR EACH ROW EXECUTE FUNCTION refuse_retired_player()',
    'sqlite': """
        WHEN EXISTS (SELECT 1 FROM retired_players WHERE id = NEW.player)
        BEGIN SELECT RAISE(ABORT, 'the player is retired'); END
    """,
}


def refuse_retired_players(table: str) -> None:
    """Refuse a new row whose `player` has been merged into another, or deleted."""
    body = REFUSING_TRIGGER[op.get_bind().dialect.name]
    op.execute(f'CREATE TRIGGER {table}_not_retired BEFORE INSERT ON {table} {body}')

"""Drop the triggers and the table that served only an earlier release writing to this store."""

from alembic import op

revision = '0019'
down_revision = '0018'


def upgrade() -> None:
    for name in ('runs_begun_by_release_1', 'runs_played_by_release_1'):
        if op.get_bind().dialect.name == 'postgresql':
            op.execute(f'DROP TRIGGER IF EXISTS {name} ON runs')
            op.execute(f'DROP FUNCTION IF EXISTS {name}()')
        else:
            op.execute(f'DROP TRIGGER IF EXISTS {name}')
    op.drop_table('link_tries')

"""An index that finds the run which a player finished last."""

import sqlalchemy as sa
from alembic import op

revision = '0021'
down_revision = '0020'


def upgrade() -> None:
    op.create_index(
        'finished_runs',
        'runs',
        ['player', 'mode', 'updated'],
        sqlite_where=sa.text('ended = 1'),
        postgresql_where=sa.text('ended'),
    )

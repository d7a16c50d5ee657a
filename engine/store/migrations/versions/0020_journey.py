"""The best stars in each level of the Journey."""

import sqlalchemy as sa
from alembic import op

from engine.store.migrations.triggers import refuse_retired_players

revision = '0020'
down_revision = '0019'


def upgrade() -> None:
    op.create_table(
        'journey_stars',
        sa.Column('player', sa.Text, primary_key=True),
        sa.Column('level', sa.Integer, primary_key=True),
        sa.Column('stars', sa.SmallInteger, nullable=False),
        sa.Column('first_won', sa.Double, nullable=False),
        sqlite_with_rowid=False,
    )
    refuse_retired_players('journey_stars')

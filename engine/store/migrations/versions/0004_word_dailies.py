"""The daily of Word blocks, and the moves and the hints' marks of a level."""

import sqlalchemy as sa
from alembic import op

revision = '0004'
down_revision = '0003'


def upgrade() -> None:
    op.add_column('puzzles', sa.Column('moves', sa.Integer, nullable=False, server_default='0'))
    op.add_column('puzzles', sa.Column('marks', sa.JSON))
    op.create_table(
        'word_dailies',
        sa.Column('player', sa.Text, primary_key=True),
        sa.Column('day', sa.Date, primary_key=True),
        sa.Column('played', sa.Integer, nullable=False),
        sa.Column('places', sa.JSON, nullable=False),
        sa.Column('hints', sa.Integer, nullable=False),
        sa.Column('stars', sa.Integer, nullable=False),
        sa.Column('updated', sa.Double, nullable=False),
        sa.Column('moves', sa.Integer, nullable=False, server_default='0'),
        sa.Column('marks', sa.JSON),
        sa.Column('started', sa.Double, nullable=False),
    )

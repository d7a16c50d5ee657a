"""Drills, and the accuracy of reviewed runs."""

import sqlalchemy as sa
from alembic import op

revision = '0006'
down_revision = '0005'


def upgrade() -> None:
    op.create_table(
        'drill_progress',
        sa.Column('player', sa.Text, primary_key=True),
        sa.Column('rating', sa.Double, nullable=False),
        sa.Column('deviation', sa.Double, nullable=False),
        sa.Column('attempts', sa.Integer, nullable=False),
        sa.Column('solved', sa.Integer, nullable=False),
        sa.Column('streak', sa.Integer, nullable=False),
        sa.Column('best_streak', sa.Integer, nullable=False),
        sa.Column('since_new', sa.Integer, nullable=False),
    )
    op.create_table(
        'drill_cards',
        sa.Column('player', sa.Text, primary_key=True),
        sa.Column('drill', sa.Text, primary_key=True),
        sa.Column('own', sa.Text),
        sa.Column('version', sa.Integer, nullable=False),
        sa.Column('moves', sa.JSON, nullable=False),
        sa.Column('decided', sa.Integer, nullable=False),
        sa.Column('due', sa.Date),
        sa.Column('updated', sa.Double, nullable=False),
    )
    op.create_table(
        'examined_runs',
        sa.Column('run', sa.Text, sa.ForeignKey('runs.id', ondelete='CASCADE'), primary_key=True),
    )
    op.create_table(
        'reviews',
        sa.Column('run', sa.Text, sa.ForeignKey('runs.id', ondelete='CASCADE'), primary_key=True),
        sa.Column('player', sa.Text, nullable=False),
        sa.Column('accuracy', sa.Double, nullable=False),
        sa.Column('reviewed', sa.Double, nullable=False),
    )
    op.create_index('reviews_by_time', 'reviews', ['player', 'reviewed'])

"""Parties, and the seats in them."""

import sqlalchemy as sa
from alembic import op

revision = '0003'
down_revision = '0002'


def upgrade() -> None:
    op.create_table(
        'parties',
        sa.Column('code', sa.Text, primary_key=True),
        sa.Column('version', sa.Integer, nullable=False),
        sa.Column('opened', sa.Double, nullable=False),
        sa.Column('ended', sa.Boolean, nullable=False),
        sa.Column('host', sa.Integer, nullable=False),
        sa.Column('host_seen', sa.Double, nullable=False),
        sa.Column('locked', sa.Boolean, nullable=False),
        sa.Column('minutes', sa.Integer, nullable=False),
        sa.Column('rivals', sa.JSON, nullable=False),
        sa.Column('rounds', sa.JSON, nullable=False),
    )
    op.create_table(
        'seats',
        sa.Column('party', sa.Text, sa.ForeignKey('parties.code', ondelete='CASCADE'), primary_key=True),
        sa.Column('number', sa.Integer, primary_key=True),
        sa.Column('player', sa.Text, nullable=False),
        sa.Column('name', sa.Text, nullable=False),
        sa.Column('joined', sa.Double, nullable=False),
        sa.Column('plays', sa.Boolean, nullable=False),
        sa.Column('removed', sa.Boolean, nullable=False),
        sa.UniqueConstraint('player', 'party', name='one_seat_a_party'),
    )

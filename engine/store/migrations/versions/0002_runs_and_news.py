"""Set starts, clocks, feats and bests on runs; challenges; and news between instances."""

import sqlalchemy as sa
from alembic import op

revision = '0002'
down_revision = '0001'


def upgrade() -> None:
    op.add_column('runs', sa.Column('start', sa.Text))
    op.add_column('runs', sa.Column('takeover', sa.Text))
    op.add_column('runs', sa.Column('opens', sa.Double))
    op.add_column('runs', sa.Column('closes', sa.Double))
    op.add_column('runs', sa.Column('lines', sa.Integer))
    op.add_column('runs', sa.Column('longest_chain', sa.Integer))
    op.add_column('runs', sa.Column('best', sa.BigInteger, nullable=False, server_default='0'))
    op.add_column('runs', sa.Column('started', sa.Double, nullable=False, server_default='0'))
    op.execute(
        "UPDATE runs SET started = updated, best = CASE WHEN assisted OR mode = 'retry' THEN 0 ELSE score END",
    )
    op.create_index('runs_by_best', 'runs', ['player', 'rules', 'best'])
    op.create_index('runs_by_start', 'runs', ['player', 'started'])
    op.create_table(
        'pruned_bests',
        sa.Column('player', sa.Text, primary_key=True),
        sa.Column('rules', sa.Text, primary_key=True),
        sa.Column('best', sa.BigInteger, nullable=False),
    )
    op.create_table(
        'challenges',
        sa.Column('code', sa.Text, primary_key=True),
        sa.Column('run', sa.Text, sa.ForeignKey('runs.id', ondelete='CASCADE'), nullable=False),
        sa.Column('name', sa.Text, nullable=False),
        sa.Column('scores', sa.JSON, nullable=False),
        sa.UniqueConstraint('run', name='one_challenge_a_run'),
    )
    op.create_table(
        'news',
        sa.Column('instance', sa.Text, primary_key=True),
        sa.Column('number', sa.BigInteger, primary_key=True),
        sa.Column('topics', sa.JSON, nullable=False),
        sa.Column('sent', sa.Double, nullable=False),
    )

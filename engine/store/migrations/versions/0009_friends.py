"""One name for each player, reports of names, answers to challenges, and groups."""

import sqlalchemy as sa
from alembic import op

from engine.store.migrations.triggers import refuse_retired_players

revision = '0009'
down_revision = '0008'


def upgrade() -> None:
    op.create_table('names', sa.Column('player', sa.Text, primary_key=True), sa.Column('name', sa.Text, nullable=False))
    op.create_table(
        'reports',
        sa.Column('entry', sa.Integer, sa.ForeignKey('entries.id', ondelete='CASCADE'), primary_key=True),
        sa.Column('player', sa.Text, primary_key=True),
        sa.Column('made', sa.Double, nullable=False),
        sa.Index('reports_by_player', 'player', 'made'),
    )
    _let_challenges_be_answered()
    _create_groups()
    for table in ('names', 'reports', 'group_members', 'group_points'):
        refuse_retired_players(table)


def _let_challenges_be_answered() -> None:
    op.add_column('challenges', sa.Column('sender', sa.Text))
    for column in ('answers_from', 'answers_seen'):
        op.add_column('challenges', sa.Column(column, sa.Double, nullable=False, server_default='0'))
    op.create_index('challenges_by_sender', 'challenges', ['sender'])
    op.create_index(
        'finished_tries',
        'runs',
        ['series', 'updated'],
        sqlite_where=sa.text("mode = 'challenge' AND ended = 1"),
        postgresql_where=sa.text("mode = 'challenge' AND ended"),
    )
    is_ended = 'ended = 1' if op.get_bind().dialect.name == 'sqlite' else 'ended'
    tries = f"mode = 'challenge' AND {is_ended} AND series = 'challenge:' || challenges.code"
    op.execute(f"""
        UPDATE challenges SET
            sender = (SELECT player FROM runs WHERE id = challenges.run),
            answers_from = (SELECT coalesce(max(updated), 0) FROM runs WHERE {tries})
    """)


def _create_groups() -> None:
    def group_id() -> sa.Column[str]:
        return sa.Column('group_id', sa.Text, sa.ForeignKey('friend_groups.id', ondelete='CASCADE'), primary_key=True)

    op.create_table(
        'friend_groups',
        sa.Column('id', sa.Text, primary_key=True),
        sa.Column('name', sa.Text, nullable=False),
        sa.Column('invitation', sa.Text, nullable=False),
        sa.Column('version', sa.Integer, nullable=False),
        sa.Column('named_owner', sa.Integer, nullable=False),
        sa.Column('unsettled', sa.Date, nullable=False),
        sa.UniqueConstraint('invitation', name='one_group_an_invitation'),
    )
    op.create_table(
        'group_members',
        group_id(),
        sa.Column('number', sa.Integer, primary_key=True),
        sa.Column('player', sa.Text, nullable=False),
        sa.Column('joined', sa.Date, nullable=False),
        sa.UniqueConstraint('player', 'group_id', name='one_membership_a_group'),
    )
    op.create_table(
        'group_points',
        group_id(),
        sa.Column('monday', sa.Date, primary_key=True),
        sa.Column('game', sa.Text, primary_key=True),
        sa.Column('player', sa.Text, primary_key=True),
        sa.Column('points', sa.Integer, nullable=False),
        sa.Column('won', sa.Boolean, nullable=False),
        sa.Index('group_points_by_player', 'player'),
        sa.Index('group_winners', 'group_id', 'won', 'monday'),
    )

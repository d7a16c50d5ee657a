"""Challenges and their answers outlive their games, and a challenge shows its sender's present name."""

import sqlalchemy as sa
from alembic import op

from engine.store.migrations.triggers import refuse_retired_players

revision = '0016'
down_revision = '0015'


def upgrade() -> None:
    # SQLite's foreign key has no name, so it is given the one that PostgreSQL chose.
    with op.batch_alter_table('challenges', naming_convention={'fk': 'challenges_%(column_0_name)s_fkey'}) as table:
        table.drop_constraint('challenges_run_fkey', type_='foreignkey')
        table.create_foreign_key('challenges_run_fkey', 'runs', ['run'], ['id'], ondelete='SET NULL')
        table.alter_column('run', existing_type=sa.Text, nullable=True)
        table.add_column(sa.Column('to_beat', sa.BigInteger, nullable=False, server_default='0'))
        table.add_column(sa.Column('is_nameless', sa.Boolean, nullable=False, server_default=sa.false()))
    # A sender who has a name may have taken it off, so a challenge of theirs that shows none stays so.
    op.execute("""
        UPDATE challenges SET
            sender = (SELECT player FROM runs WHERE id = challenges.run),
            to_beat = coalesce((SELECT score FROM runs WHERE id = challenges.run), 0),
            is_nameless = (name = '' AND EXISTS (SELECT 1 FROM names WHERE player = sender AND names.name != ''))
    """)
    op.create_table(
        'pruned_tries',
        sa.Column('id', sa.Text, primary_key=True),
        sa.Column('code', sa.Text, sa.ForeignKey('challenges.code', ondelete='CASCADE'), nullable=False),
        sa.Column('player', sa.Text, nullable=False),
        sa.Column('score', sa.BigInteger, nullable=False),
        sa.Column('finished', sa.Double, nullable=False),
        sa.Index('pruned_tries_by_challenge', 'code', 'finished'),
        sa.Index('pruned_tries_by_player', 'player'),
    )
    refuse_retired_players('pruned_tries')
    is_try = sa.text("mode = 'challenge'")
    op.create_index('tries', 'runs', ['series'], sqlite_where=is_try, postgresql_where=is_try)

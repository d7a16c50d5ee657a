"""Names that an operator has hidden."""

import sqlalchemy as sa
from alembic import op

from engine.store.migrations.triggers import refuse_retired_players

revision = '0014'
down_revision = '0013'


def upgrade() -> None:
    op.create_table(
        'hidden_names', sa.Column('player', sa.Text, primary_key=True), sa.Column('name', sa.Text, primary_key=True)
    )
    refuse_retired_players('hidden_names')
    op.create_table(
        'hidden_group_names',
        sa.Column('group_id', sa.Text, sa.ForeignKey('friend_groups.id', ondelete='CASCADE'), primary_key=True),
        sa.Column('name', sa.Text, primary_key=True),
    )

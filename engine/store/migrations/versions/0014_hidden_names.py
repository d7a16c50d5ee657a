"""Names that an operator has hidden, dismissed reports, and the indexes by which an operator finds a group."""

import sqlalchemy as sa
from alembic import op

from engine.store.migrations.triggers import refuse_retired_players

revision = '0014'
down_revision = '0013'


def upgrade() -> None:
    op.create_table(
        'hidden_names',
        sa.Column('id', sa.Integer, primary_key=True),
        sa.Column('player', sa.Text, nullable=False),
        sa.Column('name', sa.Text, nullable=False),
        sa.Column('place', sa.Text, nullable=False, server_default=''),
        sa.Column('name_then', sa.Text, nullable=False, server_default=''),
        sa.Column('allowed', sa.Boolean, nullable=False, server_default=sa.false()),
        sa.UniqueConstraint('player', 'name', name='one_hiding_a_name'),
    )
    _move_hidden_names()
    refuse_retired_players('hidden_names')
    op.create_table(
        'hidden_group_names',
        sa.Column('id', sa.Integer, primary_key=True),
        sa.Column('group_id', sa.Text, sa.ForeignKey('friend_groups.id', ondelete='CASCADE'), nullable=False),
        sa.Column('name', sa.Text, nullable=False),
        sa.UniqueConstraint('group_id', 'name', name='one_hiding_a_group_name'),
    )
    op.add_column('reports', sa.Column('dismissed_name', sa.Text))
    _index_where('open_reports', 'reports', 'entry', 'dismissed_name IS NULL')
    _index_where('founders_by_day', 'group_members', 'joined', 'number = 0')
    op.create_index('groups_by_name', 'friend_groups', ['name'])


def _move_hidden_names() -> None:
    """An entry held its hidden name in a column of its own."""
    op.execute("""
        INSERT INTO hidden_names (player, name, place, name_then)
        SELECT player, hidden_name, 'entry ' || CAST(max(id) AS TEXT), hidden_name
        FROM entries WHERE hidden_name != '' GROUP BY player, hidden_name ORDER BY max(id)
    """)
    op.execute('UPDATE entries SET name = hidden_name WHERE hidden_name IS NOT NULL')
    op.drop_index('hidden_entries', 'entries')
    op.drop_column('entries', 'hidden_name')
    _index_where('hidden_entries', 'entries', 'id', "removed AND name != ''")


def _index_where(name: str, table: str, column: str, condition: str) -> None:
    op.create_index(name, table, [column], sqlite_where=sa.text(condition), postgresql_where=sa.text(condition))

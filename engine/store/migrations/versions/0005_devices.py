"""Linked devices and their codes; several entries of one day for a merged player; an index of finished dailies."""

import sqlalchemy as sa
from alembic import op

revision = '0005'
down_revision = '0004'


def upgrade() -> None:
    op.create_table(
        'devices',
        sa.Column('id', sa.Text, primary_key=True),
        sa.Column('player', sa.Text, nullable=False),
    )
    op.create_index('devices_by_player', 'devices', ['player'])
    op.create_table(
        'retired_players',
        sa.Column('id', sa.Text, primary_key=True),
        sa.Column('heir', sa.Text),
    )
    op.create_table(
        'link_codes',
        sa.Column('player', sa.Text, primary_key=True),
        sa.Column('device', sa.Text, nullable=False),
        sa.Column('token_hash', sa.Text, nullable=False),
        sa.Column('code_hash', sa.Text, nullable=False),
        sa.Column('expires', sa.Double, nullable=False),
        sa.UniqueConstraint('token_hash', name='one_link_a_token'),
        sa.UniqueConstraint('code_hash', name='one_link_a_code'),
    )
    op.create_table(
        'link_tries',
        sa.Column('period', sa.BigInteger, primary_key=True),
        sa.Column('device', sa.Text, primary_key=True),
        sa.Column('tries', sa.Integer, nullable=False),
    )
    with op.batch_alter_table('entries') as entries:
        entries.add_column(sa.Column('extra', sa.Integer, nullable=False, server_default='0'))
        entries.drop_constraint('one_entry_a_day', type_='unique')
        entries.create_unique_constraint('one_entry_a_day', ['player', 'day', 'extra'])
    op.create_index(
        'finished_dailies',
        'runs',
        ['player', 'day', 'score'],
        sqlite_where=sa.text("mode = 'daily' AND attempt = 0 AND ended = 1"),
        postgresql_where=sa.text("mode = 'daily' AND attempt = 0 AND ended"),
    )

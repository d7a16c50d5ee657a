"""Points that outlast a party's runs, its earlier games, and what its host has decided."""

import sqlalchemy as sa
from alembic import op

revision = '0017'
down_revision = '0016'


def upgrade() -> None:
    op.add_column('parties', sa.Column('earlier_games', sa.JSON, nullable=False, server_default='[]'))
    op.add_column('parties', sa.Column('reopened', sa.Double, nullable=False, server_default='0'))
    for table, column in [
        ('parties', 'host_stands_in'),
        ('parties', 'settled'),
        ('seats', 'named_by_host'),
        ('seats', 'chose_role'),
    ]:
        op.add_column(table, sa.Column(column, sa.Boolean, nullable=False, server_default=sa.false()))
    # Nothing says whether such a host was handed the party. Its founder can hand it over again.
    op.execute('UPDATE parties SET host_stands_in = true WHERE host > 0')
    op.create_index('parties_to_settle', 'parties', ['settled', 'opened'])
    # It starts empty: every party is unsettled, so its points are copied here before any of its runs is pruned.
    op.create_table(
        'party_points',
        sa.Column('party', sa.Text, primary_key=True),
        sa.Column('seat', sa.Integer, primary_key=True),
        sa.Column('round', sa.Text, primary_key=True),
        sa.Column('points', sa.BigInteger, nullable=False),
        sa.ForeignKeyConstraint(['party', 'seat'], ['seats.party', 'seats.number'], ondelete='CASCADE'),
    )

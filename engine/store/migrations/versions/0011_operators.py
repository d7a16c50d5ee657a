"""Operators, their links and their log; a name that an operator has hidden; and runs by when they began."""

import sqlalchemy as sa
from alembic import op

revision = '0011'
down_revision = '0010'


def upgrade() -> None:
    op.create_table(
        'operator_links', sa.Column('hash', sa.Text, primary_key=True), sa.Column('expires', sa.Double, nullable=False)
    )
    op.create_table(
        'operators',
        sa.Column('id', sa.Text, primary_key=True),
        sa.Column('device', sa.Text, nullable=False),
        sa.Column('since', sa.Double, nullable=False),
        sa.UniqueConstraint('device', name='one_operator_a_device'),
    )
    op.create_table(
        'operator_log',
        sa.Column('id', sa.Integer, primary_key=True),
        sa.Column('at', sa.Double, nullable=False),
        sa.Column('operator', sa.Text, nullable=False),
        sa.Column('action', sa.Text, nullable=False),
    )
    op.add_column('entries', sa.Column('hidden_name', sa.Text))
    op.create_index('runs_by_age', 'runs', ['started'])

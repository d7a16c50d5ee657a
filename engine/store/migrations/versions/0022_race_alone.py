"""Which parties are one player's race against the computer."""

import sqlalchemy as sa
from alembic import op

revision = '0022'
down_revision = '0021'


def upgrade() -> None:
    op.add_column('parties', sa.Column('against_computer', sa.Boolean, nullable=False, server_default=sa.false()))

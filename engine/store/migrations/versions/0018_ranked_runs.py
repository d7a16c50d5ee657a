"""A ranked run that is under way stays ranked when its player is linked to one who has another."""

import sqlalchemy as sa
from alembic import op

revision = '0018'
down_revision = '0017'


def upgrade() -> None:
    op.add_column('runs', sa.Column('contends', sa.Boolean, nullable=False, server_default=sa.false()))

"""The hash of each operator's key. Earlier operators get none: whoever holds a backup could claim it."""

import sqlalchemy as sa
from alembic import op

revision = '0013'
down_revision = '0012'


def upgrade() -> None:
    op.add_column('operators', sa.Column('key_hash', sa.Text))

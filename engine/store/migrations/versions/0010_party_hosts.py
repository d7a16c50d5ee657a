"""A party's planned rounds and its rivals' scores; and for each seat, whether it has left and when it was last seen."""

import sqlalchemy as sa
from alembic import op

revision = '0010'
down_revision = '0009'


def upgrade() -> None:
    op.add_column('parties', sa.Column('planned_rounds', sa.Integer, nullable=False, server_default='0'))
    op.add_column('parties', sa.Column('rival_scores', sa.JSON, nullable=False, server_default='{}'))
    op.add_column('seats', sa.Column('has_left', sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column('seats', sa.Column('seen', sa.Double, nullable=False, server_default='0'))

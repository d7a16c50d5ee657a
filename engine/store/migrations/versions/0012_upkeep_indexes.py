"""Indexes that keep the operator's page and pruning from reading the site's whole history."""

import sqlalchemy as sa
from alembic import op

revision = '0012'
down_revision = '0011'


def upgrade() -> None:
    hidden, unranked = sa.text('hidden_name IS NOT NULL'), sa.text("(mode != 'daily' OR attempt != 0)")
    op.create_index('hidden_entries', 'entries', ['id'], sqlite_where=hidden, postgresql_where=hidden)
    op.create_index('unranked_runs', 'runs', ['started'], sqlite_where=unranked, postgresql_where=unranked)
    op.create_index('parties_by_age', 'parties', ['opened'])
    op.create_index('parties_by_host_seen', 'parties', ['host_seen'])

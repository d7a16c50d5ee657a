"""What all tables are declared on. Each store module declares its own, and any change to one needs a migration."""

import sqlalchemy as sa

metadata = sa.MetaData()

settings = sa.Table(
    'settings',
    metadata,
    sa.Column('name', sa.Text, primary_key=True),
    sa.Column('value', sa.Text, nullable=False),
)

"""The `MetaData` of all tables. Each store module declares its own, and any change to one needs a migration."""

import sqlalchemy as sa

VERSION_TABLE = 'eightfold_version'

# Names in `settings`.
COOKIE_SECRET = 'cookie_secret'
SECRET_GIVEN_AT = 'secret_given_at'  # when a server first signed with `EIGHTFOLD_SECRET` in place of that
VACUUMED = 'vacuumed'  # the file holds nothing that was deleted without `secure_delete`

metadata = sa.MetaData()

settings = sa.Table(
    'settings',
    metadata,
    sa.Column('name', sa.Text, primary_key=True),
    sa.Column('value', sa.Text, nullable=False),
)

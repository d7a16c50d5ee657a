"""Alembic's entry point. `Database` hands it a connection whose transaction already holds the migration lock."""

from alembic import context

from engine.store.migrating import VERSION_TABLE

context.configure(
    connection=context.config.attributes['connection'], version_table=VERSION_TABLE, transactional_ddl=True
)
context.run_migrations()

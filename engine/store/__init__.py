"""Connections, migrations and backups, for SQLite and PostgreSQL. Each feature has its own tables."""

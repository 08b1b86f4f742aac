"""Alembic's entry point. It migrates the connection that `open_database` hands it."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()

"""Copying the whole database to and from one SQLite file, whichever database is in use."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from games import live
from games.models import League
from games.models.base import new_id
from games.models.batches import batches

_BATCH = 2000


def write_snapshot(path: Path) -> None:
    """The database as it stood at one moment, while others go on writing."""
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        with connection.wrap_database_errors, closing(sqlite3.connect(path)) as copy:
            connection.connection.backup(copy)
            # One file, with no log beside it.
            copy.execute("PRAGMA journal_mode=DELETE")
        return
    # Before an upgrade the tables are older than the models, so the migrations say what is there.
    applied = sorted(MigrationExecutor(connection).loader.applied_migrations)[-1:]
    with _opened(path) as file:
        state = MigrationExecutor(file).migrate(applied)
        with transaction.atomic(), transaction.atomic(file.alias), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            _copy_rows(list(state.apps.get_models(include_auto_created=True)), connection, file)


def load_snapshot(path: Path) -> None:
    """Replace everything with a snapshot, all at once. The file is migrated in place."""
    with _opened(path) as file:
        models = _migrate(file)
        # Revisions are about to come round again, and a running server remembers by them.
        League.objects.using(file.alias).update(edition=new_id())
        if connection.vendor == "sqlite":
            connection.ensure_connection()
            file.ensure_connection()
            with connection.wrap_database_errors:
                file.connection.backup(connection.connection)
            return
        _migrate(connection)
        tables = [model._meta.db_table for model in models]
        with transaction.atomic(), connection.cursor() as cursor:
            for statement in connection.ops.sql_flush(no_style(), tables):
                cursor.execute(statement)
            _copy_rows(models, file, connection)
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)
            live.announce()


def _migrate(database: BaseDatabaseWrapper) -> list[type[Model]]:
    executor = MigrationExecutor(database)
    state = executor.migrate(executor.loader.graph.leaf_nodes())
    return list(state.apps.get_models(include_auto_created=True))


def _copy_rows(
    models: list[type[Model]], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper
) -> None:
    # Foreign keys are checked at the commit, so the order of tables does not matter.
    for model in models:
        rows = model._base_manager.using(source.alias).order_by("pk").iterator(_BATCH)
        for batch in batches(rows, _BATCH):
            model._base_manager.using(target.alias).bulk_create(batch)


@contextmanager
def _opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    alias = f"snapshot_{secrets.token_hex(4)}"
    given = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": str(path)}}
    # A new dictionary, since other threads may be walking the old one.
    connections.settings = {
        **connections.settings,
        alias: connections.configure_settings(given)["default"],
    }
    try:
        yield connections[alias]
    finally:
        connections[alias].close()
        del connections[alias]
        connections.settings = {k: v for k, v in connections.settings.items() if k != alias}

"""Copying the whole database to and from one SQLite file, whichever database is in use."""

import secrets
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.core.management.color import no_style
from django.db import OperationalError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.models import BinaryField, Model

from games import live
from games.batches import batches
from games.models import League
from games.models.jobs import Job
from games.services.backups.integrity import BackupError
from games.services.database.revisions import renew_editions

WAIT_SECONDS = 30
_ROWS_AT_ONCE = 2000
# Fewer than the smallest database has, so that the first step is never the last.
_PAGES_AT_ONCE = 16
_TOO_BUSY = "The database is too busy. Stop the server, then restore again. Nothing changed."
_LOCK_NOT_HAD = ("57014", "55P03", "40P01")

Keeper = Callable[[], Path | None]


def write_snapshot(path: Path) -> None:
    """The database as it stood at one moment, while others go on writing."""
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        with connection.wrap_database_errors, closing(sqlite3.connect(path)) as copy:
            connection.connection.backup(copy)
            # One file, with no write-ahead log beside it.
            copy.execute("PRAGMA journal_mode=DELETE")
        return
    # Before an upgrade the tables are older than the models, so the migrations say what is there.
    applied = sorted(MigrationExecutor(connection).loader.applied_migrations)[-1:]
    # Inside a restore's transaction, nobody else can write.
    others_write = not connection.in_atomic_block
    with _opened(path) as file:
        state = MigrationExecutor(file).migrate(applied)
        with transaction.atomic(), transaction.atomic(file.alias), connection.cursor() as cursor:
            if others_write:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            for model in state.apps.get_models(include_auto_created=True):
                _copy_rows(model, connection, file)


def load_snapshot(path: Path, first: Keeper) -> Path | None:
    """Replace everything with a snapshot, all at once. The file is migrated in place.

    `first` copies what is there, once no more can be saved into it, and its answer is returned.
    Readers are not blocked.
    """
    with _opened(path) as file:
        models = _migrate(file)
        renew_editions(file.alias)
        # Or an import would start again, though it may be the very reason for restoring.
        Job.objects.using(file.alias).fail("A backup was restored before this was finished.")
        if connection.vendor == "sqlite":
            return _load_pages(file, first)
        return _load_rows(file, models, first)


def _load_pages(file: BaseDatabaseWrapper, first: Keeper) -> Path | None:
    copies: list[Path | None] = []
    deadline = time.monotonic() + WAIT_SECONDS

    def after_step(status: int, remaining: int, total: int) -> None:
        # The first step that succeeds takes the write lock, and the last one commits.
        if status == sqlite3.SQLITE_OK and not copies:
            copies.append(first())
        elif not copies and time.monotonic() > deadline:
            raise BackupError(_TOO_BUSY)

    target = connections.create_connection(connection.alias)
    with closing(target), connection.wrap_database_errors:
        target.ensure_connection()
        file.connection.backup(target.connection, pages=_PAGES_AT_ONCE, progress=after_step)
    return copies[0]


def _load_rows(file: BaseDatabaseWrapper, models: list[type[Model]], first: Keeper) -> Path | None:
    executor = MigrationExecutor(connection)
    is_new = not executor.loader.applied_migrations
    _migrate(connection)
    tables = [connection.ops.quote_name(model._meta.db_table) for model in models]
    with transaction.atomic(), connection.cursor() as cursor:
        _lock_out_writers(tables)
        copy = None if is_new else first()
        # TRUNCATE would stop readers, and show empty tables to a backup that had begun.
        for table in tables:
            cursor.execute(f"DELETE FROM {table}")
        for model in models:
            _copy_rows(model, file, connection)
        # Or the checks at the commit would be planned for the tables as they were.
        cursor.execute(f"ANALYZE {', '.join(tables)}")
        connection.check_constraints()
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        live.announce()
    return copy


def _lock_out_writers(tables: list[str]) -> None:
    """Saves lock tables in any order, so back off before PostgreSQL kills one as deadlocked."""
    # Most take the league first, and queue there holding nothing.
    in_order = sorted(tables, key=lambda table: table.strip('"') != League._meta.db_table)
    deadline = time.monotonic() + WAIT_SECONDS
    while time.monotonic() < deadline:
        try:
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.execute("SET LOCAL statement_timeout = '500ms'")
                cursor.execute(f"LOCK TABLE {', '.join(in_order)} IN EXCLUSIVE MODE")
                cursor.execute("SET LOCAL statement_timeout = 0")
            return
        except OperationalError as error:
            if getattr(error.__cause__, "sqlstate", None) not in _LOCK_NOT_HAD:
                raise
        time.sleep(0.1)
    raise BackupError(_TOO_BUSY)


def _migrate(database: BaseDatabaseWrapper) -> list[type[Model]]:
    executor = MigrationExecutor(database)
    state = executor.migrate(executor.loader.graph.leaf_nodes())
    return list(state.apps.get_models(include_auto_created=True))


def _copy_rows(
    model: type[Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper
) -> None:
    """Streamed, and with no model made for a row: there may be millions.

    Foreign keys are checked at the commit, so the order of tables does not matter.
    """
    # The real connection: Django's proxy does a thread-local lookup for every value.
    target = connections[target.alias]
    fields, quote = model._meta.concrete_fields, target.ops.quote_name
    # A piece of a file is as large as thousands of other rows.
    at_once = 4 if any(isinstance(field, BinaryField) for field in fields) else _ROWS_AT_ONCE
    stored = model._base_manager.using(source.alias).order_by("pk")
    rows = (
        [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
        for row in stored.values_list(*(field.attname for field in fields)).iterator(at_once)
    )
    columns = ", ".join(quote(str(field.column)) for field in fields)
    table = f"{quote(model._meta.db_table)} ({columns})"
    marks = ", ".join(["%s"] * len(fields))
    with target.cursor() as cursor, target.wrap_database_errors:
        # Given the whole stream, either driver may keep it all in memory.
        for batch in batches(rows, at_once):
            if target.vendor == "sqlite":
                cursor.executemany(f"INSERT INTO {table} VALUES ({marks})", batch)
                continue
            with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in batch:
                    copy.write_row(row)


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

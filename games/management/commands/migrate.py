from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.core.management.commands.migrate import Command as Migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games.atomic_files import lock_in
from games.services.backups.health import refuse_empty_database
from games.services.backups.integrity import (
    BackupError,
    database_file,
    is_blank,
    unknown_migrations,
)
from games.services.backups.take import keep_backup

_ONE_MIGRATOR = 0x5C04E


class Command(Migrate):
    """Django's own, with a backup first, and one process at a time."""

    def handle(self, *args: Any, **options: Any) -> None:
        with _one_at_a_time():
            try:
                _prepare(only_looking=options["plan"] or options["check_unapplied"])
            except BackupError as error:
                raise CommandError(error) from None
            super().handle(*args, **options)


def _prepare(*, only_looking: bool) -> None:
    # Before SQLite opens an empty file, and deletes the write-ahead log beside it.
    if (file := database_file()) and is_blank(file):
        refuse_empty_database()
    executor = MigrationExecutor(connection)
    applied = set(executor.loader.applied_migrations)
    if unknown_migrations(applied):
        raise CommandError("A later Scorekeeper has used this data. Upgrade to open it.")
    if not applied:
        refuse_empty_database()
    elif executor.migration_plan(executor.loader.graph.leaf_nodes()) and not only_looking:
        keep_backup("before-upgrade")


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with lock_in(settings.DATA_FOLDER, "migrate"):
            yield
        return
    # Several servers share only the database, so the lock is taken there.
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT pg_advisory_lock({_ONE_MIGRATOR})")
        try:
            yield
        finally:
            cursor.execute(f"SELECT pg_advisory_unlock({_ONE_MIGRATOR})")

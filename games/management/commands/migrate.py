from typing import Any

from django.core.management.base import CommandError
from django.core.management.commands.migrate import Command as Migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games.services.backups import keep_backup, unknown_migrations

_ONE_MIGRATOR = 0x5C04E


class Command(Migrate):
    """Django's own, with a backup first, and one host at a time."""

    def handle(self, *args: Any, **options: Any) -> None:
        self._advise("lock")
        try:
            executor = MigrationExecutor(connection)
            applied = set(executor.loader.applied_migrations)
            if unknown_migrations(applied):
                raise CommandError("A later Scorekeeper has used this data. Upgrade to open it.")
            only_looking = options["plan"] or options["check_unapplied"]
            pending = executor.migration_plan(executor.loader.graph.leaf_nodes())
            if applied and pending and not only_looking:
                keep_backup("before-upgrade")
            super().handle(*args, **options)
        finally:
            self._advise("unlock")

    def _advise(self, action: str) -> None:
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute(f"SELECT pg_advisory_{action}({_ONE_MIGRATOR})")

"""What a process, and each of its database connections, does as it starts."""

import sqlite3

from django.apps import AppConfig
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

# SQLite's own default. Some builds allow more, which would hide a query that fails on the rest.
SQLITE_VARIABLES = 32_766


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.models import Session
        from games.queries.game.event_log import load_logs
        from games.services.backups.database_in_use import mark_in_use
        from games.services.backups.integrity import database_file

        Session.read_logs = load_logs
        connection_created.connect(_limit_variables)
        if file := database_file():
            mark_in_use(file)


def _limit_variables(connection: BaseDatabaseWrapper, **signal: object) -> None:
    if connection.vendor == "sqlite":
        connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, SQLITE_VARIABLES)

"""Making a test's own transaction behave more like a server's, which has none round a request."""

from django.db import connection, transaction

from games.queries.game import event_log_cache
from games.services.database.require_transaction import require_transaction


def cache_logs_at_each_commit(monkeypatch):
    """Nothing commits inside a test, so the event log cache would never be filled."""

    def run_if_committed():
        if all(block._from_testcase for block in connection.atomic_blocks):
            waiting = connection.run_on_commit
            due = [it for it in waiting if it[1].__module__ == event_log_cache.__name__]
            waiting[:] = [it for it in waiting if it not in due]
            for _, keep, _ in due:
                keep()

    def followed_by_that(function):
        def wrapper(*args, **kwargs):
            function(*args, **kwargs)
            run_if_committed()

        return wrapper

    monkeypatch.setattr(transaction, "on_commit", followed_by_that(transaction.on_commit))
    leave = followed_by_that(transaction.Atomic.__exit__)
    monkeypatch.setattr(transaction.Atomic, "__exit__", leave)


def refuse_stray_writes(get_response):
    """Middleware: any write that a request makes outside `atomically` fails."""

    def check(execute, sql, *rest):
        if sql.lstrip()[:6].upper() in ("INSERT", "UPDATE", "DELETE"):
            require_transaction()
        return execute(sql, *rest)

    def middleware(request):
        with connection.execute_wrapper(check):
            return get_response(request)

    return middleware

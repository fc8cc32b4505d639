"""Cascading deletes, in short batches. Nobody may still be using the rows.

The models' relations say what depends on what, so that no table can be forgotten.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from django.db import connection, models

from games.batches import IDS_AT_ONCE, batches
from games.queries.relations import relations_to
from games.services.database.short_transactions import ROWS_AT_ONCE, batchfuls, one_batch

_FILES_AT_ONCE = 4


class _Step(NamedTuple):
    """A statement that leaves no dangling foreign key, so a commit may follow any one."""

    sql: str
    ids: Sequence[Any]
    rows: int


def purge(model: type[models.Model], ids: Iterable[Any]) -> None:
    for steps in batchfuls(_deleting(model, list(ids)), lambda step: step.rows):
        with one_batch(), connection.cursor() as cursor:
            for step in steps:
                cursor.execute(step.sql, step.ids)


def _deleting(model: type[models.Model], ids: Sequence[Any]) -> Iterator[_Step]:
    files = any(isinstance(field, models.BinaryField) for field in model._meta.fields)
    for some in batches(ids, _FILES_AT_ONCE if files else IDS_AT_ONCE):
        for key in relations_to(model):
            pointing = _pointing(key, some)
            # A chain of corrections can be too long to follow, and all of it is going anyway.
            if key.remote_field.on_delete is models.SET_NULL or key.model is model:
                yield from _cutting(key, pointing)
            else:
                yield from _deleting(key.model, pointing)
        sql = f"DELETE FROM {model._meta.db_table} {_among(model._meta.pk, some)}"
        yield _Step(sql, some, len(some) * (ROWS_AT_ONCE // _FILES_AT_ONCE if files else 1))


def _cutting(key: "models.ForeignKey[Any, Any]", ids: Sequence[Any]) -> Iterator[_Step]:
    meta = key.model._meta
    for some in batches(ids, IDS_AT_ONCE):
        sql = f"UPDATE {meta.db_table} SET {key.column} = NULL {_among(meta.pk, some)}"
        yield _Step(sql, some, len(some))


def _pointing(key: "models.ForeignKey[Any, Any]", ids: Sequence[Any]) -> list[Any]:
    meta = key.model._meta
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {meta.pk.column} FROM {meta.db_table} {_among(key, ids)}", ids)
        return sorted(id for (id,) in cursor.fetchall())


def _among(field: "models.Field[Any, Any]", ids: Sequence[Any]) -> str:
    return f"WHERE {field.column} IN ({', '.join(['%s'] * len(ids))})"

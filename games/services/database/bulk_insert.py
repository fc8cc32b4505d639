"""Plain bulk inserts, for the tables with many rows a game: the ORM takes five times as long."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models

from games.batches import batches
from games.services.database.require_transaction import require_transaction

_ROWS_A_STATEMENT = 200


def insert_rows(
    model: type[models.Model], names: Sequence[str], rows: Iterable[Sequence[Any]]
) -> list[int]:
    """Store rows, each with a value for the fields named, and return their ids.

    Other fields get their defaults. A relation's value is an id.
    """
    require_transaction()
    meta, database = model._meta, connections[DEFAULT_DB_ALIAS]
    given = [field for name in names for field in meta.fields if field.name == name]
    others = [field for field in meta.fields if field not in (*given, meta.pk)]
    defaults = [field.get_db_prep_save(field.get_default(), database) for field in others]
    adapted = [
        (index, field)
        for index, field in enumerate(given)
        if isinstance(field, models.DateTimeField | models.JSONField)
    ]
    columns = [database.ops.quote_name(str(field.column)) for field in (*given, *others)]
    marks = f"({', '.join(['%s'] * len(columns))})"
    ids: list[int] = []
    for some in batches(rows, _ROWS_A_STATEMENT):
        values = [value for row in some for value in (*row, *defaults)]
        for index, field in adapted:
            values[index :: len(columns)] = [
                value if value is None else field.get_db_prep_save(value, database)
                for value in values[index :: len(columns)]
            ]
        with database.cursor() as cursor:
            cursor.execute(
                f"INSERT INTO {meta.db_table} ({', '.join(columns)})"
                f" VALUES {', '.join([marks] * len(some))} RETURNING {meta.pk.column}",
                values,
            )
            # Ids are handed out in the rows' order, but need not come back in it.
            ids += sorted(id for (id,) in cursor.fetchall())
    return ids

"""Finding the foreign keys, and the rows, that point at a model."""

from typing import Any

from django.db import models


def relations_to(model: type[models.Model]) -> list["models.ForeignKey[Any, Any]"]:
    """Every foreign key that points at a model, those with no reverse accessor too."""
    fields = model._meta.get_fields(include_hidden=True)
    return [field.field for field in fields if isinstance(field, models.ManyToOneRel)]


def pointing(key: "models.ForeignKey[Any, Any]", row: models.Model) -> models.QuerySet[Any]:
    """The rows whose `key` points at this one."""
    return key.model._base_manager.filter(**{key.name: row})

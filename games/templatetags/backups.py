"""Telling a host that the database is damaged, or is not being backed up."""

from django import template

from games.models import League
from games.services.backups import health

register = template.Library()


@register.inclusion_tag("common/partials/backup_warning.html")
def backup_trouble(league: League) -> dict[str, health.Trouble | None]:
    """It reads no table, so it can be shown where the page itself could not be."""
    return {"trouble": health.damage() or health.missed_backup(since=league.created)}

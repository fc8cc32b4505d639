"""Telling a host that the database is damaged, or is not being backed up."""

from django import template

from games.models import League
from games.services.backups import trouble

register = template.Library()


@register.inclusion_tag("pieces/backup_trouble.html")
def backup_trouble(league: League) -> dict[str, trouble.Trouble | None]:
    """It reads no table, so it can be shown where the page itself could not be."""
    return {"trouble": trouble.damage() or trouble.missed_backup(since=league.created)}

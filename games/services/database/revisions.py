"""The only code that changes a revision or an edition.

A revision counts the writes to a league or a game, which is how open pages hear of them. An edition
names one state of a league's standings, and is the key of the results cache.
"""

from django.db import connection
from django.db.models import F, QuerySet, TextField, Value
from django.db.models.functions import Concat, Left
from django.utils import timezone

from games.models import League, Session
from games.models.base import ID_LENGTH, new_id
from games.queries.league.changed_games import SEASONS, STEPS_KEPT
from games.services.database.require_transaction import require_lock, require_transaction


def advance_league(league: League) -> bool:
    """Raise its revision, which locks its row. False if the league is hidden or gone."""
    require_transaction()
    # Plain SQL, since every save runs it.
    update = "UPDATE games_league SET revision = revision + 1 WHERE id = %s AND NOT hidden"
    with connection.cursor() as cursor:
        cursor.execute(update, [league.pk])
        return bool(cursor.rowcount)


def advance_session(session: Session) -> None:
    """Raise the revision of a game that is about to be saved."""
    require_lock(session.league_id)
    session.revision += 1
    session.changed = timezone.now()


def refresh_pages(sessions: QuerySet[Session]) -> None:
    """Have these games' open pages fetch themselves again, though no event has changed."""
    require_transaction()
    sessions.update(revision=F("revision") + 1)


def game_changed(session: Session) -> None:
    """Invalidate this one game's results in every process's cache."""
    _next_edition(session.league_id, session.pk)


def seasons_changed(league: League) -> None:
    """Invalidate the league's seasons in every process's cache."""
    _next_edition(league.pk, SEASONS)


def standings_changed(league: League) -> None:
    """Invalidate all of the league's results in every process's cache."""
    require_lock(league.pk)
    League.with_hidden.filter(pk=league.pk).update(edition=new_id())


def renew_editions(database: str) -> None:
    """For a backup about to be restored: its revisions repeat, so no cache may trust them."""
    League.objects.using(database).update(edition=new_id())


def _next_edition(league_id: str, subject: str) -> None:
    """Add a step to the trail that `queries/league/changed_games.py` reads."""
    require_lock(league_id)
    edition = new_id()
    step = Value(f"{edition}:{subject}:"), F("edition"), Value(" ")
    trail = Concat(*step, F("trail"), output_field=TextField())
    League.with_hidden.filter(pk=league_id).update(
        edition=edition, trail=Left(trail, STEPS_KEPT * 3 * (ID_LENGTH + 1))
    )

"""Storing the games from a file, all or none, and taking them out again."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Max
from django.utils import timezone

from games.engine import Record
from games.models import League, Session
from games.models.batches import GAMES_AT_ONCE, batches
from games.models.imports import Import, ImportedGame, Upload
from games.services.errors import NotFound
from games.services.people import drop_unused
from games.services.results import standings_changed
from games.services.sessions import start_session
from games.services.writing import Stamp, atomically, writing

Progress = Callable[[int, int], None]
UPLOADS_KEPT, UPLOADS_LAST = 5, timedelta(days=1)


class Incoming(NamedTuple):
    record: Record
    fingerprint: str


def keep_upload(league: League, name: str, content: bytes) -> Upload:
    with atomically():
        Upload.objects.filter(created__lt=timezone.now() - UPLOADS_LAST).delete()
        newest_first = league.uploads.order_by("-created").values_list("pk", flat=True)
        Upload.objects.filter(pk__in=list(newest_first)[UPLOADS_KEPT - 1 :]).delete()
        return league.uploads.create(name=name, content=content)


def drop_upload(upload: Upload) -> None:
    with atomically():
        upload.delete()


def store_import(
    league: League, games: Sequence[Incoming], stamp: Stamp, progress: Progress
) -> Import:
    with writing(league):
        newest = league.players.aggregate(newest=Max("pk", default=0))["newest"]
        source = league.imports.create(players_before=newest)
        rows = []
        for done, (record, fingerprint) in enumerate(games, start=1):
            session = start_session(league, record, replace(stamp, key=""))
            rows.append(ImportedGame(source=source, session_id=session.pk, fingerprint=fingerprint))
            progress(done, len(games))
        ImportedGame.objects.bulk_create(rows)
    return source


def undo_import(league: League, import_id: int) -> int:
    """Delete an import's games, and any player whom only they brought. Returns how many games."""
    with writing(league):
        source = league.imports.filter(pk=import_id).first()
        if source is None:
            raise NotFound("This league has no such import. It may have been undone already.")
        games = list(league.sessions.filter(imported__source=source).values_list("pk", flat=True))
        brought = league.players.filter(
            pk__gt=source.players_before, seats__session__imported__source=source
        )
        newcomers = set(brought.values_list("pk", flat=True))
        for some in batches(games, GAMES_AT_ONCE):
            Session.objects.filter(pk__in=some).delete()
        source.delete()
        drop_unused(newcomers)
        standings_changed(league)
    return len(games)

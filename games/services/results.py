"""What is derived from a session's sheet and kept, so that pages need not replay it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.utils import timezone

from games.engine.standings import earnings
from games.models import League, Session, load_logs
from games.models.base import new_id
from games.models.batches import GAMES_AT_ONCE, batches
from games.models.editions import SEASONS, next_edition
from games.models.finished import FIGURES
from games.models.seasons import Result
from games.services.writing import writing


def store_session(session: Session) -> None:
    """Save a session after any change to it. Call it inside `writing`."""
    had_results = session.finished is not None and session.revision > 0
    _follow_columns(session)
    # However a bot came by its seat: its name can be typed at a real table, or be in a file.
    session.with_bots |= any(seat.player.bot for seat in session.log.seats.values())
    session.revision += 1
    session.changed = timezone.now()
    session.finished = (session.finished or session.changed) if session.sheet().finished else None
    session.save(force_update=True)
    if had_results:
        Result.objects.filter(seat__session=session).delete()
    if had_results or session.finished:
        Result.objects.bulk_create(results_of(session))
        game_changed(session)


def game_changed(session: Session) -> None:
    """Have every process read this one game's results again. Call it inside `writing`."""
    League.with_hidden.filter(pk=session.league_id).update(**next_edition(session.pk))


def standings_changed(league: League) -> None:
    """Have every process read the league's whole ledger again. Call it inside `writing`."""
    League.with_hidden.filter(pk=league.pk).update(edition=new_id())


@contextmanager
def changing_standings(league: League) -> Iterator[None]:
    """`writing`, for a change that bears on the standings without going through a session."""
    with writing(league):
        yield
        standings_changed(league)


@contextmanager
def changing_seasons(league: League) -> Iterator[None]:
    """`writing`, for a change to seasons that leaves every game and player as it is."""
    with writing(league):
        yield
        League.with_hidden.filter(pk=league.pk).update(**next_edition(SEASONS))


def rebuild_results(league: League) -> None:
    """Throw a league's stored results away, and derive them again from what happened."""
    with changing_standings(league):
        Result.objects.filter(seat__session__league=league).delete()
        ids = list(league.sessions.values_list("pk", flat=True))
        for some in batches(ids, GAMES_AT_ONCE):
            sessions = list(league.sessions.filter(pk__in=some))
            load_logs(sessions)
            Result.objects.bulk_create(row for session in sessions for row in results_of(session))


def _follow_columns(session: Session) -> None:
    """The log is remembered for the next request, so it must say what the row now says."""
    record = session.record()
    if (record.started, record.rated) != (session.started, session.rated):
        record = replace(record, started=session.started, rated=session.rated)
        session.log = replace(session.log, record=record)


def results_of(session: Session) -> list[Result]:
    return [
        Result(
            seat=session.log.seats[line.player],
            place=line.place,
            **{figure: getattr(line, figure) for figure in FIGURES},
        )
        for line in earnings(session.sheet())
    ]

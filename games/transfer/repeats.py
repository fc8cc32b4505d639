"""Telling which of a file's games a league already has.

Two games are the same if their night, their players and every score agree. A file with such
a game twice has two games, so they are counted, never just looked up.
"""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, date

from games import engine
from games.engine.history import night_of
from games.engine.names import fold_name
from games.models import League, load_logs
from games.models.batches import GAMES_AT_ONCE, batches
from games.models.imports import ImportedGame
from games.services.imports import Incoming
from games.transfer.exports import movements


def fingerprint(when: date | None, lines: Iterable[Mapping[str, int]]) -> str:
    scores: defaultdict[str, list[int]] = defaultdict(list)
    for line in lines:
        for name, points in line.items():
            scores[name].append(points)
    columns = sorted((fold_name(name), points) for name, points in scores.items())
    return hashlib.sha256(json.dumps([str(when), columns]).encode()).hexdigest()


def record_lines(record: engine.Record) -> list[Mapping[str, int]]:
    """The lines that the game has when it is exported as a score sheet."""
    return [line.points for line in movements(engine.replay(record), record.rules, explain=False)]


def record_fingerprint(record: engine.Record) -> str:
    """A record says when it started to the second, and may have no scores yet."""
    moment = record.started.astimezone(UTC) if record.started else None
    return fingerprint(moment, [dict.fromkeys(record.players, 0), *record_lines(record)])


def not_yet_in(league: League, files: Sequence[Sequence[Incoming]]) -> list[Incoming]:
    """The games that are new: neither imported before, nor played here and exported."""
    imported = dict(
        ImportedGame.objects.filter(session__league=league).values_list("session", "fingerprint")
    )
    have = Counter(imported.values())
    unknown = [game for games in files for game in games if game.fingerprint not in have]
    for session_id, fingerprints in _games_on_the_nights(league, unknown):
        have.update(fingerprints - {imported.get(session_id, "")})
    fresh = []
    for games in files:
        seen: Counter[str] = Counter()
        for game in games:
            seen[game.fingerprint] += 1
            if seen[game.fingerprint] > have[game.fingerprint]:
                have[game.fingerprint] += 1
                fresh.append(game)
    return fresh


def _games_on_the_nights(league: League, games: list[Incoming]) -> Iterator[tuple[str, set[str]]]:
    """The league's games as they stand now, each with its fingerprints as sheet and as record."""
    zone = league.zone
    nights = {night_of(game.record.started, zone) for game in games if game.record.started}
    starts = league.sessions.values_list("pk", "started") if nights else []
    ids = [id for id, started in starts if night_of(started, zone) in nights]
    for some in batches(ids, GAMES_AT_ONCE):
        sessions = list(league.sessions.filter(pk__in=some))
        for session, log in zip(sessions, load_logs(sessions), strict=True):
            as_sheet = fingerprint(night_of(session.started, zone), record_lines(log.record))
            yield session.pk, {as_sheet, record_fingerprint(log.record)}

"""A season's tables as the first release showed them, for the closed seasons that it left unstored.

A migration and the reader of old archives rely on it, so it is never edited and shares no code.
Its ratings compare a player with only four neighbours on each side.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta
from fractions import Fraction
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo


class _Game(NamedTuple):
    preset: str
    night: date
    lines: list[dict[str, Any]]


def closed_rows(season: Any, results: Any) -> Iterator[dict[str, Any]]:
    """The columns of each `ClosedRow`. `results` is the manager of `Result`, old or new."""
    last = min(season.last, season.closed)
    history = [game for game in _history(season.league, results) if game.night <= last]
    for preset in ("", "temperature", "golf", "least-count", "yaniv", "classic-golf", "points"):
        games = [game for game in history if preset in ("", game.preset)]
        latest = max([season.first, *(game.night for game in games[-1:])])
        earlier = _table(season, [game for game in games if game.night < latest])
        was = {row["player_id"]: row["place"] for row in earlier}
        for row in _table(season, games):
            before, now = was.get(row["player_id"]), row["place"]
            yield row | {"game": preset, "climbed": before - now if before and now else None}


def _history(league: Any, results: Any) -> list[_Game]:
    counted = league.sessions.filter(rated=True, with_bots=False, discarded=False)
    lines = defaultdict(list)
    for line in (
        results.filter(seat__session__in=counted)
        .order_by("pk")
        .values("seat__session", "seat__player", "place", "hands", "hands_won", "false_calls")
    ):
        lines[line["seat__session"]].append(line)
    # By when they started, and then by their first seat, which is the order of entering.
    order = counted.order_by("started", "seats").values_list("pk", "preset", "started")
    return [
        _Game(preset, _night(started, league.timezone), lines[id])
        for id, preset, started in dict.fromkeys(order)
        if id in lines
    ]


def _night(started: datetime, zone: str) -> date:
    local = started.astimezone(ZoneInfo(zone))
    return local.date() - timedelta(days=local.time() < time(5))


def _table(season: Any, games: Sequence[_Game]) -> list[dict[str, Any]]:
    points: defaultdict[int, Fraction] = defaultdict(Fraction)
    careers: defaultdict[int, list[dict[str, Any]]] = defaultdict(list)
    for adjustment in season.adjustments.all():
        points[adjustment.player_id] += Fraction(adjustment.points)
    for game in games:
        places = [line["place"] for line in game.lines]
        for line in game.lines if game.night >= season.first else ():
            halves = sum((place > line["place"]) + (place >= line["place"]) for place in places) - 1
            points[line["seat__player"]] += Fraction(5 * halves, len(places) - 1)
            careers[line["seat__player"]].append(line)
    rated = _ratings(games)
    rows = [_row(season, id, careers[id], points[id], rated.get(id, 0.0)) for id in points]
    names = dict(season.league.players.values_list("pk", "folded"))
    rows.sort(key=lambda r: (r["needs"] > 0, -r["score"], -r["wins"], names[r["player_id"]]))
    shared: dict[tuple[Fraction, int], int] = {}
    for position, row in enumerate(rows, start=1):
        standing = (row["score"], row["wins"])
        row["place"] = None if row["needs"] else shared.setdefault(standing, position)
        row["score"], row["points"] = str(row["score"]), str(row["points"])
    return rows


def _row(
    season: Any, player: int, career: list[dict[str, Any]], points: Fraction, rating: float
) -> dict[str, Any]:
    average, places = (points + 25) / (len(career) + 5), [line["place"] for line in career]
    return {
        "player_id": player,
        "score": {"average": average, "total": points, "rating": Fraction(rating)}[season.score],
        "points": points,
        "games": len(career),
        "wins": places.count(1),
        **{key: sum(line[key] for line in career) for key in ("hands", "hands_won", "false_calls")},
        "rating": rating,
        "needs": max(0, max(1, season.minimum_games) - len(career)),
        "form": places[-5:],
    }


def _ratings(games: Sequence[_Game]) -> dict[int, float]:
    from openskill.models import BradleyTerryPart

    model, skills = BradleyTerryPart(window_size=4), dict[int, tuple[float, float]]()
    for game in games:
        players = [line["seat__player"] for line in game.lines]
        teams = [[model.rating(*skills.get(player, (25.0, 25.0 / 3.0)))] for player in players]
        rated = model.rate(teams, ranks=[line["place"] for line in game.lines])
        skills |= {id: (new.mu, new.sigma) for id, (new,) in zip(players, rated, strict=True)}
    return {player: mu - 3 * sigma for player, (mu, sigma) in skills.items()}

"""A league's results, read into the engine's history and remembered until they change."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from fractions import Fraction
from functools import lru_cache
from typing import Any

from django.db.models import Q

from games.engine import PRESETS
from games.engine.history import Played, night_of
from games.engine.seasons import Standing, Terms, games_within, standings
from games.engine.standings import Earned, league_points
from games.models.leagues import League, Player
from games.models.seasons import Result, Season, in_playing_order

# The stored columns that follow an `Earned`'s points, in its order.
FIGURES = ("hands", "hands_won", "false_calls", "total", "scored", "comeback", "calls")
COUNTS = Q(rated=True, with_bots=False)


class Ledger:
    """One edition of a league's results. Requests share it, so nothing in it may be changed.

    `finished` has every finished game that is not discarded, and `history` those that count.
    `players` has everyone named in them or in an adjustment. A `game` is a preset, or blank for
    all games together; no season means all time.
    """

    def __init__(self, league: League, edition: str) -> None:
        self.edition = edition
        self.players: dict[str, Player] = {}
        games = list(self._read_games(league))
        self.finished = [played for played, _ in games]
        self.history = [played for played, counts in games if counts]
        presets = {played.game for played in self.history}
        self.presets = [preset for preset in PRESETS if preset in presets]
        self.seasons = list(league.seasons.prefetch_related("adjustments__player"))
        for season in self.seasons:
            self.players |= {row.player.name: row.player for row in season.adjustments.all()}
        self._tables: dict[tuple[Season | None, str], list[Standing]] = {}

    def history_of(self, game: str) -> list[Played]:
        return [played for played in self.history if game in ("", played.game)]

    def games(self, season: Season | None = None, game: str = "") -> list[Played]:
        return games_within(self.history_of(game), season.terms() if season else Terms())

    def table(self, season: Season | None = None, game: str = "") -> list[Standing]:
        if (season, game) not in self._tables:
            terms = season.terms() if season else Terms()
            self._tables[season, game] = standings(self.history_of(game), terms)
        return self._tables[season, game]

    def champions(self, season: Season) -> list[Player]:
        """Whoever tops a closed season's table of all games."""
        table = self.table(season) if season.closed else []
        return [self.players[line.row.player] for line in table if line.row.place == 1]

    def season_named(self, text: str) -> Season | None:
        """The season with this id, or else with this name."""
        by_id = (season for season in self.seasons if str(season.pk) == text)
        by_name = (season for season in self.seasons if season.name == text)
        return next(by_id, None) or next(by_name, None)

    def season_on(self, night: date) -> Season | None:
        """The season to show first: the one under way, or one over with no game played since."""
        begun = [season for season in self.seasons if season.first <= night]
        running = [season for season in begun if not season.closed and night <= season.last]
        latest = self.history[-1].night if self.history else date.min
        return next(iter(running or [season for season in begun if latest <= season.ends]), None)

    def _read_games(self, league: League) -> Iterator[tuple[Played, bool]]:
        # Names come with the results, so that a merge between two queries cannot lose one.
        results = Result.objects.filter(seat__session__league=league).order_by("pk")
        lines: defaultdict[str, list[Sequence[Any]]] = defaultdict(list)
        for session, id, colour, *line in results.values_list(
            *("seat__session", "seat__player", "seat__player__colour", "seat__player__name"),
            *("place", *FIGURES),
        ):
            lines[session].append(line)
            if (name := line[0]) not in self.players:
                self.players[name] = Player(id, league=league, name=name, colour=colour)
        sessions = in_playing_order(league.sessions.filter(discarded=False)).annotate(counts=COUNTS)
        for session, preset, rules, started, counts in sessions.values_list(
            "pk", "preset", "rules", "started", "counts"
        ):
            if session in lines:
                night = night_of(started, league.zone)
                yield Played(session, preset, rules["unit"], night, _earned(lines[session])), counts


def ledger_of(league: League) -> Ledger:
    """The league's ledger as it is now, however old the instance."""
    editions = League.objects.filter(pk=league.pk).values_list("edition", "timezone")
    return _read_ledger(league.pk, *next(iter(editions), ("", league.timezone)))


@lru_cache(maxsize=12)
def _read_ledger(league_id: str, edition: str, timezone: str) -> Ledger:
    return Ledger(League(league_id, timezone=timezone), edition)


def _earned(lines: list[Sequence[Any]]) -> tuple[Earned, ...]:
    points = _points_by_place(tuple(sorted(place for _, place, *_ in lines)))
    return tuple(Earned(name, place, points[place], *figures) for name, place, *figures in lines)


# Thousands of games end in a few dozen ways.
@lru_cache(maxsize=1024)
def _points_by_place(places: tuple[int, ...]) -> dict[int, Fraction]:
    return {place: league_points(place, places) for place in places}

"""A league's results, read into the engine's history and remembered until they change."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from fractions import Fraction
from functools import lru_cache
from typing import Any

from django.db.models import Prefetch, Q

from games.engine import PRESETS
from games.engine.history import Played, latest_night, night_of
from games.engine.season_updates import ALL_GAMES, Tables, Update
from games.engine.seasons import Standing, Terms, games_within, standings
from games.engine.standings import Earned, league_points
from games.models.closings import ClosedRow, Closing
from games.models.leagues import League, Player
from games.models.seasons import Result, Season, in_playing_order

# The stored columns that follow an `Earned`'s points, in its order.
FIGURES = ("hands", "hands_won", "false_calls", "total", "scored", "comeback", "calls")
COUNTS = Q(rated=True, with_bots=False)


class Ledger:
    """One edition of a league's results. Requests share it, so nothing in it may be changed.

    `finished` has every finished game that is not discarded, and `history` those that count.
    `players` has everyone named in them, in an adjustment or in a closed season's stored tables.
    A `game` is a preset, or blank for all games together; no season means all time.
    """

    def __init__(self, league: League, edition: str) -> None:
        self.edition, self._league = edition, league
        self.players: dict[str, Player] = {}
        games = list(self._read_games(league))
        self.finished = [played for played, _ in games]
        self.history = [played for played, counts in games if counts]
        self._closed = dict(self._read_closings(league))
        presets = {played.game for played in self.history}
        for tables in self._closed.values():
            presets |= {game for game in tables.by_game if any(r.games for r in tables.rows(game))}
        self.presets = [preset for preset in PRESETS if preset in presets]
        self.seasons = list(league.seasons.prefetch_related("adjustments__player"))
        for season in self.seasons:
            self.players |= {row.player.name: row.player for row in season.adjustments.all()}
        self._tables: dict[tuple[Season | None, str, date], list[Standing]] = {}
        self._updates: dict[Season, Update] = {}

    def history_of(self, game: str) -> list[Played]:
        return [played for played in self.history if game in ("", played.game)]

    def terms(self, season: Season | None) -> Terms:
        """Those of the tables that are shown: for a closed season, of the stored ones."""
        if season and season.pk in self._closed:
            return self._closed[season.pk].terms
        return season.terms() if season else Terms()

    def games(self, season: Season | None = None, game: str = "") -> list[Played]:
        return games_within(self.history_of(game), self.terms(season))

    def table(self, season: Season | None = None, game: str = "") -> Sequence[Standing]:
        if season and season.pk in self._closed:
            return self._closed[season.pk].by_game.get(game, [])
        night = latest_night(self.history, self._league.tonight) or date.min
        key = season, game, night
        if key not in self._tables:
            self._tables[key] = standings(self.history_of(game), self.terms(season), night)
        return self._tables[key]

    def tables_now(self, season: Season) -> Tables:
        """Every table of a season as its games make it now, whatever is stored."""
        terms, games = season.terms(), (ALL_GAMES, *PRESETS)
        return Tables(terms, {game: standings(self.history_of(game), terms) for game in games})

    def update_to(self, season: Season) -> Update | None:
        """How a closed season's tables would now differ, if they would.

        This works them all out again, once for each edition, so only the host's pages ask.
        """
        if season.pk not in self._closed or season not in self.seasons:
            return None
        if season not in self._updates:
            own = self.seasons[self.seasons.index(season)]
            self._updates[own] = Update(self._closed[own.pk], self.tables_now(own))
        return self._updates[season] or None

    def champions(self, season: Season) -> list[Player]:
        """Whoever tops a closed season's table of all games."""
        names = self._closed[season.pk].champions if season.pk in self._closed else []
        return [self.players[name] for name in names]

    def season_named(self, text: str) -> Season | None:
        """The season with this id, or else with this name."""
        by_id = (season for season in self.seasons if str(season.pk) == text)
        by_name = (season for season in self.seasons if season.name == text)
        return next(by_id, None) or next(by_name, None)

    def season_on(self, night: date) -> Season | None:
        """The season to show first: the one under way, or one over with no game played since."""
        begun = [season for season in self.seasons if season.first <= night]
        running = [season for season in begun if not season.closed and night <= season.last]
        latest = latest_night(self.history, night) or date.min
        return next(iter(running or [season for season in begun if latest <= season.ends]), None)

    def _read_closings(self, league: League) -> Iterator[tuple[int, Tables]]:
        rows = Prefetch("rows", ClosedRow.objects.select_related("player"))
        for closing in Closing.objects.filter(season__league=league).prefetch_related(rows):
            self.players |= {row.player.name: row.player for row in closing.rows.all()}
            yield closing.season_id, closing.tables()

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

"""A league's pages at 200, 2,000 and 20,000 games of 25 hands, and the memory that they take.

Each league has 30 players and ten seasons (see `large_leagues.py`). Pages are fetched through
Django's test client on a file database; each figure is a median, and the sizes take turns.

- A page is timed as usually met, with the results unchanged since someone last looked, and on the
  first look after a game finishes, when nobody has looked at any page since. That game is then
  reopened, so the league keeps its size. A page's growth is the larger of its two steps.
- A restart is a new process, in which the page is the first to be asked for.
- Memory is this process's peak, after all of that and after the pages of ten more leagues with as
  many results as the largest.
"""

import resource
import statistics
import sys
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from multiprocessing import get_context

import django

from tests.benchmarks.bare_view import bare_view_ms, fresh_install, median_ms, new_client
from tests.benchmarks.report import Figure

SIZES = (200, 2000, 20_000)
USUAL_TARGETS = {200: 30, 2000: 45}
FIRST_LOOK_TARGETS = {2000: 300}
MOST_GROWTH, MOST_MB, LONGEST_LOCK_MS = 12, 400, 1000
ROUNDS, LOOKS_A_ROUND, RESTARTS, MORE_LEAGUES = 9, 5, 3, 10
STANDINGS = ("standings, all time", "standings, a season", "standings, one game", "the API call")


class Visitor:
    """A league's host, with the address of each page."""

    def __init__(self, league):
        from games.models import Role

        link = league.links.get(role=Role.HOST)
        self.league, self.link = league, link.get_absolute_url()
        self.client = new_client(Authorization=f"Bearer {link.key}")
        self.client.get(self.link)
        home, keenest = league.get_absolute_url(), league.players.earliest("pk")
        self.pages = {
            "Tonight": home,
            "standings, all time": f"{home}/standings?season=all",
            "standings, a season": f"{home}/standings",
            "standings, one game": f"{home}/standings?season=all&game=temperature",
            "the API call": f"/api/v1{home}/standings",
            "players": f"{home}/players",
            "the keenest player's page": keenest.get_absolute_url(),
            "records": f"{home}/records",
            "games": f"{home}/games",
            "the keenest player's wins": f"{home}/games?player={keenest.pk}&only=win",
            "other games": f"{home}/games/uncounted",
            "Host": f"{home}/host",
            "TV": f"{home}/tv",
            "exports": f"{home}/export",
            "the standings as CSV": f"{home}/export/standings",
            "the start page": f"{home}/new",
            "the first page": "/",
        }
        for name, season in zip(("an open", "a closed"), league.seasons.all(), strict=False):
            self.pages[f"{name} season's page"] = f"{home}/seasons/{season.pk}"

    def look(self, page, times=1):
        def fetch():
            assert self.client.get(self.pages[page]).status_code == 200, page

        return median_ms(fetch, times)


def run():
    with fresh_install():
        from tests.benchmarks.large_leagues import old_league

        visitors = {games: Visitor(old_league(games)) for games in SIZES}
        assert [one.league.sessions.count() for one in visitors.values()] == [*SIZES]
        usual, first, bare = time_pages(visitors)
        return [
            *growth(usual, "as usually met"),
            *growth(first, "first look"),
            *against_bare(usual, bare, "as usually met", USUAL_TARGETS),
            *against_bare(first, bare, "first look", FIRST_LOOK_TARGETS),
            *(figure for games in SIZES for figure in from_cold(games, visitors[games], bare)),
            Figure("a bare view", bare, "ms"),
            *memory(visitors[SIZES[-1]].league),
        ]


def time_pages(visitors):
    """Each page's medians by size, as usually met and on a first look; and a bare view's."""
    from games.services.database.league_writes import HOST
    from games.services.game.add_events import record_event
    from games.services.game.apply_corrections import undo_event
    from tests.benchmarks.large_leagues import game_under_way

    playing = {games: game_under_way(visitor.league) for games, visitor in visitors.items()}
    usual, first, bare = defaultdict(list), defaultdict(list), []
    for _ in range(ROUNDS):
        for page in visitors[SIZES[0]].pages:
            bare.append(bare_view_ms(20))
            for games, visitor in visitors.items():
                visitor.look(page)
                ended = record_event(playing[games], {"type": "end"}, HOST)
                assert ended.finished
                first[page, games].append(visitor.look(page))
                usual[page, games].append(visitor.look(page, LOOKS_A_ROUND))
                undo_event(ended, ended.log.versions[-1].id, HOST)
    return medians(usual), medians(first), statistics.median(bare)


def medians(timings):
    pages = defaultdict(dict)
    for (page, games), taken in timings.items():
        pages[page][games] = statistics.median(taken)
    return pages


def growth(pages, when):
    for page, by_size in pages.items():
        most = max(larger / smaller for smaller, larger in pairwise(by_size.values()))
        taken = ", ".join(f"{ms:.0f}" for ms in by_size.values())
        yield Figure(f"{page}, {when} ({taken} ms)", most, "x growth", at_most=MOST_GROWTH)


def against_bare(pages, bare, when, targets):
    for games in SIZES:
        for page in STANDINGS:
            name, most = f"{page}, {when}, {games:,} games", targets.get(games)
            yield Figure(name, pages[page][games] / bare, "x bare", at_most=most)


def from_cold(games, visitor, bare):
    """What cannot go on from earlier work."""
    from tests.benchmarks.large_leagues import correct_a_hand

    page, league = STANDINGS[0], visitor.league
    restart, host = (after_a_restart(league.pk, one) for one in (page, "Host"))
    yield Figure(
        f"standings after a restart, {games:,} games ({restart:.0f} ms)", restart / bare, "x bare"
    )
    yield Figure(f"Host after a restart, {games:,} games", host, "ms")
    visitor.look(page)
    correct_a_hand(league.sessions.filter(rated=True).earliest("started"), 1000)
    yield Figure(
        f"standings after the oldest game changes, {games:,} games", visitor.look(page), "ms"
    )
    name = f"the lock is held to close a season, {games:,} games"
    yield Figure(name, lock_held_to_close(league), "ms", at_most=LONGEST_LOCK_MS)


def after_a_restart(league_id, page):
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as new:
        return statistics.median(new.map(first_request, [league_id] * RESTARTS, [page] * RESTARTS))


def first_request(league_id, page):
    django.setup()
    from games.models import League

    return Visitor(League.objects.get(pk=league_id)).look(page)


def lock_held_to_close(league):
    """From the first write to the commit, in a process that remembers nothing of the league."""
    from django.db import connection

    from games.queries.league.results import clear_results_cache
    from games.services.league.seasons import close_season

    writes = []

    def note(execute, sql, *rest):
        if not sql.startswith("SELECT"):
            writes.append(time.perf_counter())
        return execute(sql, *rest)

    clear_results_cache()
    with connection.execute_wrapper(note):
        close_season(league.seasons.get(closed=None))
    return 1000 * (time.perf_counter() - writes[0])


def memory(largest):
    from tests.benchmarks.large_leagues import copy_of_results

    yield Figure("peak memory, after all of these editions", peak_mb(), "MB", at_most=MOST_MB)
    for number in range(1, MORE_LEAGUES + 1):
        visitor = Visitor(copy_of_results(largest, number))
        for page in visitor.pages:
            visitor.look(page)
    name = f"and after {MORE_LEAGUES} more leagues of {SIZES[-1]:,} games"
    yield Figure(name, peak_mb(), "MB", at_most=MOST_MB)


def peak_mb():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1024**2 if sys.platform == "darwin" else 1024)

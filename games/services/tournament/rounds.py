"""Seating a round, changing the draft, and publishing it."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import asdict
from functools import cache, lru_cache, partial

from django.utils import timezone

from games.engine import Record, limits
from games.engine.limits import MIN_PLAYERS
from games.engine.names.cleaning import join_names
from games.engine.tournament.seating import BadSeating, count_repeats, seat_by_standings, seat_mixed
from games.engine.tournament.seating.repeat_meetings import same_tables
from games.models import Session
from games.models.tournament import Chair, Entrant, Round, Table, Tournament
from games.queries.tournament.state import TournamentState
from games.services.database.bulk_insert import insert_rows
from games.services.database.revisions import refresh_pages, standings_changed
from games.services.errors import Conflict
from games.services.game.store_whole_games import NewGame, build_session, store_games
from games.services.limits import require_one_more, require_room
from games.services.tournament.setup import changing, new_seed, planning

# A small tournament often gets the same tables again, and is quick to seat many times.
_SEATS_TRIED = 160
_Rounds = Sequence[Sequence[Sequence[str]]]


def seat_round(tournament: Tournament, number: int, drawn: Collection[int] | None = None) -> Round:
    """Draft round `number`. If another host has just done so, theirs is the round.

    `drawn` has the ids of the entrants who won a cut of the cards for the final.
    """
    with planning(tournament, _seat_in_advance) as (state, _):
        if 0 < number <= len(state.rounds):
            return state.rounds[number - 1]
        round_ = state.upcoming
        if round_ is None or round_.number != number:
            raise Conflict("That is not the next round of the plan.")
        if not state.between_rounds:
            waiting = next(earlier for earlier in state.rounds if not earlier.finished)
            raise Conflict(f"{waiting} has not finished. Every table needs its result first.")
        if round_.final and drawn is not None:
            _record_draw(state, drawn)
        return _draft(state, round_)


def swap_chairs(tournament: Tournament, round_id: int, moves: Sequence[tuple[int, int]]) -> None:
    """Exchange two entrants, each given with the number of the table where the host saw them."""
    if len(moves) != 2 or moves[0][1] == moves[1][1]:
        raise BadSeating("To swap, choose two players at different tables.")
    with changing(tournament) as state:
        round_ = current_round(state, round_id)
        if round_.published:
            raise Conflict(f"{round_} has been published. Reseat it to change its tables.")
        chairs = {c.entrant_id: c for table in round_.tables.all() for c in table.chairs.all()}
        found = [chairs[entrant] for entrant, _ in moves if entrant in chairs]
        now, seen = [chair.table.number for chair in found], [table for _, table in moves]
        if now == seen[::-1]:
            return  # A double tap.
        if now != seen:
            raise Conflict("Those two have been moved since. Look at the tables again.")
        one, other = found
        one.entrant, other.entrant = other.entrant, one.entrant
        Chair.objects.bulk_update(found, ["entrant"])


def publish_round(tournament: Tournament, round_id: int) -> Round:
    """Start an ordinary game at every table, and with that the round's clock."""
    with planning(tournament, lambda state: _games(state, round_id)) as (state, games):
        round_ = current_round(state, round_id)
        if round_.published:
            return round_
        require_room(tournament.league, games=len(games))
        store_games(games)
        tables = list(round_.tables.all())
        for table, game in zip(tables, games, strict=True):
            table.session = game.session
        Table.objects.bulk_update(tables, ["session"])
        round_.published = timezone.now()
        round_.save(update_fields=["published"])
        Chair.objects.filter(table__round=round_).delete()
        _tell_tables(tournament)
        return round_


def unseat_round(tournament: Tournament, round_id: int) -> Round:
    """Take back a round that has not started, or that came to nothing."""
    with changing(tournament) as state:
        return _unseat(state, current_round(state, round_id))


def reseat_round(tournament: Tournament, round_id: int) -> Round | None:
    """A new draft in place of a round that has not started; none, if the host must act first."""
    with planning(tournament, partial(_seat_in_advance, instead_of=round_id)) as (before, _):
        old = _by_name(current_round(before, round_id))
        _unseat(before, current_round(before, round_id))
        state = TournamentState(tournament.league.tournaments.get(pk=tournament.pk), before)
        round_ = state.upcoming
        if not round_ or not state.between_rounds or (round_.final and state.cut.tied):
            return None
        return _draft(state, round_, unlike=old)


def current_round(state: TournamentState, round_id: int) -> Round:
    if state.current is None or state.current.pk != round_id:
        raise Conflict("The night has moved on since that page was shown. Look at it again.")
    return state.current


def _unseat(state: TournamentState, round_: Round) -> Round:
    if round_.started and not round_.came_to_nothing:
        raise Conflict(f"{round_} has started, so its tables stay as they are.")
    if round_.number == 1 and state.plan == state.plan_for(len(round_.table_of)):
        # Seated too early, perhaps. The plan was automatic, so it follows the head count again.
        state.tournament.plan = None
        state.tournament.save(update_fields=["plan"])
    if not round_.published:
        round_.delete()
        return round_
    # Discarded, not deleted: a phone may hold a hand for one of these games.
    games = Session.objects.kept().filter(tournament_table__round=round_)
    if games.exclude(finished=None).exists():
        standings_changed(state.tournament.league)
    games.update(discarded=True, changed=timezone.now())
    round_.scrapped = True
    round_.save(update_fields=["scrapped"])
    _tell_tables(state.tournament)
    return round_


def _games(state: TournamentState, round_id: int) -> list[NewGame]:
    """One for each table of a draft."""
    round_, tournament = current_round(state, round_id), state.tournament
    if round_.published:
        return []
    if round_.final:
        _require_settled_cut(state)
    games, rules_for = [], cache(state.rules.for_players)
    for table in round_.tables.all():
        players = {player.name: player for player in table.players}
        record = Record(rules_for(len(players)), tuple(players), rated=tournament.rated)
        games.append(NewGame(build_session(tournament.league, record, players)))
    return games


def _require_settled_cut(state: TournamentState) -> None:
    """A correction under a drafted final must not let the wrong players start it."""
    if state.reopened:
        raise Conflict(f"{state.reopened[0].round} is unfinished again, so the final must wait.")
    if tied := state.cut.tied:
        raise Conflict(f"{join_names(tied)} are now tied. Reseat the final, and cut the cards.")
    if state.order_changed and state.unseated:
        raise Conflict(
            f"The order has changed. Reseat the final, with {join_names(state.unseated)}."
        )


def _draft(state: TournamentState, round_: Round, unlike: Sequence[Sequence[str]] = ()) -> Round:
    if len(state.present) < MIN_PLAYERS:
        raise BadSeating("Check in at least two players first.")
    rounds, what = state.tournament.rounds.all(), "rounds, reseated ones included"
    require_one_more(rounds, limits.MAX_TOURNAMENT_ROUNDS, what, "tournament")
    if not state.tournament.plan:
        state.plan = state.plan_for(len(state.present))
    seating = [_finalists(state)] if round_.final else _seat_afresh(state, unlike)
    state.rules.for_players(len(seating[0]))
    state.tournament.plan = asdict(state.plan)
    state.tournament.save(update_fields=["plan", "seed"])
    round_.basis = state.basis
    round_.save()
    tables = [Table(round=round_, number=number) for number in range(1, len(seating) + 1)]
    Table.objects.bulk_create(tables)
    chairs = (
        (table.pk, state.entrants[name].pk, number)
        for table, names in zip(tables, seating, strict=True)
        for number, name in enumerate(names, start=1)
    )
    insert_rows(Chair, ("table", "entrant", "number"), chairs)
    return round_


def _by_name(round_: Round) -> list[list[str]]:
    return [list(map(str, table)) for table in round_.seating]


def _seat_afresh(state: TournamentState, old: Sequence[Sequence[str]]) -> list[list[str]]:
    """Other tables than the `old`, if there are any with no more repeat meetings."""
    played = [_by_name(heat) for heat in state.heats]
    # The tournament's own seed comes first: it continues the plan that the first round began.
    usual = _seat_heat(state, played, state.tournament.seed)
    if len(usual) == 1 or not same_tables(usual, old):
        return usual
    repeats = count_repeats([*played, usual])
    for _ in range(max(2, _SEATS_TRIED // len(state.present))):
        other = _seat_heat(state, played, seed := new_seed())
        if not same_tables(other, old) and count_repeats([*played, other]) <= repeats:
            state.tournament.seed = seed
            return other
    return usual


def _seat_in_advance(state: TournamentState, instead_of: int | None = None) -> None:
    """Compute the next round's seating before the lock is taken, so that it is cached by then."""
    if state.current and state.current.pk == instead_of:
        state = TournamentState(state.tournament, state)
        state.rounds.pop()
    if state.upcoming and not state.upcoming.final and state.between_rounds:
        with suppress(BadSeating):
            _seat_heat(state, [_by_name(heat) for heat in state.heats], state.tournament.seed)
        state.basis  # noqa: B018 (replays every game)


def _seat_heat(state: TournamentState, played: list[list[list[str]]], seed: int) -> list[list[str]]:
    sizes = state.table_sizes(len(state.present))
    past = tuple(tuple(map(tuple, tables)) for tables in played)
    if played and state.tournament.seating == Tournament.Seating.STANDINGS:
        places = tuple((placing.player, placing.place) for placing in state.contenders)
        return _by_standings(places, sizes, seed, past)
    names = tuple(map(str, state.present))
    return _mixed(names, sizes, seed, past, state.plan.rounds - len(played))


_mixed = lru_cache(maxsize=2)(seat_mixed)


@lru_cache(maxsize=2)
def _by_standings(
    places: Sequence[tuple[str, int]], sizes: Sequence[int], seed: int, past: _Rounds
) -> list[list[str]]:
    return seat_by_standings(dict(places), sizes, seed, past)


def _finalists(state: TournamentState) -> list[str]:
    if state.cut.tied:
        raise _tie_unsettled(state)
    return list(state.cut.through)


def _record_draw(state: TournamentState, winners: Collection[int]) -> None:
    tied = state.tie.tied
    for name, entrant in state.entrants.items():
        entrant.drawn = entrant.pk in winners if name in tied else None
    if sum(bool(entrant.drawn) for entrant in state.entrants.values()) != len(winners):
        raise Conflict("A correction has changed the tie. Look at it again.", field="drawn")
    Entrant.objects.bulk_update(state.entrants.values(), ["drawn"])


def _tie_unsettled(state: TournamentState) -> BadSeating:
    tie = state.tie
    return BadSeating(
        f"{join_names(tie.tied)} are tied. Cut the cards, and choose the {tie.places_left} "
        f"who {'goes' if tie.places_left == 1 else 'go'} through.",
        field="drawn",
    )


def _tell_tables(tournament: Tournament) -> None:
    """Phones still open at earlier tables fetch their page again, and so find their new table."""
    games = Session.objects.filter(tournament_table__round__tournament=tournament)
    refresh_pages(games)

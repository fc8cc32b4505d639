"""Who is at a tournament: entering, checking in, withdrawing and substituting."""

from collections.abc import Iterable

from games import engine
from games.engine.tables import substitution
from games.models import Player, Session
from games.models.night import Night
from games.models.tournaments import Chair, Entrant, Tournament
from games.services.errors import Conflict, NotFound
from games.services.events import record_events
from games.services.leagues import enrol_players
from games.services.results import store_session
from games.services.tournaments.setup import changing
from games.services.writing import HOST, Stamp

Status = Entrant.Status


def enter_players(tournament: Tournament, names: Iterable[str]) -> None:
    """Check in people who are here, at any time. They are seated from the next seating."""
    with changing(tournament) as night:
        _check_in(night, enrol_players(tournament.league, names).values())


def check_in_everyone(tournament: Tournament) -> None:
    with changing(tournament):
        tournament.entrants.filter(status=Status.EXPECTED).update(status=Status.PRESENT)


def mark_entrant(tournament: Tournament, entrant_id: int, status: Status) -> Entrant:
    """Say that someone is here, is not here yet or has withdrawn. Only later seatings change."""
    with changing(tournament) as night:
        return _mark(find_entrant(night, entrant_id), status)


def leave_now(tournament: Tournament, entrant_id: int, stamp: Stamp = HOST) -> Entrant:
    """Withdraw someone, from the game that they are playing too."""
    with changing(tournament) as night:
        entrant = _mark(find_entrant(night, entrant_id), Status.WITHDRAWN)
        if game := game_in_hand(night, entrant):
            record_events(game, [engine.write_event(engine.Leave(str(entrant)))], stamp)
        return entrant


def remove_entrant(tournament: Tournament, entrant_id: int) -> Entrant:
    with changing(tournament) as night:
        entrant = find_entrant(night, entrant_id)
        if night.has_sat(entrant):
            raise Conflict(f"{entrant} has been seated, so can only withdraw.")
        entrant.delete()
        return entrant


def substitute(tournament: Tournament, entrant_id: int, name: str, stamp: Stamp = HOST) -> Entrant:
    """Someone takes an entrant's chair, and enters in their own name. Each keeps what they earn."""
    with changing(tournament) as night:
        leaver = find_entrant(night, entrant_id)
        player = enrol_players(tournament.league, [name])[name]
        known = night.entrants.get(player.name)
        if leaver.status == Status.WITHDRAWN and known and known.present:
            if night.current is None or player in night.current.table_of:
                return known  # A double tap.
        elif player == leaver.player:
            raise Conflict(f"Choose someone other than {leaver}.", field="name")
        if night.current and not night.current.finished and player in night.current.table_of:
            raise Conflict(f"{player} already has a table in this round.", field="name")
        [newcomer] = _check_in(night, [player])
        _mark(leaver, Status.WITHDRAWN)
        Chair.objects.filter(entrant=leaver).update(entrant=newcomer)
        if game := game_in_hand(night, leaver):
            _take_seat(game, leaver.player, player, stamp)
        return newcomer


def find_entrant(night: Night, entrant_id: int) -> Entrant:
    for entrant in night.entrants.values():
        if entrant.pk == entrant_id:
            return entrant
    raise NotFound("That player is not in this tournament.")


def game_in_hand(night: Night, entrant: Entrant) -> Session | None:
    """The unfinished game that they are still in, if there is one."""
    table = night.current and night.current.table_of.get(entrant.player)
    game = table.game if table and table.playing else None
    return game if game and str(entrant) in game.sheet().still_in else None


def _check_in(night: Night, players: Iterable[Player]) -> list[Entrant]:
    return [
        night.tournament.entrants.update_or_create(
            player=player, defaults={"status": Status.PRESENT}
        )[0]
        for player in players
    ]


def _mark(entrant: Entrant, status: Status) -> Entrant:
    entrant.status = status
    entrant.save(update_fields=["status"])
    return entrant


def _take_seat(game: Session, leaver: Player, player: Player, stamp: Stamp) -> None:
    if game.events.exists():
        events = substitution(game.sheet(), leaver.name, player.name)
        record_events(game, [engine.write_event(event) for event in events], stamp)
    else:
        # Nothing has happened at this table, so the game is theirs from its start.
        game.seats.filter(player=leaver).update(player=player)
        game.refresh_from_db()
        store_session(game)

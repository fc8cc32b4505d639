"""Turning the engine's events into rows. The reverse is `games.models.log`."""

from collections.abc import Iterable, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from games import engine
from games.engine.amending import renamed
from games.models import Device, Entry, Event, Hand, Penalty, Seat, Session
from games.models.log import Place, Version
from games.services.leagues import enrol_players
from games.services.writing import validate

Seats = Mapping[str, Seat]


class Draft(NamedTuple):
    """An event about to be stored."""

    place: Place
    event: engine.Event
    replaces: int | None = None
    follows: int | None = None
    cause: str = ""


def seat_joiners(session: Session, drafts: Sequence[Draft]) -> tuple[Seats, list[Draft]]:
    """The seats with any newcomers added, and the drafts in the league's spelling of them."""
    seats = dict(session.log.seats)
    joiners = [draft.event.player for draft in drafts if isinstance(draft.event, engine.Join)]
    newcomers = [name for name in joiners if name not in seats]
    if not newcomers:
        return seats, list(drafts)
    players = enrol_players(session.league, newcomers)
    for player in players.values():
        if player.name not in seats:
            number = max(seat.number for seat in seats.values()) + 1
            seats[player.name] = session.seats.create(player=player, number=number, starter=False)
    spelling = {name: player.name for name, player in players.items()}
    return seats, [draft._replace(event=renamed(draft.event, spelling)) for draft in drafts]


def make_room(session: Session, drafts: Sequence[Draft]) -> list[Draft]:
    """Give whole slots to the drafts that go between stored events, moving later ones along."""
    between = sorted(draft.place for draft in drafts if draft.place[1] % 1)

    def moved(place: Place) -> Place:
        position, slot = place
        return position, ceil(slot) + sum(p == position and s < slot for p, s in between)

    rows = session.events.filter(position__in={position for position, _ in between})
    # The last first, since two live events can never share a place.
    for position, slot in sorted(set(rows.values_list("position", "slot")), reverse=True):
        if (new := moved((position, slot))[1]) != slot:
            rows.filter(position=position, slot=slot).update(slot=new)
    return [draft._replace(place=moved(draft.place)) for draft in drafts]


def store_events(
    session: Session, seats: Seats, drafts: Sequence[Draft], device: Device | None
) -> list[Version]:
    """Store events in a fixed number of queries."""
    rows = [_event_row(session, seats, draft, device) for draft in drafts]
    hands: list[Hand] = []
    penalties: list[Penalty] = []
    for row, (_, event, *_) in zip(rows, drafts, strict=True):
        if isinstance(event, engine.ShownHand | engine.PointsHand):
            hands.append(_hand_row(row, event, seats))
        elif isinstance(event, engine.Penalty):
            seat = seats[event.player]
            penalties.append(
                Penalty(event=row, seat=seat, points=event.points, reason=event.reason)
            )
    # Many at once are checked together, by `Session.clean()`.
    if len(rows) == 1:
        for detail in (*hands, *penalties):
            validate(detail)
    Event.objects.bulk_create(rows)
    Hand.objects.bulk_create(hands)
    Entry.objects.bulk_create(entry for hand in hands for entry in hand.lines)
    versions = [
        Version(row.pk, draft.place, draft.event, draft.cause)
        for row, draft in zip(rows, drafts, strict=True)
    ]
    Penalty.objects.bulk_create([*penalties, *_false_calls(session, seats, versions)])
    return versions


def _event_row(session: Session, seats: Seats, draft: Draft, device: Device | None) -> Event:
    event = draft.event
    row = Event(
        session=session,
        position=draft.place[0],
        slot=int(draft.place[1]),
        kind=event.type,
        replaces_id=draft.replaces,
        follows_id=draft.follows,
        cause=draft.cause,
        device=device,
    )
    match event:
        case engine.Peek() | engine.Join() | engine.Leave():
            row.seat = seats[event.player]
        case engine.RulesChange():
            row.details = dict(event.rules)
        case engine.Reseat():
            row.details = {
                "seats": [seats[name].number for name in event.players],
                "dealer": seats[event.dealer].number if event.dealer else None,
            }
        case engine.Paper():
            totals = [[seats[name].number, total] for name, total in event.totals.items()]
            row.details = {"totals": totals, "hands": event.hands}
    return row


def _hand_row(row: Event, hand: engine.Hand, seats: Seats) -> Hand:
    stored = Hand(event=row)
    if isinstance(hand, engine.ShownHand):
        stored.caller, stored.wild = seats[hand.caller], hand.wild or ""
        stored.declared, stored.miscount = hand.declared, hand.miscount
    held = hand.shown if isinstance(hand, engine.ShownHand) else hand.points
    stored.lines = [
        Entry(hand=stored, seat=seats[name], total=holding)
        if isinstance(holding, int)
        else Entry(hand=stored, seat=seats[name], cards=" ".join(holding))
        for name, holding in held.items()
    ]
    return stored


def _false_calls(session: Session, seats: Seats, versions: list[Version]) -> Iterable[Penalty]:
    # No rule that can change during a game bears on a hand's score.
    rules = session.record().rules
    for id, _, event, _ in versions:
        if isinstance(event, engine.ShownHand):
            result = engine.score_hand(event, rules)
            if result.fault:
                seat, points = seats[event.caller], result.points[event.caller]
                yield Penalty(hand_id=id, seat=seat, points=points, reason=rules.words.false_call)

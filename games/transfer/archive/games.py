"""The archive's games, in playing order: each one's record, and the history of its entries."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, Literal

from pydantic import Field

from games import engine
from games.engine.amending import everyone_in
from games.engine.names import clean_name, require_distinct
from games.engine.rules import MAX_DECKS
from games.models import Event, League, Log, Seat, Session, load_logs
from games.models.batches import GAMES_AT_ONCE, batches
from games.models.log import load_versions
from games.models.seasons import in_playing_order
from games.services.restoring import Happened, restore_session
from games.transfer.archive.parts import Count, Id, Moment, Restoring, Shape

_COLUMNS = ("id", "digital", "with_bots", "discarded", "changed", "finished", "rule_set_changed")


class _Version(Shape):
    """A live version is the record's next event, by place. Any other has its `event` here."""

    position: int = Field(ge=0, le=10**8)
    slot: Count = 0
    state: Literal["live", "undone", "replaced"] = "live"
    event: dict[str, Any] | None = None
    replaces: int | None = Field(None, ge=0)
    follows: int | None = Field(None, ge=0)
    cause: Literal["", "stays_out", "join"] | None = None
    created: Moment
    device: int | None = None
    undone: Moment | None = None
    undone_by: int | None = None


class Item(Shape):
    id: Id
    record: dict[str, Any]
    seats: list[str] = Field(max_length=1_000)
    history: list[_Version]
    changed: Moment
    finished: Moment | None = None
    digital: bool = False
    with_bots: bool = False
    discarded: bool = False
    rematch_of: Id | None = None
    rule_set: str | None = None
    rule_set_changed: bool = False


def write(league: League) -> list[Item]:
    sessions = list(in_playing_order(league.sessions.all()))
    ids = {session.pk for session in sessions}
    rule_sets = dict(league.rule_sets.values_list("pk", "name"))
    items = []
    for some in batches(sessions, GAMES_AT_ONCE):
        load_logs(some)
        rows = defaultdict(list)
        columns = _Version.model_fields.keys() - {"event"}
        events = Event.objects.filter(session__in=some).order_by("pk")
        for row in events.values("pk", "session", *columns):
            rows[row.pop("session")].append(row)
        items += [
            Item(
                **{column: getattr(session, column) for column in _COLUMNS},
                record=engine.write_record(session.record()),
                seats=list(session.log.seats),
                history=list(_write_history(session, rows[session.pk])),
                rematch_of=session.rematch_of_id if session.rematch_of_id in ids else None,
                rule_set=rule_sets.get(session.rule_set_id or 0),
            )
            for session in some
        ]
    return items


def restore(items: list[Item], restoring: Restoring) -> None:
    ids = {item.id for item in items}
    rule_sets = {rule_set.name: rule_set for rule_set in restoring.league.rule_sets.all()}
    for done, item in enumerate(items, start=1):
        try:
            session = _lay_table(item, restoring)
            session.rule_set = rule_sets.get(item.rule_set or "")
            # A back-dated rematch comes first. The database checks the link at the commit.
            if item.rematch_of in ids and item.rematch_of != item.id:
                session.rematch_of_id = item.rematch_of
            restore_session(session, _read_history(item, session.record(), restoring))
        except engine.Refusal as refusal:
            raise refusal.at(0, f"Game {item.id}") from None
        del session.log
        restoring.sessions[item.id] = session
        restoring.progress(done, len(items))


def _write_history(session: Session, rows: Sequence[dict[str, Any]]) -> Iterator[_Version]:
    index = {row.pop("pk"): number for number, row in enumerate(rows)}
    versions = load_versions(session) if len(rows) > len(session.log.versions) else {}
    for id, row in zip(index, rows, strict=True):
        row["replaces"], row["follows"] = index.get(row["replaces"]), index.get(row["follows"])
        if not row["slot"]:
            row["cause"] = row["cause"] or None
        if row["state"] != Event.State.LIVE:
            row["event"] = engine.write_event(versions[id].event)
        yield _Version(**row)


def _lay_table(item: Item, restoring: Restoring) -> Session:
    record = engine.read_record(item.record)
    item.seats = [clean_name(name) for name in item.seats]
    require_distinct(item.seats)
    starters = tuple(item.seats[: len(record.players)])
    if starters != record.players or not {*everyone_in(record)} <= {*item.seats}:
        raise engine.BadRecord("Its seats must list its players, and then everyone who joined.")
    if record.started is None or record.started.tzinfo is None:
        raise engine.BadRecord("Its record must say when it started, with the time zone.")
    session = Session(
        **{column: getattr(item, column) for column in _COLUMNS},
        league=restoring.league,
        preset=record.rules.preset,
        rules=record.rules.as_json(),
        dealer=record.players.index(record.dealer) + 1 if record.dealer else None,
        rated=record.rated,
        started=record.started,
        revision=0,
    )
    seats = {
        name: Seat(
            session=session, player=restoring.player(name), number=n, starter=name in starters
        )
        for n, name in enumerate(item.seats, start=1)
    }
    session.log = Log(record, (), seats)
    return session


def _read_history(item: Item, record: engine.Record, restoring: Restoring) -> list[Happened]:
    places = sorted({(v.position, v.slot) for v in item.history if v.state == "live"})
    if not len(places) == len(record.events) == sum(v.state == "live" for v in item.history):
        raise engine.BadRecord("Its history must have one live version of each of its events.")
    live = dict(zip(places, record.events, strict=True))
    deals = _deals(item, record)
    history = []
    for index, version in enumerate(item.history):
        if max(version.replaces or 0, version.follows or 0) > max(0, index - 1):
            raise engine.BadRecord("A version can only replace or follow an earlier one.")
        row = Event(
            **version.model_dump(include={"position", "slot", "state", "created", "undone"}),
            device=restoring.devices.get(version.device or 0),
            undone_by=restoring.devices.get(version.undone_by or 0),
        )
        event = (
            live[version.position, version.slot]
            if version.state == "live"
            else _read_past_event(version.event or {}, deals, tuple(item.seats))
        )
        # Release 1 wrote no cause, and gave a slot only to the leave of someone who stays out.
        unsaid = Event.Cause.STAYS_OUT if version.slot else ""
        row.cause = unsaid if version.cause is None else version.cause
        history.append(Happened(event, row, version.replaces, version.follows))
    return history


def _deals(item: Item, record: engine.Record) -> list[engine.Rules]:
    """The rules under every hand size that the game has ever had, with decks to spare."""
    past = (version.event or {} for version in item.history)
    events = [*item.record["events"], *past]
    changes = [event["rules"] for event in events if isinstance(event.get("rules"), dict)]
    sizes = {size for change in changes if type(size := change.get("hand_size")) is int}
    return [
        record.rules.changed({"hand_size": size, "decks": MAX_DECKS})
        for size in (record.rules.hand_size, *sorted(sizes))
    ]


def _read_past_event(
    data: dict[str, Any], deals: list[engine.Rules], seats: tuple[str, ...]
) -> engine.Event:
    """A version that no longer counts need only have been possible at some time in its game."""
    if data.get("type") in ("join", "rules"):
        # How full the table then was is not known.
        event = engine.read_event(data, engine.Table(deals[0], ()))
        if isinstance(event, engine.Join) and event.player not in seats:
            raise engine.UnknownPlayer(f"{event.player} has no seat.")
        return event
    for rules in deals[1:]:
        with suppress(engine.Refusal):
            return engine.read_event(data, engine.Table(rules, seats))
    return engine.read_event(data, engine.Table(deals[0], seats))

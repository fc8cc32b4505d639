"""What the host does to the games of a published round."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from games import engine
from games.engine.tables import before_paper, last_hand, paper_events
from games.models import Session
from games.models.night import Night
from games.models.tournaments import Round, Table, Tournament
from games.services.corrections import Amendment, amend_session
from games.services.errors import Conflict, NotFound
from games.services.events import record_events
from games.services.rows import Draft
from games.services.tournaments.rounds import current_round
from games.services.tournaments.setup import changing
from games.services.writing import HOST, Stamp


def call_last_hand(
    tournament: Tournament, round_id: int, stamp: Stamp = HOST, called: bool = True
) -> Round:
    """Every table finishes with the hand that it is playing; or, taken back, plays on."""
    with changing(tournament) as night:
        round_ = current_round(night, round_id)
        if not round_.published:
            raise Conflict(f"{round_} has not been published yet.")
        if round_.last_hand != called:
            round_.last_hand = called
            round_.save(update_fields=["last_hand"])
            for game in (table.game for table in round_.playing):
                if game:
                    _record(game, last_hand(game.sheet()) if called else _play_on(game), stamp)
        return round_


def report_on_paper(
    tournament: Tournament,
    table_id: int,
    totals: Mapping[str, int],
    hands: int,
    stamp: Stamp = HOST,
) -> Table:
    """End a table's game on these totals, after this many hands in all.

    Hands already entered on a phone stay. An earlier paper result is replaced.
    """
    with changing(tournament) as night:
        table, game = find_table(night, table_id)
        record = unreported_record(table, game)
        sheet = engine.replay(record)
        if set(totals) != set(sheet.still_in):
            raise Conflict("Who is at this table has changed. Check the totals again.")
        if hands <= (entered := len(sheet.hands)):
            raise engine.BadRecord(
                f"The phone already has {entered}, so the paper must have more.", field="hands"
            )
        events = enumerate(paper_events(record, totals), start=game.last_position() + 1)
        added = [Draft((position, 0), event) for position, event in events]
        removed = game.log.versions[len(record.events) :]
        asked = ("paper", dict(totals), hands)
        amend_session(game, lambda now: Amendment(now, removed, added), stamp, asked)
        table.paper_line, table.paper_hands = entered + 1, hands - entered
        table.save(update_fields=["paper_line", "paper_hands"])
        return table


def take_back_paper(tournament: Tournament, table_id: int, stamp: Stamp = HOST) -> None:
    with changing(tournament) as night:
        table, game = find_table(night, table_id)
        if table.paper:
            removed = game.log.versions[len(unreported_record(table, game).events) :]
            amend_session(game, lambda now: Amendment(now, removed), stamp, ("no paper",))
        table.paper_line = table.paper_hands = 0
        table.save(update_fields=["paper_line", "paper_hands"])


def find_table(night: Night, table_id: int) -> tuple[Table, Session]:
    for table in night.tables:
        if table.pk == table_id and table.game:
            return table, table.game
    raise NotFound("That table has no game in this tournament.")


def unreported_record(table: Table, game: Session) -> engine.Record:
    """The game that a paper result would add to. Refuses one that the phones have finished."""
    record = before_paper(game.record(), table.paper)
    if engine.replay(record).finished:
        raise Conflict(f"{table} finished on its phones. Correct it on its own sheet.")
    return record


def _play_on(game: Session) -> list[engine.Event]:
    """The table's own limit again, as it was before the call."""
    record = game.record()
    limits = [
        event.rules["hands"]
        for event in record.events
        if isinstance(event, engine.RulesChange) and "hands" in event.rules
    ]
    if not limits or limits[-1] != len(game.sheet().hands) + 1:
        return []
    return [engine.RulesChange({"hands": [record.rules.hands, *limits][-2]})]


def _record(game: Session, events: Sequence[engine.Event], stamp: Stamp) -> None:
    # Without the key, which one game would use up: the round's own flag makes this happen once.
    record_events(game, [engine.write_event(event) for event in events], replace(stamp, key=""))

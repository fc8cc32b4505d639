"""Turn each paper result from a hand of points into an event of its own, on the same totals."""

from django.db import migrations
from django.db.models import F

from games import engine
from games.engine.tournament.release_1_paper_results import find_old_paper
from games.engine.league.standings import earnings

FIGURES = ("place", "hands", "hands_won", "false_calls", "total", "scored", "comeback", "calls")


def convert(apps, schema_editor):
    def rows_of(name):
        return apps.get_model("games", name).objects.using(schema_editor.connection.alias)

    # Until now only these had a slot.
    rows_of("Event").filter(kind="leave", slot__gt=0).update(cause="stays_out")
    for table in rows_of("Table").filter(paper_line__gt=0).exclude(session=None):
        convert_table(table, rows_of)


def convert_table(table, rows_of):
    session = table.session
    seats = {seat.player.name: seat for seat in session.seats.order_by("number")}
    live = list(session.events.filter(state="live").order_by("position", "slot"))
    events = [read_event(row, seats) for row in live]
    hands = set(session.events.filter(kind="hand").values_list("position", flat=True))
    undone = hands - {row.position for row in live}
    undone_before = [sum(position < row.position for position in undone) for row in live]
    old = find_old_paper(
        record_of(session, seats, events), table.paper_line, table.paper_hands, undone_before
    )
    if old is None:
        return
    hand, gone = live[old.hand], [old.hand, *old.others]
    session.events.filter(pk__in=[live[index].pk for index in gone]).update(state="replaced")
    totals = [[seats[name].number, total] for name, total in old.paper.totals.items()]
    rows_of("Event").create(
        session=session,
        position=hand.position,
        kind="paper",
        details={"totals": totals, "hands": old.paper.hands},
        created=hand.created,
        device_id=hand.device_id,
    )
    rows_of("Session").filter(pk=session.pk).update(revision=F("revision") + 1)

    events[old.hand] = old.paper
    kept = [event for index, event in enumerate(events) if index not in old.others]
    rows_of("Result").filter(seat__session=session).delete()
    for line in earnings(engine.replay(record_of(session, seats, kept))):
        figures = {figure: getattr(line, figure) for figure in FIGURES}
        rows_of("Result").create(seat=seats[line.player], **figures)


def record_of(session, seats, events):
    players = tuple(name for name, seat in seats.items() if seat.starter)
    rules = engine.read_rules(session.rules).for_players(len(players))
    return engine.Record(rules, players, tuple(events))


def read_event(row, seats):
    names = {seat.pk: name for name, seat in seats.items()}
    match row.kind:
        case "hand":
            hand = row.hand
            held = {
                names[entry.seat_id]: tuple(entry.cards.split()) if entry.total is None else entry.total
                for entry in hand.entries.order_by("pk")
            }
            if hand.caller_id is None:
                return engine.PointsHand(held)
            caller, wild = names[hand.caller_id], hand.wild or None
            return engine.ShownHand(caller, held, wild, hand.declared, hand.miscount)
        case "penalty":
            return engine.Penalty(names[row.penalty.seat_id], row.penalty.points, row.penalty.reason)
        case "peek" | "join" | "leave":
            kind = {"peek": engine.Peek, "join": engine.Join, "leave": engine.Leave}[row.kind]
            return kind(names[row.seat_id])
        case "rules":
            return engine.RulesChange(row.details)
        case "reseat":
            # The seating bears on no result.
            return engine.Reseat(())
        case _:
            return engine.End()


class Migration(migrations.Migration):
    dependencies = [("games", "0008_paper_results")]

    operations = [migrations.RunPython(convert)]

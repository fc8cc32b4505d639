import json
from dataclasses import replace

from hypothesis import given

from games.engine import End, Join, read_json, read_record, replay, write_record
from games.engine.scoring.corrections import renamed
from games.engine.scoring.explain import explain_ending, explain_step
from games.engine.scoring.replay import replay_on
from tests.engine.scoring.random_games import records


@given(records())
def test_a_record_survives_writing_and_reading(record):
    assert read_record(read_json(json.dumps(write_record(record)).encode())) == record


@given(records())
def test_undoing_the_last_event_restores_the_sheet(record):
    whole, undone = replay(record), replay(replace(record, events=record.events[:-1]))
    assert whole.steps[: len(undone.steps)] == undone.steps
    before = [step.totals for step in whole.steps if step.index < len(record.events) - 1]
    assert undone.totals == (before[-1] if before else dict.fromkeys(record.players, 0))


@given(records())
def test_playing_on_from_any_earlier_sheet_gives_the_same_sheet(record):
    for played in range(len(record.events)):
        earlier = replay(replace(record, events=record.events[:played]))
        assert replay_on(earlier, record) == replay(record)


@given(records())
def test_a_total_is_the_sum_of_its_points_less_its_milestones(record):
    totals = dict.fromkeys(record.players, 0)
    for step in replay(record).steps:
        if isinstance(step.event, Join):
            totals[step.event.player] = step.totals[step.event.player]
        for name, points in step.points.items():
            totals[name] += points - step.dropped.get(name, 0)
        assert totals == step.totals


@given(records())
def test_nothing_after_the_end_counts(record):
    ended = replace(record, events=(*record.events, End()))
    later = replace(record, events=(*ended.events, *record.events))
    assert replay(ended).finished
    assert replay(later).players == replay(ended).players


@given(records())
def test_those_still_in_are_placed_by_total_above_the_rest(record):
    sheet = replay(record)
    playing = [player for player in sheet.players if player.status == "in"]
    for player in playing:
        assert player.place == 1 + sum(other.total < player.total for other in playing)
    assert all(p.place > len(playing) for p in sheet.players if p.status != "in")
    assert sheet.finished or sheet.dealer in sheet.still_in


@given(records())
def test_names_make_no_difference(record):
    names = {player.name: player.name[::-1] for player in replay(record).players}
    other = replace(
        record,
        players=tuple(names[name] for name in record.players),
        events=tuple(renamed(event, names) for event in record.events),
    )
    expected = [replace(player, name=names[player.name]) for player in replay(record).players]
    assert list(replay(other).players) == expected


@given(records())
def test_every_step_can_say_why(record):
    sheet = replay(record)
    sentences = [explain_ending(sheet), *(explain_step(s, record.rules) for s in sheet.steps)]
    assert all(text.endswith(".") and "None" not in text for text in sentences)

"""The English sentences, by subject."""

from games.engine.text.english import (
    digital,
    event_names,
    events,
    how_to_play,
    lists,
    record_refusals,
    refusals,
    replay_warnings,
    rule_refusals,
    tournament,
    values,
)

ENGLISH = (
    digital.SENTENCES,
    event_names.SENTENCES,
    events.SENTENCES,
    how_to_play.SENTENCES,
    lists.SENTENCES,
    record_refusals.SENTENCES,
    refusals.SENTENCES,
    replay_warnings.SENTENCES,
    rule_refusals.SENTENCES,
    tournament.SENTENCES,
    values.SENTENCES,
)

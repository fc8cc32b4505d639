"""The English sentences, by subject."""

from games.engine.text.english import (
    digital,
    events,
    league,
    lists,
    refusals,
    rules,
    tournament,
)

ENGLISH = (
    digital.SENTENCES,
    events.SENTENCES,
    league.SENTENCES,
    lists.SENTENCES,
    refusals.SENTENCES,
    rules.SENTENCES,
    tournament.SENTENCES,
)

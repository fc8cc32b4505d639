"""Removing a player in a test that is about something else."""

from games.services.league.anonymise_texts import texts_naming
from games.services.league.players import next_alias, remove_player


def remove_as_suggested(player):
    texts = texts_naming(player, next_alias(player.league))
    remove_player(player, {text.key: text.suggestion for text in texts})

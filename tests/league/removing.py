"""Removing a player in a test that is about something else."""

from games.services.people import next_alias, remove_player
from games.services.rewording import texts_naming


def remove_as_suggested(player):
    texts = texts_naming(player, next_alias(player.league))
    remove_player(player, {text.key: text.suggestion for text in texts})

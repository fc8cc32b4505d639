"""Cards and moves, in any digital game."""

from games.engine.text.rendering import Sentences

SENTENCES: Sentences = {}

"""Standings, seasons and records."""

from games.engine.text.rendering import Sentences

SENTENCES: Sentences = {}

"""A tournament's schedule, seating and paper results."""

from games.engine.text.rendering import Sentences

SENTENCES: Sentences = {}

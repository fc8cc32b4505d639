"""The rules page, and why rules are refused."""

from games.engine.text.rendering import Sentences

SENTENCES: Sentences = {}

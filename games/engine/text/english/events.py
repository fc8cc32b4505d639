"""What happened in a game, and the replay's warnings."""

from games.engine.text.rendering import Sentences

SENTENCES: Sentences = {}

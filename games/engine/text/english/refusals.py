"""Why a record, an event or a name is refused."""

from games.engine.text.rendering import Sentences

SENTENCES: Sentences = {}

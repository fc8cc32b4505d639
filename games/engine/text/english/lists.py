"""Joining the items of a list."""

from games.engine.text.rendering import Sentences

SENTENCES: Sentences = {
    "list.separator": ", ",
    "list.and": "{first} and {last}",
    "list.or": "{first} or {last}",
    "list.commas": "{first}, {last}",
}

"""Joining the items of a list, and the sentences of a paragraph."""

from games.engine.text.rendering import Sentences

SENTENCES: Sentences = {
    "list": "{items}",
    "list.separator": ", ",
    "list.and": "{first} and {last}",
    "list.or": "{first} or {last}",
    "list.commas": "{first}, {last}",
    "paragraph": "{sentences:sentences}",
    "paragraph.separator": " ",
}

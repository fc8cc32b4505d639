"""Every sentence of the engine, made from a code and its values.

>>> said = message("list.and", first="Asha", last="Ben")
>>> said, said.code, said.values["last"]
('Asha and Ben', 'list.and', 'Ben')

`english/` has the sentences, as plain data. `rendering.py` says how they are written.
"""

from games.engine.text.messages import SENTENCES, Message, add_sentences, message, paragraph
from games.engine.text.rendering import Amount, Sentences

__all__ = ["SENTENCES", "Amount", "Message", "Sentences", "add_sentences", "message", "paragraph"]

"""A message: a code with its values, which reads as its English sentence."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from types import MappingProxyType
from typing import Any

from games.engine.text.english import ENGLISH
from games.engine.text.rendering import Amount, Sentences, Value, render

_sentences: dict[str, str | Mapping[str, str]] = {}
SENTENCES: Sentences = MappingProxyType(_sentences)


class Message(str):
    """It is a `str`, as the public API promises. Code that must tell two apart reads `code`."""

    code: str
    values: Mapping[str, Value]

    def translated(self, sentences: Sentences) -> str:
        values = {name: _translated(value, sentences) for name, value in self.values.items()}
        return render(self.code, values, sentences)

    def as_json(self) -> dict[str, Any]:
        return {"code": self.code, "values": {k: _as_json(v) for k, v in self.values.items()}}


def message(code: str, /, **values: Value) -> Message:
    made = Message(render(code, values, _sentences))
    made.code, made.values = code, values
    return made


def paragraph(sentences: Sequence[Message]) -> Message:
    """Whole sentences, one after another. Joining them as strings would lose their codes."""
    return sentences[0] if len(sentences) == 1 else message("paragraph", sentences=sentences)


def add_sentences(sentences: Sentences) -> None:
    """For each subject's sentences, and a digital game's own."""
    if twice := sorted(sentences.keys() & _sentences.keys()):
        raise ValueError(f"These codes already have a sentence: {', '.join(twice)}")
    _sentences.update(sentences)


def _translated(value: Value, sentences: Sentences) -> Value:
    if isinstance(value, Message):
        return value.translated(sentences)
    if isinstance(value, list | tuple):
        return [_translated(item, sentences) for item in value]
    return value


def _as_json(value: Value) -> object:
    if isinstance(value, Message):
        return value.as_json()
    if isinstance(value, list | tuple):
        return [_as_json(item) for item in value]
    return asdict(value) if isinstance(value, Amount) else value


for _subject in ENGLISH:
    add_sentences(_subject)

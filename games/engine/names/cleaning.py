"""Players' names and other short texts: tidying them, and telling when two are the same."""

import unicodedata
from collections.abc import Iterable
from typing import Literal

from games.engine.errors import BadRecord, DuplicatePlayer, TooLarge, quote
from games.engine.limits import MAX_NAME, MAX_REASON
from games.engine.text import Message, message


def clean_name(text: str) -> str:
    """The name as it is shown. Refuses one that is blank, unprintable or too long."""
    name = _clean(text, "name", MAX_NAME)
    if all(unicodedata.category(char) in ("Cf", "Zs") for char in name):
        raise BadRecord(message("refusal.blank_name"), field="name")
    return name


def clean_reason(text: str) -> str:
    return _clean(" ".join(text.split()), "reason", MAX_REASON)


def fold_name(name: str) -> str:
    """The key by which names are compared: it ignores case and spacing."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(folded.split())


def require_distinct(names: Iterable[str]) -> None:
    seen: dict[str, str] = {}
    for name in names:
        folded = fold_name(name)
        if folded in seen:
            raise DuplicatePlayer(message("refusal.same_name", player=seen[folded]), player=name)
        seen[folded] = name


def join_names(names: Iterable[str]) -> Message:
    """`Asha`, `Asha and Ben`, `Asha, Ben and Chen`."""
    return message("list", items=tuple(names))


def _clean(text: str, field: Literal["name", "reason"], limit: int) -> str:
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in text):
        raise BadRecord(message(f"refusal.unprintable.{field}", text=quote(text)), field=field)
    tidy = " ".join(unicodedata.normalize("NFC", text).split())
    if len(tidy) > limit:
        said = message(f"refusal.too_long.{field}", most=limit, text=quote(tidy), length=len(tidy))
        raise TooLarge(said, field=field)
    return tidy

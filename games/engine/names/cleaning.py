"""Players' names and other short texts: tidying them, and telling when two are the same."""

import unicodedata
from collections.abc import Iterable

from games.engine.errors import BadRecord, DuplicatePlayer, TooLarge, quote
from games.engine.limits import MAX_NAME, MAX_REASON


def clean_name(text: str) -> str:
    """The name as it is shown. Refuses one that is blank, unprintable or too long."""
    name = _clean(text, "name", MAX_NAME)
    if all(unicodedata.category(char) in ("Cf", "Zs") for char in name):
        raise BadRecord("A name cannot be blank.", field="name")
    return name


def clean_reason(text: str) -> str:
    return _clean(" ".join(text.split()), "reason", MAX_REASON)


def fold_name(name: str) -> str:
    """What every spelling of one name has in common."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(folded.split())


def require_distinct(names: Iterable[str]) -> None:
    seen: dict[str, str] = {}
    for name in names:
        folded = fold_name(name)
        if folded in seen:
            raise DuplicatePlayer(
                f"{seen[folded]} is there twice. Two people need two names: add an initial.",
                player=name,
            )
        seen[folded] = name


def join_names(names: Iterable[str]) -> str:
    """`Asha`, `Asha and Ben`, `Asha, Ben and Chen`."""
    *others, last = list(names) or [""]
    return f"{', '.join(others)} and {last}" if others else last


def _clean(text: str, what: str, limit: int) -> str:
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in text):
        raise BadRecord(
            f"The {what} {quote(text)} has a character that cannot be shown.", field=what
        )
    tidy = " ".join(unicodedata.normalize("NFC", text).split())
    if len(tidy) > limit:
        raise TooLarge(
            f"A {what} can have at most {limit} characters; {quote(tidy)} has {len(tidy)}.",
            field=what,
        )
    return tidy

"""Abbreviating long names so that they still differ when a page truncates them."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import takewhile

# How many characters of a name the narrowest column shows.
_LETTERS = 8


def short_names(names: Collection[str]) -> dict[str, str]:
    """What to show for the names that begin alike. Any other name needs no change.

    >>> short_names(["Mohammed Khan", "Mohammed Al-Farsi", "Mohammed", "Priya Shah"])
    {'Mohammed Khan': 'M. Khan', 'Mohammed Al-Farsi': 'M. Al-Farsi'}
    >>> list(short_names(["Konstantinos", "Konstantina"]).values())
    ['Ko…tinos', 'Ko…tina']
    """
    shown = {name: name for name in names}
    for shorten in (_to_initials, _without_middle):
        for alike in _alike(shown):
            columns = zip(*(shown[name].casefold() for name in alike), strict=False)
            shared = len(list(takewhile(lambda letters: len(set(letters)) == 1, columns)))
            long = [name for name in alike if len(shown[name]) > _LETTERS + 1]
            shown |= {name: shorten(shown[name], shared) for name in long}
    # Better cut off than the same as someone else.
    same = {name for alike in _alike(shown, letters=None) for name in alike}
    return {name: short for name, short in shown.items() if short != name and name not in same}


def _alike(shown: dict[str, str], letters: int | None = _LETTERS) -> Iterable[list[str]]:
    groups = defaultdict(list)
    for name, text in shown.items():
        groups[text[:letters].casefold()].append(name)
    return [group for group in groups.values() if len(group) > 1]


def _to_initials(name: str, shared: int) -> str:
    *words, _ = name[: shared + 1].split(" ")
    return " ".join([*(f"{word[0]}." for word in words), *name.split(" ")[len(words) :]])


def _without_middle(name: str, shared: int) -> str:
    return f"{name[:2]}…{name[shared - 3 :].lstrip()}" if shared >= _LETTERS else name

"""Names that may be one person's: a slip of the thumb, a lost accent, or an added surname."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations

from games.engine.names import fold_name

# Below this, one letter makes another name: Ben and Bea, or two people's initials.
_SHORTEST = 3
# A spelling that so many share is a pattern, like "Sam A" to "Sam Z", and no slip.
_CROWD = 4


def lookalikes(names: Iterable[str]) -> list[tuple[str, str]]:
    """Pairs of likely duplicates, found without comparing every name with every other.

    >>> lookalikes(["Asha", "Ahsa", "Ben", "Bea", "Zoë", "Zoe"])
    [('Ahsa', 'Asha'), ('Zoe', 'Zoë')]
    """
    plain = {name: _plain(name) for name in names}
    sharing: defaultdict[str, set[str]] = defaultdict(set)
    for name, spelling in plain.items():
        for slip in _slips(spelling.replace(" ", "")):
            sharing[slip].add(name)
    groups = (sorted(group) for group in sharing.values() if len(group) <= _CROWD)
    pairs = {(one, other) for group in groups for one, other in combinations(group, 2)}
    by_spelling = {spelling: name for name, spelling in plain.items()}
    for name, spelling in plain.items():
        first, _, rest = spelling.partition(" ")
        if rest and first in by_spelling:
            pairs.add((min(name, by_spelling[first]), max(name, by_spelling[first])))
    return sorted(pairs)


def _plain(name: str) -> str:
    letters = unicodedata.normalize("NFD", fold_name(name))
    return "".join(char for char in letters if not unicodedata.combining(char) and char not in ".'")


def _slips(spelling: str) -> Iterator[str]:
    """The spelling, and each with one letter dropped. A differing number is no slip."""
    yield spelling
    if len(spelling) > _SHORTEST:
        for index, char in enumerate(spelling):
            if not char.isdigit():
                yield spelling[:index] + spelling[index + 1 :]

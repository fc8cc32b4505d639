"""Where a text may name someone: by a whole name or a part, in any case, without accents.

>>> priya = Mentions(["Priya Shah"], others=["Ben"])
>>> priya.reword("priya was caught peeking", "Somebody")
'Somebody was caught peeking'
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

from games.engine.names.similar import plain_letters

# Names that are also words, and the small words inside names. They only weaken a suggestion.
_EVERYDAY = re.compile(
    "a|i|jan|mar|april|may|june|august|spring|summer|autumn|winter|sun|day|dawn|friday|hall|"
    "ace|jack|queen|king|joker|will|mark|bill|max|pat|rob|sue|drew|chase|grant|hope|joy|miles|"
    "penny|rose|art|win|won|can|long|young|big|little|new|old|black|white|red|player|"
    "an|and|at|do|he|in|is|me|my|no|of|on|so|the|to|al|de|el|la|le|van|von"
)
_BETWEEN_WORDS = r"[\s\-.,'’\"“”()/_]"
_POSSESSIVE = re.compile(r"['’]s\b", re.IGNORECASE)
# The s that makes a possessive without an apostrophe, after a name of at least this length.
_SHORTEST_WITH_S = 3


class Odds(IntEnum):
    """How likely it is that the person is meant."""

    UNLIKELY = 0
    EVEN = 1
    LIKELY = 2


class Mention(NamedTuple):
    start: int
    end: int
    odds: Odds


class Mentions:
    """Finds one person's `names`. `others` are everyone else's, which may share a word."""

    def __init__(self, names: Iterable[str], others: Iterable[str]) -> None:
        self._whole = whole = {_words(name) for name in names}
        parts = {(word,) for name in whole for word in name if word[1:] and not word.isdigit()}
        self._spellings = sorted(whole | parts, key=lambda words: (-len("".join(words)), words))
        own = {word for words in whole for word in words}
        sharing = (other for other in others if own.intersection(_words(other)))
        self._namesakes = [_words(other) for other in sharing if not self.possesses(other)]

    def find(self, text: str) -> list[Mention]:
        """In the text's order. The longest spelling wins where two overlap."""
        found: list[Mention] = []
        for words in self._spellings:
            for start, end in _spans(words, text):
                if all(end <= other.start or other.end <= start for other in found):
                    found.append(Mention(start, end, self._odds(words, text, start, end)))
        return sorted(found)

    def possesses(self, text: str) -> bool:
        """Whether it speaks of something of theirs, as "Priya's brother" does."""
        ends = (end for words in self._spellings for _, end in _spans(words, text))
        return any(_POSSESSIVE.match(text, end) for end in ends)

    def reword(self, text: str, alias: str) -> str:
        """The text with the alias for each mention, sparing unlikely ones if there are others."""
        found = self.find(text)
        for start, end, _ in reversed([one for one in found if one.odds] or found):
            text = text[:start] + alias + text[end:]
        return text

    def _odds(self, words: tuple[str, ...], text: str, start: int, end: int) -> Odds:
        theirs = (span for name in self._namesakes for span in _spans(name, text))
        if any(first <= start and end <= last for first, last in theirs):
            return Odds.UNLIKELY
        if _EVERYDAY.fullmatch(" ".join(words)) and not _POSSESSIVE.match(text, end):
            dated = text[end:].lstrip()[:1].isdigit() or text[:start].rstrip()[-1:].isdigit()
            return Odds.UNLIKELY if dated or text[start].islower() else Odds.EVEN
        shared = any(set(words) <= set(name) for name in self._namesakes)
        return Odds.EVEN if shared and words not in self._whole else Odds.LIKELY


def _words(name: str) -> tuple[str, ...]:
    plain = plain_letters(name)
    return tuple(filter(None, re.split(_BETWEEN_WORDS, plain))) or (plain or name,)


def _spans(words: tuple[str, ...], text: str) -> Iterator[tuple[int, int]]:
    """Where these words stand in the text, and are not the inside of longer ones."""
    letters = [(plain, at) for at, char in enumerate(text) for plain in plain_letters(char)]
    places = [*(at for _, at in letters), len(text)]
    pattern = f"{_BETWEEN_WORDS}*".join(map(re.escape, words))
    if len(words[-1]) >= _SHORTEST_WITH_S:
        pattern += "s?"
    for match in re.finditer(pattern, "".join(plain for plain, _ in letters)):
        start, end = places[match.start()], places[match.end()]
        # Otherwise someone called A would be found in most sentences.
        article = len(match[0]) == 1 and text[start] == "a"
        if start < end and not (article or _joined(text, start) or _joined(text, end)):
            yield start, end


def _joined(text: str, at: int) -> bool:
    """Whether this index is inside a word or a number. Some scripts put no space between words."""
    pair = text[at - 1 : at + 1] if 0 < at < len(text) else ""
    unspaced = any(
        unicodedata.east_asian_width(char) == "W" or unicodedata.name(char, "").startswith("THAI")
        for char in pair
    )
    return pair.isdigit() or (pair.isalpha() and not unspaced)

"""Reading a typed or pasted list of names."""

import re
from collections.abc import Iterable

from games.engine.names.cleaning import fold_name

# Commas and semicolons, as Latin, Arabic, Chinese and Japanese keyboards type them.
_MARKS = ",;\u060c\u061b\u3001\uff0c\uff1b"
_NAME = re.compile(rf'\s*(?:["“]([^"“”]+)["”]\s*(?=[{_MARKS}]|$)|([^{_MARKS}]+))')
_AND = re.compile(" (?:and|&) ")
_BULLET = re.compile(r"^\s*(?:[-*•–]|\d{1,4}[.)])\s+")


def split_names(text: str, known: Iterable[str] = ()) -> list[str]:
    """The names between line breaks, commas and semicolons, without a list's bullets.

    A name with a comma in it stays whole in double quotes, or on a line of its own if `known`.

    >>> split_names('1. Omar, Lena and Tom\\n2. "Shah, Priya"')
    ['Omar', 'Lena', 'Tom', 'Shah, Priya']
    """
    whole = {fold_name(name) for name in known}
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) == 1:
        # A spreadsheet's row has a name in each cell. Several rows are first names and surnames.
        lines = lines[0].split("\t")
    names = (name for line in lines for name in ([line] if fold_name(line) in whole else _on(line)))
    return [tidy for name in names if (tidy := " ".join(name.split()))]


def _on(line: str) -> list[str]:
    found = _NAME.findall(_BULLET.sub("", line))
    names = [quoted or plain for quoted, plain in found]
    # Only the "and" that ends a list divides: "Asha and Ben" may be a pair's name.
    if len(names) > 1 and len(_AND.findall(line)) == 1 and (last := found[-1][1]):
        names[-1:] = _AND.split(f" {last}")
    return names

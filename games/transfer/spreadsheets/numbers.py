"""Reading a score, however it was typed."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache

from games.engine import BadSheet, TooLarge
from games.engine.limits import MAX_POINTS
from games.transfer.grids.grid import shown
from games.transfer.questions import Question, Questions

NUMBERS = {"thousands": "Thousands", "decimals": "Decimals"}
_SIGNS = str.maketrans(dict.fromkeys("−–—‐‑‒", "-"))
_NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?0*\d{1,2})?")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([ '’.,])\d{3}(\1\d{3})*(?P<rest>(?!\1)[.,]\d+)?")
_SAT_OUT = re.compile(r"[-:]+|[./x×]|out|n/?a|dnp|abs(ent)?|sat out")
_ERROR = re.compile(r"#[a-z/0]{3,}.*|err:\d+|nan|[-+]?inf(inity)?")


@lru_cache(maxsize=4096)
def plain(cell: str) -> str:
    text = unicodedata.normalize("NFKC", cell).casefold().translate(_SIGNS).lstrip("'")
    return re.sub(r"^([-+]) ", r"\1", text)


@lru_cache(maxsize=4096)
def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(plain(cell)) or _GROUPED.fullmatch(plain(cell)))


@lru_cache(maxsize=4096)
def sat_out(cell: str) -> bool:
    return bool(_SAT_OUT.fullmatch(plain(cell)))


def is_error(cell: str) -> bool:
    return bool(_ERROR.fullmatch(plain(cell)))


@lru_cache(maxsize=4096)
def meant_as_number(cell: str) -> bool:
    """True of `5O` and `#REF!` too, so that they are refused rather than passed over."""
    return is_number(cell) or is_error(cell) or bool(re.match(r"[-+(]?\d", plain(cell)))


def read_number(cell: str, questions: Questions) -> Decimal:
    text = plain(cell)
    if grouped := _GROUPED.fullmatch(text):
        doubtful = grouped[1] in ".," and not grouped[2] and not grouped["rest"]
        words = f"is {shown(cell)} written with thousands or with decimals?"
        if not doubtful or questions.ask(Question("numbers", words, NUMBERS)) == "thousands":
            text = text.replace(grouped[1], "")
    if not _NUMBER.fullmatch(text):
        raise BadSheet(f"{shown(cell)} is not a number.")
    return Decimal(text.replace(",", "."))


def read_score(cell: str, questions: Questions, limit: int | None = MAX_POINTS) -> int | None:
    """None for someone who sat out: a blank is never 0."""
    if cell.isascii() and cell.isdigit() and len(cell) < 5:
        return int(cell)
    if not cell or sat_out(cell):
        if cell[:1].isalpha():
            questions.note(f"A cell that says {shown(cell)} was read as sitting out.")
        return None
    number = read_number(cell, questions)
    if number != int(number):
        raise BadSheet(f"{shown(cell)} is not a whole number.")
    if limit and abs(number) > limit:
        raise TooLarge(f"{shown(cell)} is not between -{limit:,} and {limit:,}.")
    return int(number)

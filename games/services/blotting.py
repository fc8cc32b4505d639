"""Taking someone's names out of the words that people have typed."""

import re
from collections.abc import Callable, Sequence
from itertools import chain, count
from typing import Any

from games.engine.limits import MAX_NAME, MAX_UNIT
from games.models import League, Penalty, RuleSet, Session
from games.models.digital import Deal
from games.models.seasons import Adjustment, Season
from games.models.tournaments import Tournament

# A text, and the room that there is for it.
Blot = Callable[[str, int], str]

# Wherever people type words of their own: the model, its field, and its way to the league.
_FREE_TEXT = (
    (League, "name", "pk"),
    (Tournament, "name", "league"),
    (Adjustment, "reason", "season__league"),
    (Penalty, "reason", "event__session__league"),
)
_NAMED_ONCE = (RuleSet, Season)
# Whatever keeps a copy of the rules, whose unit is a label of the players' own.
_WITH_RULES: tuple[tuple[Any, str], ...] = (
    (RuleSet, "league"),
    (Tournament, "league"),
    (Session, "league"),
    (Deal, "session__league"),
)


def blot_out(league: League, names: Sequence[str], alias: str) -> None:
    """Put the alias wherever one of the names is mentioned. Call it inside `writing`."""
    # An initial is matched in its own case only, or "A" would take every "a" with it.
    spellings = [
        f"(?i:{re.escape(name)})" if len(name) > 2 else re.escape(name)
        for name in sorted(names, key=len, reverse=True)
    ]
    mention = re.compile(rf"(?<![^\W_])(?:{'|'.join(spellings)})(?![^\W_])")

    def blot(text: str, room: int) -> str:
        blotted = mention.sub(alias, text)
        return blotted if len(blotted) <= room else mention.sub("…", text)

    _blot_texts(league, blot)
    _blot_titles(league, blot)
    _blot_units(league, blot)


def _blot_texts(league: League, blot: Blot) -> None:
    for model, field, to_league in _FREE_TEXT:
        rows = model._base_manager.filter(**{to_league: league.pk})
        room = getattr(model, field).field.max_length
        for text in set(rows.values_list(field, flat=True)):
            if (blotted := blot(text, room)) != text:
                rows.filter(**{field: text}).update(**{field: blotted})


def _blot_titles(league: League, blot: Blot) -> None:
    """Two titles that differed only by a name are told apart by a number."""
    for model in _NAMED_ONCE:
        rows = model._base_manager.filter(league=league)
        for title in list(rows.values_list("name", flat=True)):
            if (blotted := blot(title, MAX_NAME)) != title:
                taken = set(rows.values_list("name", flat=True))
                numbered = (f"{blotted[: MAX_NAME - 5].rstrip()} {n}" for n in count(2))
                free = next(name for name in chain([blotted], numbered) if name not in taken)
                rows.filter(name=title).update(name=free)


def _blot_units(league: League, blot: Blot) -> None:
    for model, to_league in _WITH_RULES:
        rows = model._base_manager.filter(**{to_league: league.pk})
        for row in rows.only("rules"):
            unit = row.rules.get("unit", "")
            if (blotted := blot(unit, MAX_UNIT)) != unit:
                row.rules["unit"] = blotted
                row.save(update_fields=["rules"])

"""The texts that people have typed and that may name someone: finding and rewording them."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import Any

from django.db.models import QuerySet
from django.db.models.fields.json import KT

from games.batches import GAMES_AT_ONCE, batches
from games.engine import BadRecord, Refusal
from games.engine.limits import MAX_NAME, MAX_REASON, MAX_UNIT
from games.engine.names.cleaning import clean_name, clean_reason, fold_name
from games.engine.names.mentions import Mention, Mentions, Odds
from games.models import League, Penalty, Player, RuleSet, Session
from games.models.digital import Deal
from games.models.league.merges import Merge
from games.models.league.players import EarlierName
from games.models.league.seasons import Adjustment, Season
from games.models.tournament import Tournament
from games.queries.league.players import names_of
from games.services.database.require_transaction import require_lock
from games.services.errors import Conflict


def _clean_unit(text: str) -> str:
    if not text.isprintable() or len(text) > MAX_UNIT:
        raise BadRecord(f"A unit is up to {MAX_UNIT} ordinary characters, like “sips”.")
    return text


@dataclass(frozen=True)
class Kind:
    """One kind of text. `owners` are the models that have it, each with its way to the league.

    No two `unique` texts of a league may be alike. Those of `people` are others' own names.
    """

    title: str
    owners: tuple[tuple[Any, str], ...]
    field: str = "name"
    room: int = MAX_NAME
    clean: Callable[[str], str] = clean_name
    unique: bool = False
    people: bool = False

    def rows(self, league: League) -> Iterator[QuerySet[Any]]:
        for model, to_league in self.owners:
            yield model._base_manager.filter(**{to_league: league.pk})

    def read(self, league: League) -> dict[str, list[tuple[Any, Any]]]:
        """Each different text, with the model and the id of every row that has it."""
        found = defaultdict(list)
        for rows in self.rows(league):
            column = KT("rules__unit") if self.field == "rules" else self.field
            for id, text in rows.order_by("pk").values_list("pk", column):
                found[text or ""].append((rows.model, id))
        return found


_REASON: dict[str, Any] = {"field": "reason", "room": MAX_REASON, "clean": clean_reason}
_WITH_RULES = (
    *((model, "league") for model in (RuleSet, Tournament, Session)),
    (Deal, "session__league"),
)
_EARLIER_NAMES = ((EarlierName, "player__league"), (Merge, "kept__league"))
KINDS = (
    Kind("The league's name", ((League, "pk"),)),
    Kind("A season's name", ((Season, "league"),), unique=True),
    Kind("A tournament's name", ((Tournament, "league"),)),
    Kind("The name of house rules", ((RuleSet, "league"),), unique=True),
    Kind("The reason for an adjustment", ((Adjustment, "season__league"),), **_REASON),
    Kind("The reason for a penalty", ((Penalty, "event__session__league"),), **_REASON),
    Kind("What points are called", _WITH_RULES, "rules", MAX_UNIT, _clean_unit),
    Kind("Another player's name", ((Player, "league"),), unique=True, people=True),
    Kind("Another player's earlier name", _EARLIER_NAMES, people=True),
)


@dataclass(frozen=True)
class Text:
    """Words that may name someone, and the `rows` that have them.

    `key` identifies this exact text and alias, so that an answer cannot apply to another.
    """

    key: str
    kind: Kind
    words: str
    mentions: list[Mention]
    reworded: str
    rows: list[tuple[Any, Any]]

    @property
    def likely(self) -> bool:
        return any(mention.odds == Odds.LIKELY for mention in self.mentions)

    @property
    def suggestion(self) -> str:
        return self.reworded if self.likely else self.words


def texts_naming(player: Player, alias: str) -> list[Text]:
    league, own = player.league, names_of(player)
    others = league.players.people().exclude(pk=player.pk).values_list("name", flat=True)
    mentions, found = Mentions(own, others), []
    for kind in KINDS:
        texts = kind.read(league)
        taken = set(map(fold_name, texts)) if kind.unique else set()
        for words, rows in texts.items():
            # Two people may share a name. "Sam's brother" is another matter.
            if kind.people and (words in own or not mentions.possesses(words)):
                continue
            if spans := mentions.find(words):
                reworded = mentions.reword(words, alias)
                if len(reworded) > kind.room:
                    reworded = mentions.reword(words, "…")
                if kind.unique:
                    reworded = _told_apart(reworded, taken)
                key = hashlib.sha256(repr((kind.title, words, alias)).encode()).hexdigest()[:16]
                found.append(Text(key, kind, words, spans, reworded, rows))
    return found


def reword(league: League, texts: Sequence[Text], answers: Mapping[str, str]) -> None:
    """Give each text the words that are under its key."""
    require_lock(league.pk)
    if any(text.key not in answers for text in texts):
        raise Conflict("Nobody has been removed yet. First check each text that may name them.")
    for text in texts:
        if answers[text.key] != text.words:
            try:
                _write(text, _checked(league, text, answers[text.key]))
            except Refusal as refusal:
                raise type(refusal)(refusal.message, field=text.key) from None


def _told_apart(title: str, taken: set[str]) -> str:
    """Two titles that differed only by a name are told apart by a number."""
    numbered = (f"{title[: MAX_NAME - 5].rstrip()} {number}" for number in count(2))
    free = next(name for name in chain([title], numbered) if fold_name(name) not in taken)
    taken.add(fold_name(free))
    return free


def _checked(league: League, text: Text, words: str) -> str:
    words = text.kind.clean(words)
    if not words:
        raise BadRecord("Type the new words, or keep the text as it is.")
    others = text.kind.read(league).keys() - {text.words} if text.kind.unique else ()
    if fold_name(words) in map(fold_name, others):
        raise Conflict(f"There is already one called {words}. Choose another.")
    return words


def _write(text: Text, words: str) -> None:
    for model, _ in text.kind.owners:
        ids = [id for owner, id in text.rows if owner is model]
        for some in batches(ids, GAMES_AT_ONCE):
            rows = model._base_manager.filter(pk__in=some)
            if text.kind.field == "rules":
                for row in rows.only("rules"):
                    row.rules["unit"] = words
                    row.save(update_fields=["rules"])
            else:
                folded = {"folded": fold_name(words)} if model is Player else {}
                rows.update(**{text.kind.field: words}, **folded)

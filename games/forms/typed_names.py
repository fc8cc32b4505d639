"""Names typed for a game, with "Did you mean Asha?" for a near miss."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from games.engine import Refusal
from games.engine.names.cleaning import clean_name, fold_name
from games.engine.names.similar import KnownNames
from games.models import Player
from games.queries.league.players import by_earlier_name


@dataclass
class TypedName:
    """`name` is what to use; blank until any error or near miss is settled."""

    typed: str = ""
    name: str = ""
    error: str = ""
    near_miss: str = ""


def read_names(
    typed: Sequence[str], known: Sequence[Player], answers: Mapping[str, object]
) -> list[TypedName]:
    """`answers` holds, under `meant:<typed>`, the name chosen for an earlier near miss."""
    taken = {fold_name(text) for text in typed}
    spellings = {player.folded: player.name for player in known}
    absent = KnownNames(name for folded, name in spellings.items() if folded not in taken)
    earlier = cache(lambda: by_earlier_name(known[0].league) if known else {})

    def once_called(name: str) -> list[str]:
        """A rename or a merge must not be undone by typing the old name, or by a page left open."""
        player = earlier().get(fold_name(name))
        return [player.name] if player and player.folded in spellings.keys() - taken else []

    names = []
    for text in typed:
        answer = answers.get(f"meant:{text}")
        line = TypedName(str(answer or text))
        try:
            name = clean_name(line.typed)
        except Refusal as refusal:
            line.error = refusal.message
        else:
            new = not answer and fold_name(name) not in spellings
            if new and (close := once_called(name) or absent.near_misses(name)):
                line.near_miss = close[0]
            else:
                line.name = name
        names.append(line)
    return names

"""Ranks, and the ways in which people write them."""

from games.engine.errors import BadCard, quote

JOKER = "JK"
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", JOKER)

_SUITS = ("", *"CDHS♣♦♥♠♧♢♡♤")
_SPELLINGS = {
    **{rank + suit: rank for rank in RANKS if rank != JOKER for suit in _SUITS},
    **{"T" + suit: "10" for suit in _SUITS},
    JOKER: JOKER,
    "JOKER": JOKER,
}
_PLURALS = {"A": "aces", "J": "jacks", "Q": "queens", "K": "kings", JOKER: "jokers"}


def read_rank(card: str, player: str | None = None) -> str:
    """The rank of a card written as `q`, `QH`, `Q♥`, `T` or `joker`."""
    # Phone keyboards follow a suit with the emoji variation selector.
    rank = _SPELLINGS.get(card.strip().upper().removesuffix("\ufe0f"))
    if rank is None:
        where = f" in {player}'s hand" if player else ""
        raise BadCard(
            f"{quote(card)}{where} is not a card. Use A, 2 to 10, J, Q, K or JK.",
            player=player,
            field="cards" if player else "wild",
        )
    return rank


def rank_plural(rank: str) -> str:
    return _PLURALS.get(rank, f"{rank}s")

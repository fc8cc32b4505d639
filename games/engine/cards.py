"""Ranks, and the ways in which people write them."""

from games.engine.errors import BadCard, quote
from games.engine.text import Message, message

JOKER = "JK"
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", JOKER)

_SUITS = ("", *"CDHS♣♦♥♠♧♢♡♤")
_SPELLINGS = {
    **{rank + suit: rank for rank in RANKS if rank != JOKER for suit in _SUITS},
    **{"T" + suit: "10" for suit in _SUITS},
    JOKER: JOKER,
    "JOKER": JOKER,
}


def read_rank(card: str, player: str | None = None) -> str:
    """The rank of a card written as `q`, `QH`, `Q♥`, `T` or `joker`."""
    # Phone keyboards follow a suit with the emoji variation selector.
    rank = _SPELLINGS.get(card.strip().upper().removesuffix("\ufe0f"))
    if rank is None:
        if player:
            said = message("refusal.not_a_card_in_hand", card=quote(card), player=player)
            raise BadCard(said, player=player, field="cards")
        raise BadCard(message("refusal.not_a_card", card=quote(card)), player=player, field="wild")
    return rank


def name_rank(rank: str) -> Message:
    """`ace`, `7`."""
    return message("rank.number" if rank.isdigit() else f"rank.{rank}", rank=rank)


def rank_plural(rank: str) -> Message:
    """`aces`, `7s`."""
    return message("rank_plural.number" if rank.isdigit() else f"rank_plural.{rank}", rank=rank)

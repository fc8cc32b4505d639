"""Refusals: one class for each kind of mistake."""

from typing import ClassVar

from games.engine.text import message


class Refusal(ValueError):
    """Input that cannot be accepted, with the reason in the players' words.

    `code` is the kind of mistake. The engine's own `message` is a `Message`, whose code
    and values say exactly which. `player` and `field` say where the mistake is, so that a page
    can put the message beside it. `event` is the index of the refused event in its record.
    """

    code: ClassVar[str]

    def __init__(
        self,
        message: str,
        *,
        player: str | None = None,
        field: str | None = None,
        event: int | None = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.player = player
        self.field = field
        self.event = event

    def at(self, event: int, label: str) -> "Refusal":
        """The same refusal, naming the event that caused it."""
        said = message("at_event", label=label, reason=self.message)
        return type(self)(said, player=self.player, field=self.field, event=event)


class BadRecord(Refusal):
    code = "bad_record"


class BadRules(Refusal):
    code = "bad_rules"


class UnknownPlayer(Refusal):
    code = "unknown_player"


class DuplicatePlayer(Refusal):
    code = "duplicate_player"


class NoCaller(Refusal):
    code = "no_caller"


class BadCard(Refusal):
    code = "bad_card"


class CardCount(Refusal):
    code = "card_count"


class TooManyCopies(Refusal):
    code = "too_many_copies"


class ImpossibleTotal(Refusal):
    code = "impossible_total"


class DeclaredMismatch(Refusal):
    code = "declared_mismatch"


class BadSheet(Refusal):
    code = "bad_sheet"


class TooLarge(Refusal):
    code = "too_large"


def quote(text: object) -> str:
    """Someone's input, made short and safe enough to repeat in a one-line message."""
    shown = "".join(char if char.isprintable() else "?" for char in str(text)[:41])
    return f"“{shown[:40]}…”" if len(shown) > 40 else f"“{shown}”"

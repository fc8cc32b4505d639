"""Reading a digital game: its chairs and its latest deal, beside its sheet."""

from functools import cached_property

from games.models.access import Device
from games.models.digital import Deal, DigitalChair, Level
from games.models.sessions import Seat, Session


class CardTable:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.latest = session.deals.order_by("pk").last()
        self.seats = {seat.number: seat for seat in session.log.seats.values()}
        stored = {
            chair.seat_id: chair for chair in DigitalChair.objects.filter(seat__session=session)
        }
        self.chairs: dict[int, DigitalChair] = {}
        for number, seat in self.seats.items():
            self.chairs[number] = stored.get(seat.pk) or _unclaimed(seat)
            self.chairs[number].seat = seat

    @cached_property
    def deal(self) -> Deal | None:
        """The hand in play.

        One that could no longer be scored is thrown in: the game has ended under it, the deal
        has been changed, or the joining of one of its players has been undone.
        """
        deal, sheet = self.latest, self.session.sheet()
        if deal is None or deal.finished or sheet.finished or self.session.discarded:
            return None
        same_deal = all(
            deal.rules[rule] == getattr(sheet.rules, rule) for rule in ("decks", "hand_size")
        )
        return deal if same_deal and all(map(sheet.player, self.names(deal))) else None

    @property
    def still_in(self) -> list[DigitalChair]:
        seats = self.session.log.seats
        return [self.chairs[seats[name].number] for name in self.session.sheet().still_in]

    @property
    def empty(self) -> list[Seat]:
        """The seats that nobody plays, person or bot."""
        return [chair.seat for chair in self.still_in if not chair.taken and not chair.level]

    def names(self, deal: Deal) -> list[str]:
        """A deal's players, in order of play."""
        return [self.seats[number].player.name for number in deal.order]

    def held_by(self, device: Device | None) -> list[DigitalChair]:
        return [chair for chair in self.chairs.values() if chair.held_by(device)]

    def waiting_for(self) -> dict[int, DigitalChair]:
        """The chairs that may move, by their place in the order of play."""
        if self.deal is None:
            return {}
        return {place: self.chairs[self.deal.order[place]] for place in self.deal.state.waiting}


def _unclaimed(seat: Seat) -> DigitalChair:
    """A bot needs nobody to seat it again, as it would after an archive, which has no chairs."""
    return DigitalChair(away=True, level=Level.MEDIUM) if seat.player.bot else DigitalChair()

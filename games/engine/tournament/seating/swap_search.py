"""A tabu search that swaps players between tables to remove repeat meetings."""

from collections.abc import Sequence
from itertools import combinations

from games.engine.seeded_random import SeededRandom
from games.engine.tournament.seating.repeat_meetings import Plan

# The search stops after evaluating this many swaps, however fast the machine is.
_SWAPS_WEIGHED = 4_000_000
# A seat's fixed cost, counted in swaps, so that small searches take no longer than large ones.
_SEAT_OVERHEAD = 20
_SEATS_A_STEP = 24
_TABU_STEPS = 3

_Swap = tuple[int, int, int]


def improve(
    start: Plan,
    played: Plan,
    chance: SeededRandom,
    *,
    good_enough: int = 0,
    ranks: Sequence[int] | None = None,
) -> Plan:
    """The plan with the fewest repeats found from `start`, given the rounds `played`.

    It stops early if the plan adds only `good_enough` repeats. With `ranks`, only players
    of equal rank change places.
    """
    room = _Room(start, played, ranks)
    best, fewest = room.plan(), room.repeats
    effort = min(_SWAPS_WEIGHED, 20 * (room.players * len(start)) ** 2)
    while fewest > good_enough and room.weighed < effort:
        if swap := room.choose_swap(chance, fewest):
            room.swap(*swap, rest=_TABU_STEPS + chance.below(_TABU_STEPS))
        if room.repeats < fewest:
            best, fewest = room.plan(), room.repeats
    return best


class _Room:
    """A plan being searched, with running counts that make a swap quick to evaluate."""

    def __init__(self, start: Plan, played: Plan, ranks: Sequence[int] | None) -> None:
        self.players = players = sum(map(len, start[0]))
        self.ranks = ranks or [0] * players
        self.rounds: Plan = [[[] for _ in tables] for tables in start]
        self.met = [[0] * players for _ in range(players)]
        self.table_of = [[-1] * players for _ in start]
        # For each round and player: how often they meet that round's table in other rounds.
        self.clashes = [[0] * players for _ in start]
        # The seats with a clash. A dict, since a set's order may differ between machines.
        self.troubled: dict[tuple[int, int], None] = {}
        self.tabu_until = [[0] * players for _ in start]
        self.repeats = self.step = self.weighed = 0
        for table in (table for tables in played for table in tables):
            for one, other in combinations(table, 2):
                self.met[one][other] += 1
                self.met[other][one] += 1
        for round_, tables in enumerate(start):
            for number, table in enumerate(tables):
                for player in table:
                    self._sit(round_, player, number)

    def plan(self) -> Plan:
        return [[list(table) for table in tables] for tables in self.rounds]

    def choose_swap(self, chance: SeededRandom, fewest: int) -> _Swap | None:
        """A swap that helps, or else the least harmful among some seats that have a repeat."""
        self.step += 1
        seats = list(self.troubled)
        least, choices = None, []
        for _ in range(min(len(seats), _SEATS_A_STEP)):
            round_, player = seats.pop(chance.below(len(seats)))
            for change, other in self._weigh(round_, player, fewest - self.repeats):
                if least is None or change < least:
                    least, choices = change, [(round_, player, other)]
                elif change == least:
                    choices.append((round_, player, other))
            if least is not None and least < 0:
                break
        return choices[chance.below(len(choices))] if choices else None

    def swap(self, round_: int, one: int, other: int, rest: int) -> None:
        here, there = self._stand(round_, one), self._stand(round_, other)
        self._sit(round_, one, there)
        self._sit(round_, other, here)
        self.tabu_until[round_][one] = self.tabu_until[round_][other] = self.step + rest

    def _weigh(self, round_: int, player: int, record: int) -> list[tuple[int, int]]:
        """Each allowed partner for a swap, after the change in repeats that it would make.

        Someone who has just moved may move again only to beat the `record` change.
        """
        self.weighed += self.players + _SEAT_OVERHEAD
        tables, clashes = self.rounds[round_], self.clashes[round_]
        here, met = tables[self.table_of[round_][player]], self.met[player]
        tabu, step, ranks = self.tabu_until[round_], self.step, self.ranks
        resting, rank = tabu[player] > step, ranks[player]
        stayers = [self.met[other] for other in here if other != player]
        coming = list(map(sum, zip(*stayers, strict=True)))
        swaps = []
        for there in tables:
            if there is not here:
                going = sum([met[other] for other in there]) - clashes[player]
                for other in there:
                    change = going - met[other] + coming[other] - clashes[other]
                    free = not (resting or tabu[other] > step)
                    if (free or change < record) and ranks[other] == rank:
                        swaps.append((change, other))
        return swaps

    def _sit(self, round_: int, player: int, number: int) -> None:
        table = self.rounds[round_][number]
        for other in table:
            self._count(round_, player, other, 1)
        table.append(player)
        self.table_of[round_][player] = number

    def _stand(self, round_: int, player: int) -> int:
        number, self.table_of[round_][player] = self.table_of[round_][player], -1
        table = self.rounds[round_][number]
        table.remove(player)
        for other in table:
            self._count(round_, player, other, -1)
        return number

    def _count(self, round_: int, one: int, other: int, change: int) -> None:
        """Add or take away the meeting of two players in a round."""
        elsewhere = self.met[one][other] - (change < 0)
        self.met[one][other] += change
        self.met[other][one] += change
        if not elsewhere:
            return
        self.repeats += change * elsewhere
        for each, table_of in enumerate(self.table_of):
            if each == round_ or table_of[one] == table_of[other] != -1:
                for player in (one, other):
                    self.clashes[each][player] += change * (elsewhere if each == round_ else 1)
                    if self.clashes[each][player]:
                        self.troubled[each, player] = None
                    else:
                        del self.troubled[each, player]

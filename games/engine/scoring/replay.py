"""Replaying a session's events into its sheet.

The replay never refuses an event because of the totals that it meets. It counts what it
can and warns, which is what lets any past event be corrected or undone.
"""

from games.engine.rules import winning
from games.engine.scoring.events import (
    End,
    Event,
    Join,
    Leave,
    Paper,
    Peek,
    Penalty,
    PointsHand,
    Record,
    Reseat,
    RulesChange,
    ShownHand,
)
from games.engine.scoring.hand import HandResult, score_hand
from games.engine.scoring.sheet import Ending, Sheet, SheetPlayer, Status, Step
from games.engine.scoring.validation import event_label
from games.engine.text import Message, message

_STILL_IN: tuple[Status, None] = ("in", None)


def replay(record: Record) -> Sheet:
    """The sheet of a record that has passed its check."""
    return _play_on(Tally(record), record)


def replay_on(sheet: Sheet, record: Record) -> Sheet:
    """`replay(record)`, given the sheet of its earlier events, which need not be scored again."""
    if sheet.finished:
        return replay(record)
    game = Tally(record)
    game.resume(sheet)
    return _play_on(game, record)


def _play_on(game: "Tally", record: Record) -> Sheet:
    events, index = record.events, len(game.steps)
    while index < len(events) and not game.ending and not isinstance(events[index], Paper):
        game.count(index, events[index])
        index += 1
    extras = dict(enumerate(events[index:], start=index))
    # The last paper result stands, even where what came before it has finished the game.
    if papers := [index for index, event in extras.items() if isinstance(event, Paper)]:
        game.count(papers[-1], extras.pop(papers[-1]))
    if extras:
        game.warn_of_extras(list(extras.values()))
    return game.sheet()


class Tally:
    """The running state of one replay."""

    def __init__(self, record: Record) -> None:
        self.rules = record.rules
        self.totals = dict.fromkeys(record.players, 0)
        self.playing = list(record.players)
        self.stopped: dict[str, tuple[Status, int]] = {}
        self.re_entries: dict[str, int] = {}
        self.seating = list(record.players)
        self.dealer = record.dealer or record.players[0]
        self.hands = 0
        self.ending: Ending | None = None
        self.steps: list[Step] = []
        self.warnings: list[Message] = []

    def resume(self, sheet: Sheet) -> None:
        self.rules, self.totals, self.dealer = sheet.rules, sheet.totals, sheet.dealer
        self.playing = [player.name for player in sheet.players if player.status == "in"]
        self.stopped = {
            player.name: (player.status, player.stopped_after)
            for player in sheet.players
            if player.stopped_after is not None
        }
        self.re_entries = {player.name: player.re_entries for player in sheet.players}
        self.seating, self.steps = list(sheet.seating), list(sheet.steps)
        self.warnings = list(sheet.warnings)
        self.hands = sheet.steps[-1].hands if sheet.steps else 0

    def count(self, index: int, event: Event) -> None:
        result = None
        points: dict[str, int] = {}
        dropped: dict[str, int] = {}
        match event:
            case ShownHand() | PointsHand():
                result = score_hand(event, self.rules)
                points = self._add_hand(event, result)
                dropped = self._drop_milestones(points)
            case Penalty():
                points = self._charge(event, event.points)
            case Peek():
                points = self._charge(event, self.rules.peek_points)
            case Join():
                self._join(event)
            case Leave():
                self._leave(event)
            case RulesChange():
                self.rules = self.rules.changed(event.rules)
            case Reseat():
                self._reseat(event)
            case Paper():
                points = self._take_paper(event)
        went_out = self._put_out()
        if result or self.dealer in self.stopped:
            self._pass_deal()
        self.ending = self._ending(event, went_out)
        totals = dict(self.totals)
        self.steps.append(Step(index, event, self.hands, result, points, totals, dropped, went_out))

    def warn_of_extras(self, extras: list[Event]) -> None:
        # An imported spreadsheet always closes with one `end`, which is nothing to warn about.
        closing = self.ending != "ended" and isinstance(extras[-1], End)
        if count := len(extras) - closing:
            self.warnings.append(message("warning.after_finish", entries=count))

    def sheet(self) -> Sheet:
        ranks = {name: self._rank(name) for name in self.totals}
        players = []
        for name, total in self.totals.items():
            status, stopped_after = self.stopped.get(name, _STILL_IN)
            place = 1 + sum(rank < ranks[name] for rank in ranks.values())
            re_entries = self.re_entries.get(name, 0)
            players.append(SheetPlayer(name, total, status, place, stopped_after, re_entries))
        return Sheet(
            rules=self.rules,
            players=tuple(players),
            steps=tuple(self.steps),
            seating=tuple(self.seating),
            dealer=self.dealer,
            ending=self.ending,
            warnings=tuple(self.warnings),
        )

    def _add_hand(self, event: Event, result: HandResult) -> dict[str, int]:
        for name in result.points:
            if name in self.stopped:
                self._warn_no_points(event, name)
        self.hands += 1
        points = {name: result.points.get(name, result.sat_out) for name in self.playing}
        for name, scored in points.items():
            self.totals[name] += scored
        return points

    def _drop_milestones(self, points: dict[str, int]) -> dict[str, int]:
        every, drop = self.rules.milestone_every, self.rules.milestone_drop
        dropped: dict[str, int] = {}
        if every is None:
            return dropped
        for name, scored in points.items():
            total = self.totals[name]
            if scored > 0 and total > 0 and total % every == 0:
                self.totals[name] = total // 2 if drop == "half" else max(0, total - drop)
                dropped[name] = total - self.totals[name]
        return dropped

    def _charge(self, event: Penalty | Peek, points: int) -> dict[str, int]:
        if event.player in self.stopped:
            self._warn_no_points(event, event.player)
            return {}
        self.totals[event.player] += points
        return {event.player: points}

    def _join(self, event: Join) -> None:
        name = event.player
        last = winning.worst(self.totals[other] for other in self.playing)
        newcomers = last if self.rules.late_join == "highest" else 0
        if name not in self.totals:
            self.totals[name] = newcomers
            self.seating.append(name)
        elif name not in self.stopped:
            self._warn(event, message("warning.already_in", player=name))
            return
        elif self.stopped[name][0] == "left":
            self.totals[name] = winning.worst([newcomers, self.totals[name]])
        elif self.re_entries.get(name, 0) < self.rules.re_entries:
            self.re_entries[name] = self.re_entries.get(name, 0) + 1
            self.totals[name] = last
        else:
            self._warn(event, message("warning.no_re_entry", player=name))
            return
        self.stopped.pop(name, None)
        self.playing = [known for known in self.totals if known not in self.stopped]

    def _leave(self, event: Leave) -> None:
        if event.player in self.stopped:
            status, _ = self.stopped[event.player]
            self._warn(event, message(f"warning.cannot_leave.{status}", player=event.player))
        else:
            self._stop(event.player, "left")

    def _reseat(self, event: Reseat) -> None:
        self.seating = [*event.players, *(n for n in self.seating if n not in event.players)]
        self.dealer = event.dealer or self.dealer

    def _take_paper(self, paper: Paper) -> dict[str, int]:
        """Whoever it lists played to the end, unless they had left. Anyone else stopped sooner."""
        points = {name: total - self.totals.get(name, 0) for name, total in paper.totals.items()}
        self.seating += [name for name in paper.totals if name not in self.totals]
        self.totals.update(paper.totals)
        for name in [name for name in self.playing if name not in paper.totals]:
            self._stop(name, "left")
        self.stopped = {
            name: (status, min(after, paper.hands - 1))
            for name, (status, after) in self.stopped.items()
            if status == "left" or name not in paper.totals
        }
        self.playing = [name for name in self.totals if name not in self.stopped]
        self.hands = paper.hands
        return points

    def _put_out(self) -> tuple[str, ...]:
        if self.rules.threshold is None:
            return ()
        safe = self.rules.threshold - (self.rules.out_when == "at_or_above")
        went_out = tuple([name for name in self.playing if self.totals[name] > safe])
        for name in went_out:
            self._stop(name, "out")
        return went_out

    def _stop(self, name: str, status: Status) -> None:
        self.playing.remove(name)
        self.stopped[name] = (status, self.hands)

    def _pass_deal(self) -> None:
        seat, seats = self.seating.index(self.dealer), len(self.seating)
        for distance in range(1, seats + 1):
            name = self.seating[(seat + self.rules.direction * distance) % seats]
            if name not in self.stopped:
                self.dealer = name
                return

    def _ending(self, event: Event, went_out: tuple[str, ...]) -> Ending | None:
        if isinstance(event, Paper):
            return "paper"
        if len(self.playing) <= 1:
            return "last_one_in"
        if went_out and self.rules.ends_at_first_out:
            return "first_out"
        if self.rules.hands is not None and self.hands >= self.rules.hands:
            return "hands_played"
        return "ended" if isinstance(event, End) else None

    def _rank(self, name: str) -> tuple[bool, int, int]:
        total = winning.sort_key(self.totals[name])
        return (True, -self.stopped[name][1], total) if name in self.stopped else (False, 0, total)

    def _warn_no_points(self, event: Event, name: str) -> None:
        status, _ = self.stopped[name]
        self._warn(event, message(f"warning.no_points.{status}", player=name))

    def _warn(self, event: Event, reason: Message) -> None:
        label = event_label(event.type, self.hands)
        self.warnings.append(message("at_event", label=label, reason=reason))

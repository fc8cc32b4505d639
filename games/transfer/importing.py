"""Bringing a file's games into a league: under which rules and names, and to what effect."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta
from difflib import get_close_matches

from games import engine
from games.engine.amending import everyone_in, renamed
from games.engine.history import Played, night_of
from games.engine.names import fold_name
from games.engine.seasons import Terms, season_table
from games.engine.standings import Row, earnings
from games.models import League
from games.models.imports import Import
from games.models.ledger import ledger_of
from games.services.imports import Incoming, Progress, store_import
from games.services.writing import HOST, Stamp, writing
from games.transfer.files import Game, record_of
from games.transfer.repeats import fingerprint, not_yet_in, record_fingerprint
from games.transfer.sheets import SheetGame

# A game with a date and no time starts at noon, and the next a second later, to keep their order.
_NOON = time(12)


@dataclass(frozen=True)
class Choices:
    """`names` has the name to use for some folded ones. `night` is for games with no date."""

    rules: engine.HouseRules
    night: date
    names: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Preview:
    """`table` is the all-time table afterwards, each row with the games and points it gains."""

    table: list[tuple[Row, int, int]]
    hands: int
    nights: list[date]
    warnings: list[str]


class Cast:
    """Everyone in some games. `names` has each as first spelt, by folded name."""

    def __init__(self, games: Iterable[Game]) -> None:
        self.names: dict[str, str] = {}
        self._sat_with: defaultdict[str, set[str]] = defaultdict(set)
        for game in games:
            players = game.players if isinstance(game, SheetGame) else everyone_in(game)
            table = {fold_name(name): name for name in players}
            for folded, name in table.items():
                self.names.setdefault(folded, name)
                self._sat_with[folded].update(table)

    def near_misses(self, folded: str, others: Mapping[str, str]) -> list[str]:
        """The names among `others` of which this may be a slip: none that shared a game with it."""
        close = get_close_matches(folded, others.keys() - self._sat_with[folded], n=2, cutoff=0.75)
        return [others[name] for name in close]


def is_undated(game: Game) -> bool:
    return (game.when if isinstance(game, SheetGame) else game.started) is None


def prepare(league: League, games: Iterable[Game], choices: Choices) -> list[Incoming]:
    """The games as records to store, each known by what its file said rather than by choices."""
    prepared = []
    for order, game in enumerate(games):
        record = record_of(game, choices.rules)
        when = record.started or datetime.combine(choices.night, time())
        if when.time() == time() and (isinstance(game, SheetGame) or not record.started):
            when = datetime.combine(when, _NOON) + timedelta(seconds=order)
        when = when if when.tzinfo else when.replace(tzinfo=league.zone)
        if isinstance(game, SheetGame):
            night = night_of(when, league.zone) if game.when else None
            known_by = fingerprint(night, (line.points for line in game.lines))
        else:
            known_by = record_fingerprint(replace(record, started=record.started and when))
        prepared.append(Incoming(_with_names(replace(record, started=when), choices), known_by))
    return prepared


def import_games(
    league: League,
    files: Sequence[Sequence[Incoming]],
    stamp: Stamp = HOST,
    progress: Progress = lambda done, total: None,
) -> Import | None:
    """Store every game that the league does not have yet, or none. None if it has them all."""
    with writing(league):
        fresh = not_yet_in(league, files)
        return store_import(league, fresh, stamp, progress) if fresh else None


def preview(league: League, games: Sequence[Incoming]) -> Preview:
    """What storing the games would do, by the same replay and the same table."""
    spelling = dict(league.players.values_list("folded", "name"))
    added, warnings, nights, hands = [], [], set(), 0
    for record, _ in games:
        sheet = engine.replay(record)
        night = night_of(record.started, league.zone) if record.started else league.tonight
        nights.add(night)
        hands += len(sheet.hands)
        warnings += [f"The game of {night.day} {night:%b %Y}: {text}" for text in sheet.warnings]
        earned = tuple(
            replace(line, player=spelling.setdefault(fold_name(line.player), line.player))
            for line in earnings(sheet)
        )
        if earned and record.rated:
            added.append(Played("", record.rules.preset, record.rules.unit, night, earned))
    history = sorted([*added, *ledger_of(league).history], key=lambda played: played.night)
    gained, points = Counter[str](), Counter[str]()
    for line in (line for played in added for line in played.earned):
        gained[line.player] += 1
        points[line.player] += line.total
    table = [
        (row, gained[row.player], points[row.player]) for row in season_table(history, Terms())
    ]
    return Preview(table, hands, sorted(nights), warnings)


def _with_names(record: engine.Record, choices: Choices) -> engine.Record:
    names = {name: choices.names.get(fold_name(name), name) for name in everyone_in(record)}
    if all(old == new for old, new in names.items()):
        return record
    taken: dict[str, str] = {}
    for old, new in names.items():
        if (other := taken.setdefault(fold_name(new), old)) != old:
            raise engine.DuplicatePlayer(
                f"{other} and {old} sat in the same game, so they cannot both be {new}.",
                player=old if old != new else other,
            )
    return replace(
        record,
        players=tuple(names[name] for name in record.players),
        events=tuple(renamed(event, names) for event in record.events),
        dealer=record.dealer and names[record.dealer],
    )

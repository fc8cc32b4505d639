"""The archive's outline: its version, its heading, and its sections.

Each section is a module in `sections/`, named as its key is. It has `Item`, the shape of one entry;
`write(league)`, which gives the entries; and `restore(items, restoring)`, which stores them.
"""

from types import ModuleType

from games.transfer.archive.sections import (
    devices,
    games,
    imports,
    merges,
    players,
    rule_sets,
    seasons,
    tournaments,
)
from games.transfer.archive.sections.common import Id, Moment, Shape

VERSION = 1
# In the order in which they can be restored.
SECTIONS: dict[str, ModuleType] = {
    section.__name__.rpartition(".")[2]: section
    for section in (players, devices, rule_sets, games, seasons, tournaments, merges, imports)
}


class Heading(Shape):
    id: Id
    name: str
    timezone: str
    created: Moment

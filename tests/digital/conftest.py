from itertools import count

import pytest

from games.models.digital import Deal
from tests.digital.game_pages import Game


@pytest.fixture
def start(visitor, monkeypatch):
    """`start("golf", bots=1, hands=2)` is a game in its lobby, with seeded deals."""
    seeds = count(1)
    monkeypatch.setattr(Deal._meta.get_field("seed"), "_get_default", lambda: f"{next(seeds):x}")

    def start_game(game="temperature", people=("Asha", "Ben"), bots=0, **rules):
        return Game(visitor, game, people, bots, rules)

    return start_game

import pytest

from tests.faults.game import Game


@pytest.fixture
def game(server):
    return Game(server)

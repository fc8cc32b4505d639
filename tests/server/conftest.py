import pytest

from tests.server.api_game import Game


@pytest.fixture
def game(server):
    return Game(server)

import pytest

from games.models import Role
from tests.helpers.factories import LeagueFactory


@pytest.fixture
def league(db):
    return LeagueFactory(name="Maple Hall")


@pytest.fixture
def host(league, visitor):
    return visitor(league, Role.HOST)

"""Leagues and games for tests, made by the same services as real ones."""

import factory

from games.engine import read_record
from games.models import League, Player, Session
from games.services.database.league_writes import HOST, league_transaction
from games.services.game.sessions import start_session
from games.services.league.leagues import create_league, enrol_players
from tests.helpers.game_records import record


class LeagueFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = League

    name = factory.Sequence(lambda n: f"Hall {n}")

    @classmethod
    def _create(cls, model_class, **fields):
        return create_league(**fields)


class PlayerFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Player

    league = factory.SubFactory(LeagueFactory)
    name = factory.Sequence(lambda n: f"Player {n}")

    @classmethod
    def _create(cls, model_class, league, name):
        with league_transaction(league):
            return enrol_players(league, [name])[name]


class SessionFactory(factory.django.DjangoModelFactory):
    """Takes what `record` takes: `SessionFactory(events=[...], threshold=100)`."""

    class Meta:
        model = Session

    league = factory.SubFactory(LeagueFactory)

    @classmethod
    def _create(cls, model_class, league, **game):
        return start_session(league, read_record(record(**game)), HOST)

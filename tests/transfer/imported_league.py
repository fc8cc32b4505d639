"""Reading back what imports have made of the only league, and preparing the next import."""

import json
import re

import pytest

from games.models import League
from games.models.transfer import Import, ImportedGame
from games.services.league.leagues import delete_league
from tests.helpers.archives import restore_archive, write_archive
from tests.transfer.spreadsheet_layouts import SHAPES, summed

each_shape = pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
DATED, ONE_GAME = SHAPES["dates, games and hands"], SHAPES["one game, down"]


def league():
    return League.objects.get()


def player(name):
    return league().players.get(name=name)


def in_any_order(games):
    return sorted(sorted(game.items()) for game in games)


def stored():
    return in_any_order(game.sheet().totals for game in league().sessions.all())


def played(shape, weeks, **names):
    games = [[it for week in weeks for it in week]] if shape.one_game else weeks
    return in_any_order({names.get(k, k): n for k, n in summed(it).items()} for it in games)


def through_an_archive():
    archive = json.loads(json.dumps(write_archive(league())))
    delete_league(league())
    assert write_archive(restore_archive(archive))["imports"] == archive["imports"]


def as_the_first_release_stored_it():
    Import.objects.update(answers={}, names={})
    ImportedGame.objects.update(dated=False)


def changed(weeks, week, number, **cells):
    copy = json.loads(json.dumps(weeks))
    copy[week][number] |= cells
    return copy


def undo(run, said, refused=False):
    return run(re.search("scorekeeper (import .*)", said.out)[1], refused)

"""The pages that look back over a game stay small, however long it has gone on."""

import re

import pytest
from django.urls import reverse

from games.models import Role
from games.services.database.league_writes import HOST
from games.services.game.apply_corrections import undo_event
from games.views.common.charts import MOST_POINTS
from tests.helpers.factories import SessionFactory
from tests.helpers.game_records import points

HANDS = 310


@pytest.fixture
def game(db):
    hands = [points(Asha=0, Ben=1, Chen=2)] * (HANDS - 2)
    hands[150:150] = [points(Asha=5000, Ben=1, Chen=2), points(Asha=-5000, Ben=1, Chen=2)]
    return SessionFactory(preset="points", events=hands)


@pytest.fixture
def pages(visitor, game):
    """Each page of a route, by following its Older links."""
    phone = visitor(game.league, Role.PLAYER)

    def follow(route):
        query = ""
        while query is not None:
            page = phone.get(reverse(route, args=[game.pk]) + query).content.decode()
            yield page
            query = next(iter(re.findall(r'href="([^"]+)">Older', page)), None)

    return lambda route: list(follow(route))


def numbers(pattern, pages):
    return [[int(number) for number in re.findall(pattern, page)] for page in pages]


def latest_hundreds_first():
    return [list(range(max(1, last - 99), last + 1)) for last in range(HANDS, 0, -100)]


def test_the_sheet_opens_on_its_latest_hands_and_every_page_has_the_totals(pages):
    sheet = pages("sheet")
    assert numbers(r"Correct hand (\d+)", sheet) == latest_hundreds_first()
    assert numbers(r'data-total="\w+">(\d+)', sheet) == [[0, HANDS, 2 * HANDS]] * 4


def test_a_missed_hand_can_go_before_any_hand(pages):
    places = pages("insert-hand")
    assert numbers(r"Before hand (\d+)", places) == latest_hundreds_first()
    assert ["Just now" in page for page in places] == [True, False, False, False]


def test_the_history_runs_back_page_by_page_to_the_start(pages, game):
    undo_event(game, game.log.versions[-1].id, HOST)
    history = pages("history")
    listed = numbers(r"<strong>Hand (\d+)", history)
    assert [len(page) for page in listed] == [100, 100, 100, 11]
    assert [number for page in listed for number in page] == [HANDS, *range(HANDS, 0, -1)]
    assert ["</strong> started" in page for page in history] == [False, False, False, True]


def test_a_long_chart_is_thinned_and_keeps_its_peak(pages):
    [chart] = pages("chart")
    lines = [line.split() for line in re.findall(r'polyline points="([^"]+)"', chart)]
    assert len(lines) == 3
    assert all(len(line) <= MOST_POINTS for line in lines)
    assert {(line[0].split(",")[0], line[-1].split(",")[0]) for line in lines} == {
        ("36.0", "306.0")
    }
    assert min(float(point.split(",")[1]) for point in lines[-1]) == 12

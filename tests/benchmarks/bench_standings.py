"""The standings of a sample league of 30 players, as a multiple of a bare Django view.

Each figure is a median, through Django's test client on a file database, as a viewer. The page
and the API call are timed as they are nearly always met: with the results unchanged since someone
last looked. The first look after a game finishes reads all results again, and is timed apart.
"""

from datetime import UTC, date
from itertools import islice

from games.engine.sample import sample_semester
from tests.benchmarks.figures import Figure
from tests.benchmarks.yardstick import bare_view_ms, fresh_install, median_ms, new_client

TARGETS = {200: 30, 2000: 45}
FIRST_LOOKS = 9


def run():
    with fresh_install():
        return [figure for games in TARGETS for figure in measure(games)]


def measure(games):
    from games.models import Role
    from games.services.leagues import create_league
    from games.services.sessions import start_session
    from games.services.writing import atomically

    league = create_league("Maple Hall")
    records = sample_semester(1, date(2026, 5, 1), UTC, weeks=games // 10)
    with atomically():
        for record in islice(records, games):
            start_session(league, record)
    assert league.sessions.count() == games
    link = league.links.get(role=Role.VIEWER)
    phone, script = new_client(), new_client(Authorization=f"Bearer {link.key}")
    phone.get(link.get_absolute_url())

    def page():
        assert phone.get(f"/leagues/{league.pk}/standings").status_code == 200

    def call():
        assert script.get(f"/api/v1/leagues/{league.pk}/standings").status_code == 200

    def finish_a_game():
        start_session(league, next(records))

    page()
    bare, most = bare_view_ms(), TARGETS[games]
    shown, answered = median_ms(page, 300), median_ms(call, 300)
    finish_a_game()
    first_look = median_ms(page, FIRST_LOOKS, between=finish_a_game)
    return [
        Figure(f"the standings page, {games:,} games", shown / bare, "x bare", at_most=most),
        Figure(f"the standings call, {games:,} games", answered / bare, "x bare", at_most=most),
        Figure(f"the first look after a game finishes, {games:,} games", first_look, "ms"),
        Figure("a bare view", bare, "ms"),
    ]

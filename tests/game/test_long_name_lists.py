"""Pasting a long list of names costs no more for each name than a short one."""

from difflib import SequenceMatcher, get_close_matches
from random import Random

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine.league.sample_games import NAMES
from games.engine.names.similar import closest
from games.models import Role
from games.services.league.players import add_players
from tests.helpers.tournament_pages import at
from tests.helpers.tournaments import checked_in, tonight


def test_entrants_are_checked_in_together(visitor):
    tournament = checked_in(4)
    host, names = visitor(tournament.league, Role.HOST), [f"Guest {n}" for n in range(300)]
    with CaptureQueriesContext(connection) as asked:
        assert (
            host.post(at(tournament, "players/add"), {"names": "\n".join(names)}).status_code == 302
        )
    assert len(asked) < 30
    assert [str(entrant) for entrant in tonight(tournament).present][4:] == names


def test_each_name_is_compared_closely_with_only_a_few(visitor, monkeypatch):
    tournament, compared, real = checked_in(4), [], SequenceMatcher.set_seq1
    add_players(tournament.league, [f"Resident {n:03}" for n in range(200)])
    monkeypatch.setattr(SequenceMatcher, "set_seq1", lambda *it: compared.append(1) or real(*it))
    typed = "\n".join(f"Resdent {n:03}" for n in range(200))
    page = visitor(tournament.league, Role.HOST).post(
        at(tournament, "players/add"), {"names": typed}
    )
    hints = [line.near_miss for line in page.context["form"].typed]
    assert hints == [f"Resident {n:03}" for n in range(200)]
    assert len(compared) < 200 * 10


def test_the_shortlist_gives_the_hint_that_comparing_with_everyone_would():
    chance = Random(1)
    known = sorted({" ".join(chance.sample(NAMES, chance.randint(1, 2))) for _ in range(200)})
    for name in chance.sample(known, 100):
        slip = chance.randrange(len(name))
        typed = name[:slip] + chance.choice(("", "a", "ee")) + name[slip + 1 :]
        assert closest(typed, known, 2) == get_close_matches(typed, known, 2, 0.75)

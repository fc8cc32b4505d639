import pytest
from django.urls import reverse

from games.models import Role, Session
from tests.helpers.factories import SessionFactory
from tests.helpers.game_records import hand, points
from tests.helpers.table_page import hand_fields, post, sheet_of, words

pytestmark = pytest.mark.django_db
CHEN_GOES_OUT = [hand("Asha", Asha=3, Ben=5, Chen=41), hand("Asha", Asha=2, Ben=7)]
MENDED = hand_fields(total_1=3, total_2=5, total_3=14)


@pytest.fixture
def table(visitor):
    def sit(events):
        session = SessionFactory(events=events, threshold=40)
        ids = [version.id for version in session.log.versions]
        return visitor(session.league, Role.PLAYER), session, ids

    return sit


def test_a_small_correction_is_made_at_once_and_can_be_taken_back(table):
    client, session, ids = table(CHEN_GOES_OUT)
    fields = hand_fields(total_1=3, total_2=15, total_3=41)
    page = post(client, "correct", session, ids[0], **fields)
    assert "Hand 1 is corrected. Ben 12 → 22." in words(page)
    post(client, "restore", session, ids[0])
    assert sheet_of(session).totals["Ben"] == 12
    assert session.events.count() == 4


def test_bringing_someone_back_asks_first_and_by_default_they_stay_out(table):
    client, session, ids = table(CHEN_GOES_OUT)
    review = post(client, "correct", session, ids[0], **MENDED)
    assert "Chen 41 out 14 left" in words(review)
    assert sheet_of(session).totals["Chen"] == 41
    post(client, "correct", session, ids[0], **MENDED, reviewed=session.revision)
    chen = sheet_of(session).player("Chen")
    assert (chen.total, chen.status, chen.stopped_after) == (14, "left", 1)


def test_someone_who_is_back_in_has_sat_out_the_hands_since(table):
    client, session, ids = table(CHEN_GOES_OUT)
    post(client, "correct", session, ids[0], **MENDED, reviewed=session.revision, back_3="in")
    chen = sheet_of(session).player("Chen")
    assert (chen.total, chen.status) == (21, "in")


def test_taking_a_correction_back_takes_its_leave_with_it(table):
    client, session, ids = table(CHEN_GOES_OUT)
    post(client, "correct", session, ids[0], **MENDED, reviewed=session.revision)
    post(client, "restore", session, ids[0], reviewed=session.revision + 1)
    assert Session.objects.get().record() == session.record()


def test_an_answer_to_an_out_of_date_question_is_asked_again(table):
    client, session, ids = table(CHEN_GOES_OUT)
    post(client, "peek", session, player=1)
    page = post(client, "correct", session, ids[0], **MENDED, reviewed=session.revision)
    assert "Make the change" in words(page)


def test_the_latest_hand_is_undone_and_redone_without_a_question(table):
    client, session, ids = table(CHEN_GOES_OUT[:1])
    for _ in range(2):
        assert post(client, "undo", session, ids[0], key="k").status_code == 200
    assert sheet_of(session).player("Chen").status == "in"
    assert post(client, "undo", session, ids[0], key="another").status_code == 409
    post(client, "restore", session, ids[0])
    assert sheet_of(session).player("Chen").status == "out"
    history = words(client.get(reverse("history", args=[session.pk])))
    assert history.index("restored") < history.index("Hand 1 undone") < history.index("entered")


def test_a_join_that_a_later_hand_relies_on_cannot_be_undone(table):
    client, session, ids = table([{"type": "join", "player": "Dev"}, points(Asha=1, Dev=2)])
    page = post(client, "undo", session, ids[0])
    assert page.status_code == 422
    assert "Hand 1: Dev has not joined the game." in words(page)


def test_a_hand_given_as_points_is_corrected_as_points(table):
    client, session, ids = table([points(Asha=1, Ben=2)])
    assert 'name="as_points"' in client.get(reverse("correct", args=[session.pk, ids[0]])).text
    fields = hand_fields(total_1=-4, total_2=2, sat_out_3=1, as_points=1)
    post(client, "correct", session, ids[0], **fields)
    assert sheet_of(session).totals == {"Asha": -4, "Ben": 2, "Chen": 0}


def test_correcting_another_row_keeps_a_miscount_beside_a_bare_total(table):
    miscounted = hand("Asha", Asha=3, Ben=5, Chen=9) | {"declared": 2, "miscount": True}
    client, session, ids = table([miscounted])
    post(client, "correct", session, ids[0], **MENDED)
    assert sheet_of(session).steps[0].event.miscount


def test_a_penalty_is_corrected(table):
    client, session, ids = table([{"type": "penalty", "player": "Ben", "points": 5, "reason": ""}])
    post(client, "correct", session, ids[0], player=3, points=6, reason="Misdeal")
    assert sheet_of(session).totals == {"Asha": 0, "Ben": 0, "Chen": 6}


def test_two_columns_are_swapped_from_a_hand_on(table):
    client, session, _ = table(
        [points(Asha=1, Ben=2), points(Asha=10, Ben=20), points(Asha=3, Chen=4)]
    )
    post(client, "swap", session, one=1, other=2, first_hand=2)
    assert sheet_of(session).totals == {"Asha": 21, "Ben": 15, "Chen": 4}


def test_someone_who_stayed_out_is_in_the_rematch(table):
    client, session, ids = table([*CHEN_GOES_OUT, {"type": "end"}])
    post(client, "correct", session, ids[0], **MENDED, reviewed=session.revision)
    assert sheet_of(session).player("Chen").status == "left"
    assert "Chen" in post(client, "rematch", session).context["sheet"].still_in

import pytest
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from games.models import Entry, Event, Hand, Penalty, Player, Session
from tests.helpers.factories import PlayerFactory, SessionFactory
from tests.helpers.game_records import hand

pytestmark = pytest.mark.django_db
MISDEAL = {"type": "penalty", "player": "Ben", "points": 5, "reason": "misdeal"}


def refusal_code(row):
    with pytest.raises(ValidationError) as refused:
        row.full_clean()
    return refused.value.error_dict["__all__"][0].code


@pytest.fixture
def session():
    return SessionFactory(events=[hand("Asha", Asha=["A", "2"], Ben=9, Chen=12), MISDEAL])


def test_stored_rows_are_valid(session):
    for model in (Session, Hand, Penalty):
        row = model.objects.get()
        row.full_clean()
    assert Session.objects.get().sheet().totals == {"Asha": 0, "Ben": 14, "Chen": 12}


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"declared": 4}, "declared_mismatch"),
        ({"caller": None}, "no_caller"),
        ({"wild": "Z"}, "bad_card"),
    ],
)
def test_a_hand_validates_through_the_engine(session, change, code):
    row = Hand.objects.get()
    for field, value in change.items():
        setattr(row, field, value)
    assert refusal_code(row) == code


def test_a_session_validates_its_rules_and_its_events(session):
    Entry.objects.filter(total=9).update(total=99)
    assert refusal_code(Session.objects.get()) == "impossible_total"
    session.rules["threshold"] = 0
    assert refusal_code(session) == "bad_rules"


def test_a_penalty_validates_through_the_engine(session):
    penalty = Penalty.objects.get()
    penalty.points = 10_001
    assert refusal_code(penalty) == "too_large"


def test_the_database_refuses_what_must_never_be(session):
    player = session.seats.first().player
    for impossible in (
        Event(session=session, position=1, kind="end"),
        Penalty(seat=session.seats.first(), points=1),
        Player(league=session.league, name=player.name.upper(), folded=player.folded),
    ):
        with pytest.raises(IntegrityError), transaction.atomic():
            impossible.save()


@pytest.mark.parametrize(("name", "initials"), [("asha", "As"), ("Zoë de Wit", "ZW"), ("李", "李")])
def test_initials(name, initials):
    assert PlayerFactory(name=name).initials == initials

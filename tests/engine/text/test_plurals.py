import pytest

from games.engine.text.plurals import count_of


@pytest.mark.parametrize(
    ("plural", "one"),
    [
        ("sips", "sip"),
        ("pennies", "penny"),
        ("glasses", "glass"),
        ("Glasses of water", "Glass of water"),
        ("push-ups", "push-up"),
        ("cookies", "cookie"),
        ("pies", "pie"),
        ("matches", "match"),
        ("peaches", "peach"),
        ("quizzes", "quiz"),
        ("boxes", "box"),
        ("lives", "life"),
        ("olives", "olive"),
        ("dares", "dare"),
        ("CHIPS", "CHIP"),
        ("glass", "glass"),
        ("Punkte", "Punkte"),
        ("₹", "₹"),
    ],
)
def test_one_of_a_unit(plural, one):
    assert [count_of(n, plural) for n in (1, -1, 2)] == [f"1 {one}", f"-1 {one}", f"2 {plural}"]

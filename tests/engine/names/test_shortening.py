from hypothesis import given
from hypothesis import strategies as st

from games.engine.names.shortening import short_names

WORDS = st.sampled_from(
    ["Mohammed", "mohammed", "Mohammedali", "Ali", "A.", "M.", "Straße", "Khan"]
)


@given(st.sets(st.lists(WORDS, min_size=1, max_size=4).map(" ".join), max_size=8))
def test_different_people_are_never_shown_under_one_name(names):
    short = short_names(names)
    assert len({short.get(name, name) for name in names}) == len(names)

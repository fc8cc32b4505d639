"""The queue for the write lock, on a clock that the test moves."""

from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from games.services import waiting
from games.services.failures import Busy


@pytest.mark.parametrize(("moving", "seconds"), [(False, 4), (True, 30)])
def test_a_save_gives_up_soon_only_if_the_queue_stands_still(monkeypatch, moving, seconds):
    clock = SimpleNamespace(now=100)

    def a_second_passes(places, timeout):
        clock.now += 1
        if moving:
            waiting._queues["league"].moved = clock.now

    monkeypatch.setattr(waiting, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(waiting, "wait", a_second_passes)
    with waiting.patience(waiting.SAVE_PATIENCE):
        with waiting.first_in_queue("league"), ExitStack() as behind, pytest.raises(Busy):
            behind.enter_context(waiting.first_in_queue("league"))
        assert clock.now == 100 + seconds
        # Whoever gave up has left the queue.
        with waiting.first_in_queue("league") as deadline:
            assert deadline == clock.now + 4

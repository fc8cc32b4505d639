"""The queue for the write lock, on a clock that the test moves."""

from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from games.services.database import write_lock_queue
from games.services.database.failures import Busy


@pytest.mark.parametrize(("moving", "seconds"), [(False, 4), (True, 30)])
def test_a_save_gives_up_soon_only_if_the_queue_stands_still(monkeypatch, moving, seconds):
    clock = SimpleNamespace(now=100)

    def a_second_passes(places, timeout):
        clock.now += 1
        if moving:
            write_lock_queue._queues["league"].moved = clock.now

    monkeypatch.setattr(write_lock_queue, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(write_lock_queue, "wait", a_second_passes)
    with write_lock_queue.patience(write_lock_queue.SAVE_PATIENCE):
        with write_lock_queue.first_in_queue("league"), ExitStack() as behind, pytest.raises(Busy):
            behind.enter_context(write_lock_queue.first_in_queue("league"))
        assert clock.now == 100 + seconds
        # Whoever gave up has left the queue.
        with write_lock_queue.first_in_queue("league") as deadline:
            assert deadline == clock.now + 4

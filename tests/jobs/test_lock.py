"""The lock under which long jobs run."""

import stat

import pytest
from django.db import connection

from games.models import League
from games.services.jobs.hidden_leagues import hidden_leagues
from games.services.jobs.lock import job_lock


@pytest.mark.django_db(transaction=True)
def test_whoever_has_lost_it_leaves_the_next_holders_work_alone():
    with job_lock():
        connection.close()
        staged = League.with_hidden.create(hidden=True)
    # Only PostgreSQL's lock goes with the connection.
    assert hidden_leagues() == ([staged.pk] if connection.vendor == "postgresql" else [])


def test_a_command_run_as_root_leaves_no_file_that_locks_the_server_out(db, settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    with job_lock():
        modes = [stat.S_IMODE(file.stat().st_mode) for file in tmp_path.iterdir()]
    assert modes == ([0o666] if connection.vendor == "sqlite" else [])

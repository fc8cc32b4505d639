"""Reading from one moment, without the write lock. A process of its own has a real file for it."""

import subprocess
import sys

import pytest

from tests.helpers.real_server import ROOT

pytestmark = pytest.mark.server
READER = """
import django
django.setup()
from games.models import League
from games.services.league.leagues import create_league
from games.services.database.league_writes import snapshot

with snapshot():
    print(League.objects.count(), flush=True)
    input()
    print(League.objects.count())
try:
    with snapshot():
        create_league()
except django.db.Error:
    print("refused")
create_league()
print(League.objects.count())
"""


def test_a_snapshot_stands_still_and_holds_up_no_write(server):
    environment = server.environment | {"DJANGO_SETTINGS_MODULE": "scorekeeper.settings"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", READER], env=environment, cwd=ROOT, **pipes) as it:
        assert it.stdout.readline() == "0\n"
        server.league()
        assert it.communicate("\n")[0].split() == ["0", "refused", "2"]

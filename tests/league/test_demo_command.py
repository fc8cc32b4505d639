import re

import pytest


@pytest.mark.server
def test_the_demo_prints_links_that_open_a_semester(server):
    done = server.command("demo")
    assert (done.returncode, done.stderr) == (0, "")
    links = dict(re.findall(rf"(\w+) +{server.url}(/join/\S+)", done.stdout))
    assert list(links) == ["host", "player", "viewer"]
    home = server.http.get(links["viewer"], follow_redirects=True)
    assert "Maple Hall (sample)" in home.text
    key = links["viewer"].removeprefix("/join/")
    rows = server.api("GET", f"{home.url.path}/standings", key).json()["rows"]
    assert len(rows) == 30

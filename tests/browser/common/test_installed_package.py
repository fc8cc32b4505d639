"""Installed outside the checkout."""

import site
import subprocess
import sys
from pathlib import Path

import pytest

from tests.browser.helpers.table_page import enter_hand, expect_totals, sit_down
from tests.helpers.game_records import record
from tests.helpers.real_server import ROOT, Server


def run(*words):
    subprocess.run([str(word) for word in words], check=True, capture_output=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_serves_a_styled_page_and_saves_a_hand(page, tmp_path, source):
    if source == "git" and not (ROOT / ".git").exists():
        pytest.skip("This is not a git checkout.")
    home, pip = tmp_path / "venv", (sys.executable, "-m", "pip")
    offline = ("--no-deps", "--no-build-isolation", "--no-index")
    run(sys.executable, "-m", "venv", "--without-pip", home)
    # The libraries are borrowed from this environment; the checkout itself is not.
    [libraries] = home.glob("lib/*/site-packages")
    (libraries / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    wanted = f"git+{Path(ROOT).as_uri()}"
    if source == "wheel":
        run(*pip, "wheel", *offline, "--wheel-dir", tmp_path, ROOT)
        [wanted] = tmp_path.glob("*.whl")
    run(*pip, "--python", home / "bin/python", "install", "--ignore-installed", *offline, wanted)
    assert (libraries / "scorekeeper/templates/base.html").exists()

    with Server(tmp_path / "server", program=[str(home / "bin/scorekeeper")]) as server:
        sit_down(page, server, record())
        enter_hand(page, "Asha", 1, 10, 20)
        expect_totals(page, Ben=10)
        felt = page.evaluate("getComputedStyle(document.querySelector('.bar')).backgroundColor")
        assert felt == "rgb(18, 73, 58)"

import subprocess
import sys

import pytest

from tests.helpers.real_server import clean_environment

pytestmark = pytest.mark.server


def test_generated_requests_find_no_500(server, game, tmp_path):
    saved = game.save({"type": "peek", "player": "Ben"}).json()
    (tmp_path / "schemathesis.toml").write_text(
        "[parameters]\n"
        f'"path.league_id" = "{game.league["id"]}"\n'
        f'"path.session_id" = "{saved["id"]}"\n'
        f'"path.event_id" = "{saved["record"]["events"][0]["id"]}"\n'
    )
    run = subprocess.run(
        [
            *(sys.executable, "-c", "from schemathesis.cli import schemathesis; schemathesis()"),
            *("run", f"{server.direct}/api/v1/openapi.json", "--seed=1", "--max-examples=25"),
            *("--header", f"Authorization: Bearer {game.league['keys']['host']}"),
            "--checks=not_a_server_error,response_schema_conformance,content_type_conformance",
            *("--phases=coverage,fuzzing", "--exclude-path-regex=stream$", "--warnings=off"),
            *("--generation-database=none", "--suppress-health-check=all"),
        ],
        cwd=tmp_path,
        env=clean_environment(NO_PROXY="127.0.0.1"),
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout[-6000:] + run.stderr
    assert "passed" in run.stdout

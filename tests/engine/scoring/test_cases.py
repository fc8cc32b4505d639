"""Worked games with their right results, and inputs that must be refused."""

import json
from pathlib import Path

import pytest

from games.engine import Refusal, read_record, replay

CASES = json.loads(Path(__file__).with_name("cases.json").read_text(encoding="utf-8"))


def cases(kind):
    return [pytest.param(case, id=case["name"]) for case in CASES if kind in case]


@pytest.mark.parametrize("case", cases("expect"))
def test_a_worked_game(case):
    sheet = replay(read_record(case["record"])).as_json()
    found = {
        "finished": sheet["finished"],
        "totals": {player["name"]: player["total"] for player in sheet["players"]},
        "places": {player["name"]: player["place"] for player in sheet["players"]},
        "status": {player["name"]: player["status"] for player in sheet["players"]},
        "outcomes": [hand["outcome"] for hand in sheet["hands"]],
    }
    assert {key: found[key] for key in case["expect"]} == case["expect"]


@pytest.mark.parametrize("case", cases("refuse"))
def test_a_refused_record(case):
    with pytest.raises(Refusal) as refused:
        read_record(case["record"])
    assert refused.value.code == case["refuse"]

"""The manual's examples run, and it covers every rule, command, flag and setting."""

import doctest
import re
import shlex
import subprocess
import sys

import pytest
from django.apps import apps

from games.engine import HouseRules
from scorekeeper.cli import COMMANDS, command_parser
from tests.helpers.real_server import ROOT, clean_environment

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MANUAL = "\n".join(page.read_text("utf-8") for page in PAGES)
ARCHITECTURE = (ROOT / "docs/architecture.md").read_text("utf-8")
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page):
    """Each fenced block's language, the file that it stands for if any, and its text."""
    return re.findall(r"^```(\w+) ?(\S*)\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


def run_console(text, folder):
    """`...` in the output that is shown stands for anything."""
    environment = clean_environment(SCOREKEEPER_DATA=str(folder / "data"), PYTHONPATH=str(ROOT))
    for example in re.split(r"^\$ ", text, flags=re.M)[1:]:
        line, _, shown = example.partition("\n")
        program, *words = shlex.split(line)
        assert program == "scorekeeper", line
        command = [sys.executable, "-m", "scorekeeper", *words]
        done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
        said, flags = done.stdout or done.stderr, doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        assert doctest.OutputChecker().check_output(shown, said, flags), f"{line}\n{said}"


@each_page
def test_the_examples_run(page, tmp_path, monkeypatch, request):
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, file, text in blocks(page):
        if file:
            (tmp_path / file).write_text(text, "utf-8")
        elif language == "console":
            run_console(text, tmp_path)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(text, names, page.name, None, 0)
            assert doctest.DocTestRunner().run(test, clear_globs=False).failed == 0
            names = test.globs
        elif language == "python":
            monkeypatch.setenv("NO_PROXY", "127.0.0.1")
            exec(
                text.replace("http://127.0.0.1:8000", request.getfixturevalue("server").direct), {}
            )


@each_page
def test_every_link_leads_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_source_file_that_the_manual_names_exists():
    named = set(re.findall(r"`([\w/-]+/(?:[\w-]+\.(?:py|js|html|txt))?)`", ARCHITECTURE))
    places = (ROOT, ROOT / "games", ROOT / "games/engine")
    assert len(named) > 30
    assert [path for path in named if not any((it / path).exists() for it in places)] == []


def test_each_relation_in_the_diagram_exists():
    drawn = re.findall(r"^  (\w+) \S+ (\w+) :", ARCHITECTURE, re.M)
    assert len(drawn) > 20
    for parent, child in drawn:
        fields = apps.get_model("games", child)._meta.fields
        assert apps.get_model("games", parent) in [it.related_model for it in fields], child


def test_every_house_rule_is_documented():
    documented = re.findall(r"^\| `(\w+)`", (ROOT / "docs/house-rules.md").read_text("utf-8"), re.M)
    assert set(documented) == set(HouseRules.model_fields) - {"preset"}


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_and_flag_is_documented(command):
    pages = [
        text for page in PAGES if f"scorekeeper {command}" in (text := page.read_text("utf-8"))
    ]
    flags = set(re.findall(r"--[\w-]+", command_parser(command).format_usage())) - {"--data"}
    assert pages
    assert [flag for flag in flags if flag not in "".join(pages)] == []


def test_every_setting_is_documented():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "scorekeeper").rglob("*.py"))
    settings = set(re.findall(r'environ\.get\("([A-Z]\w+)"', source))
    assert len(settings) >= 5
    assert [name for name in settings if f"| `{name}` |" not in MANUAL] == []

"""Searching the project's own source."""

import re

from tests.helpers.real_server import ROOT


def source_files(*folders, suffixes=(".py", ".html", ".js")):
    found = (path for folder in folders for path in sorted((ROOT / folder).rglob("*")))
    return [path for path in found if path.suffix in suffixes and "migrations" not in path.parts]


def files_matching(pattern, *folders):
    return {
        path.relative_to(ROOT).as_posix()
        for path in source_files(*folders)
        if re.search(pattern, path.read_text("utf-8"))
    }

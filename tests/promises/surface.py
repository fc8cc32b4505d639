"""Everything that a program can be written against, one line each.

After adding to it: `python -m tests.promises.surface`, which only ever adds lines.
"""

import inspect
import os
import re
from pathlib import Path

import django

PINNED = Path(__file__).with_name("surface.txt")


def surface():
    return {*_routes(), *_api(), *_flags(), *_engine()}


def _routes():
    from tests.helpers.routes import PAGES

    for route, view in PAGES:
        for method in set(view.methods) - {"HEAD"}:
            yield f"page {method} {re.sub(r'<[^>]+>', '{}', route)}"


def _api():
    from games.api.urls import api

    schema = api.get_openapi_schema(path_prefix="/api/v1/")
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            call = f"api {method.upper()} {re.sub(r'{[^}]+}', '{}', path)}"
            yield call
            yield from (f"{call} {p['name']}" for p in operation["parameters"] if p["in"] != "path")
    for name, shape in schema["components"]["schemas"].items():
        yield from (f"json {name}.{key}" for key in shape.get("properties", ()))


def _flags():
    from scorekeeper.cli import COMMANDS, command_parser

    for command in COMMANDS:
        yield f"command {command}"
        for flag in re.findall(r"--[\w-]+", command_parser(command).format_usage()):
            yield f"command {command} {flag}"


def _engine():
    from games import engine

    yield from (f"preset {name}" for name in engine.PRESETS)
    for name in engine.__all__:
        thing = getattr(engine, name)
        yield f"engine {name}"
        if inspect.isfunction(thing) or (inspect.isclass(thing) and thing is not engine.End):
            for place, argument in enumerate(inspect.signature(thing).parameters.values()):
                by_place = argument.kind is argument.POSITIONAL_OR_KEYWORD
                yield f"engine {name}({f'{place}: ' * by_place}{argument.name})"
        if inspect.isclass(thing):
            members = (member for member in vars(thing) if not member.startswith(("_", "model_")))
            yield from (f"engine {name}.{member}" for member in members)
        if code := getattr(thing, "code", None):
            yield f"refusal {name} {code}"


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    lines = surface() | set(PINNED.read_text().splitlines())
    PINNED.write_text("".join(f"{line}\n" for line in sorted(lines)))

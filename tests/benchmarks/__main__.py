"""Run each `bench_*` module in a process of its own, and fail if a target is missed."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path


def main(subjects):
    if len(subjects) == 1:
        figures = import_module(f"tests.benchmarks.bench_{subjects[0]}").run()
        print(f"\n{subjects[0]}", *figures, sep="\n  ", flush=True)
        return 0 if all(figure.met for figure in figures) else 1
    modules = sorted(Path(__file__).parent.glob("bench_*.py"))
    subjects = subjects or [module.stem.removeprefix("bench_") for module in modules]
    runs = [subprocess.run([sys.executable, "-m", __package__, name]) for name in subjects]
    return 1 if any(run.returncode for run in runs) else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

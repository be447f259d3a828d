"""Print every figure in docs/figures.md: `python -m tests.benchmarks [PART ...]`."""

import os
import platform
import sys
from importlib import import_module

PARTS = (
    "solver",
    "planning",
    "requests",
    "matches",
    "heavy",
    "speed",
    "history",
    "practice",
    "browser",
    "memory",
    "crowd",
    "agreement",
    "together",
)

if __name__ == "__main__":
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if unknown := set(sys.argv[1:]) - set(PARTS):
        raise SystemExit(f"No such part: {', '.join(unknown)}. The parts are {', '.join(PARTS)}.")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    for part in sys.argv[1:] or PARTS:
        for name, figure in import_module(f"tests.benchmarks.{part}").figures():
            print(f"{name:<64} {figure}", flush=True)

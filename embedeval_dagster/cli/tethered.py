"""Runs a dependency's console script until another process ends: `-m ... PID SCRIPT ARGUMENTS`.

After `uv tool install` those scripts are not on PATH, so they are found by their entry points.
"""

import sys
from importlib.metadata import entry_points

from embedeval_dagster import host


def main() -> None:
    _, parent, *sys.argv = sys.argv
    host.when_ended(int(parent), host.kill_own_group)
    [script] = entry_points(group="console_scripts", name=sys.argv[0])
    sys.exit(script.load()())


if __name__ == "__main__":
    main()

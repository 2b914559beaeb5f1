"""Time every command and Dagster job on `mock`, at the usual size and at ten times that.

python -m benchmarks.commands [--keep FOLDER]
"""

import argparse
import json
import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.timed import EMBEDEVAL, Usage, timed

ROOT = Path(__file__).parents[1]
GIT = ["git", "-c", "user.name=benchmark", "-c", "user.email=benchmark@example.com"]
RUNS = "--bare runs/bare --team runs/team --expert runs/expert"
USUAL, CASES, VERSIONS = "Usual", "1,200 cases", "100 versions"

# Row -> the arguments, and the large projects whose size could matter to it. Order matters.
COMMANDS = {
    "--help": ("--help", ()),
    "pack": ("pack", ()),
    "expert-pack --check": ("expert-pack --check", ()),
    "new-case": ("new-case modem-001 --cases own", ()),
    "validate, one case": ("validate --cases own", ()),
    "grade": ("grade modem-001 own/modem-001/reference/elapsed.c --cases own", ()),
    "list": ("list", (CASES,)),
    "prompts": ("prompts", (CASES,)),
    "measure, first": ("measure", (CASES,)),
    "measure --dry-run": ("measure --dry-run", (CASES, VERSIONS)),
    "measure --attempts 1000 --dry-run": ("measure --attempts 1000 --dry-run", ()),
    "measure, stored": ("measure", (CASES, VERSIONS)),
    "measure, stored, with the page": ("measure --output page.html", (CASES, VERSIONS)),
    "harmful-inspect": ("harmful-inspect", (CASES, VERSIONS)),
    "context-diagnose": ("context-diagnose", (CASES, VERSIONS)),
    "history": ("history", (CASES, VERSIONS)),
    "answers": ("answers", (CASES, VERSIONS)),
    "run, bare": ("run -a 3 -o runs/bare", (CASES,)),
    "run, team": ("run -a 3 -o runs/team --context-pack CLAUDE.md", (CASES,)),
    "run, expert": ("run -a 3 -o runs/expert --context-pack expert", (CASES,)),
    "context-compare": (f"context-compare {RUNS}", (CASES,)),
    "gate": ("gate edited.md --base CLAUDE.md", (CASES,)),
    "explain": ("explain", (CASES,)),
}

Table = dict[str, dict[str, Usage]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="make the projects here, and leave them")
    options = parser.parse_args()

    table: Table = {}
    with tempfile.TemporaryDirectory() as scratch:
        usual, cases, versions = (Path(options.keep or scratch, name) for name in "ucv")
        table["init"] = {USUAL: new_project(usual)}
        time_project(usual, USUAL, table)

        new_project(cases)
        run_module(cases, "large_projects", "cases")
        (cases / "embedeval.toml").write_text('model = "mock"\ncases = ["suite"]\n')
        time_project(cases, CASES, table)

        shutil.copytree(usual, versions)
        run_module(versions, "large_projects", "versions")
        time_project(versions, VERSIONS, table)

        with socket.create_server(("127.0.0.1", 0)) as probe:
            command = [EMBEDEVAL, "ui", "--port", str(probe.getsockname()[1])]
        table["ui, until it answers"] = {USUAL: timed(command, usual, {}, until="Dagster is at")}

    print(f"| | {USUAL} | {CASES} | Ratio | {VERSIONS} | Ratio |\n{'|---' * 6}|")
    for name, row in table.items():
        cells = [f"`{name}`", cell(row[USUAL])]
        for size in (CASES, VERSIONS):
            large = row.get(size)
            ratio = large and f"{large.wall_seconds / row[USUAL].wall_seconds:.1f}"
            cells += [cell(large), ratio] if large and ratio else ["", ""]
        print(f"| {' | '.join(cells)} |")


def cell(usage: Usage) -> str:
    return f"{usage.wall_seconds:.2f} s, {usage.peak_megabytes:,.0f} MB"


def new_project(folder: Path) -> Usage:
    folder.mkdir(parents=True)
    pack = (ROOT / "context_packs" / "example-team.md").read_text("utf-8")
    (folder / "CLAUDE.md").write_text(pack, "utf-8")
    (folder / "edited.md").write_text(f"{pack}\nKeep functions short.\n", "utf-8")
    for step in ("init -qb main", "add CLAUDE.md", "commit -qm Start"):
        subprocess.run([*GIT, *step.split()], cwd=folder, check=True)
    return timed([EMBEDEVAL, "init", "--model", "mock"], folder, {})


def time_project(folder: Path, size: str, table: Table) -> None:
    for name, (arguments, large) in COMMANDS.items():
        if size in (USUAL, *large):
            # The gate may say no, or that it cannot tell.
            exits = (0, 1, 3) if name == "gate" else (0,)
            usage = timed([EMBEDEVAL, *shlex.split(arguments)], folder, {}, exits)
            table.setdefault(name, {})[size] = usage
            print(f"{size}: {name}: {cell(usage)}", file=sys.stderr)
    # One process runs these, so they share its peak.
    usage = run_module(folder, "dagster_steps")
    steps = json.loads((folder / "output.log").read_text("utf-8").splitlines()[-1])
    for name, seconds in steps.items():
        table.setdefault(name, {})[size] = usage._replace(wall_seconds=seconds)


def run_module(folder: Path, name: str, *arguments: str) -> Usage:
    command = [sys.executable, "-m", f"benchmarks.{name}", *arguments]
    return timed(command, folder, {"PYTHONPATH": str(ROOT)})


if __name__ == "__main__":
    main()

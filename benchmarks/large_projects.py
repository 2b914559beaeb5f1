"""Projects of ten times the usual size, for commands.py. Each is made in a process of its own.

python -m benchmarks.large_projects cases|versions
"""

import shutil
import sys
from pathlib import Path

from embedeval_dagster.assets.instance import open_instance
from embedeval_dagster.assets.registry import register

from embedeval_dagster.analysis.comparison import compare
from embedeval_dagster.analysis.history import new_measurement
from embedeval_dagster.cases.discovery import load_case, select_cases
from embedeval_dagster.evaluation.conditions import DEFAULT_ATTEMPTS, Conditions
from embedeval_dagster.evaluation.evaluate import evaluate
from embedeval_dagster.evaluation.trials import arm_trials
from embedeval_dagster.grading.extract import extract_code
from embedeval_dagster.grading.grader import grade, grade_key
from embedeval_dagster.packs.load import load_pack
from embedeval_dagster.packs.model import Pack
from embedeval_dagster.settings import Settings, load_settings
from embedeval_dagster.store.database import connect
from embedeval_dagster.store.journal import Journal, fold_journals
from embedeval_dagster.store.measurements import (
    latest_measurement,
    load_arms,
    save_measurement,
    save_results,
)
from embedeval_dagster.store.records import StoredVerdict

ORIGINALS, COPIES, VERSIONS = 12, 100, 100


def copy_cases(settings: Settings) -> None:
    """Each copy has a prompt of its own, and is lent its original's verdicts to spare an hour."""
    library = select_cases(Settings())
    with Journal(settings.home) as journal:
        for case in library[:: len(library) // ORIGINALS][:ORIGINALS]:
            files = case.files("reference") + case.files("faulty")
            replies = [f"```{f.suffix[1:]}\n{f.read_text('utf-8').rstrip()}\n```\n" for f in files]
            codes = [extract_code(reply, case) for reply in replies]
            verdicts = {code: grade(case, code).model_dump_json() for code in codes}
            for number in range(COPIES):
                folder = shutil.copytree(case.path, Path("suite", f"{case.id}-{number}"))
                metadata, prompt = folder / "metadata.yaml", folder / "prompt.md"
                metadata.write_text(metadata.read_text("utf-8").replace(case.id, folder.name))
                prompt.write_text(f"{prompt.read_text('utf-8')}\nBoard {number}.\n", "utf-8")
                copy = load_case(folder)
                for code, verdict in verdicts.items():
                    key, case_hash = grade_key(copy, code), copy.content_hash
                    journal.append(
                        StoredVerdict(grade_key=key, case_hash=case_hash, verdict=verdict)
                    )
    fold_journals(settings.home)


def add_versions(settings: Settings) -> None:
    """Real answers, results and partitions, but no Dagster runs, which would take minutes."""
    first = latest_measurement(settings.home)
    assert first
    arms, cases = load_arms(settings.home, first), select_cases(settings)
    pack, conditions = load_pack(None, settings), Conditions(settings)
    packs = [Pack(name=pack.name, text=f"{pack.text}\nDraft {n}.\n") for n in range(VERSIONS)]
    results = evaluate(arm_trials(packs, cases, settings, DEFAULT_ATTEMPTS), settings)
    with open_instance(settings.home) as instance:
        for version, team in zip(packs, results.iter_slices(len(arms["team"])), strict=True):
            register(instance, version, settings, newest=True)
            comparison = compare({**arms, "team": team}, settings.rules)
            with connect(settings.home) as connection:
                sets = first.result_sets | {"team": save_results(connection, team)}
                made = new_measurement(comparison, version, sets, conditions, first.inputs)
                save_measurement(connection, *made)


if __name__ == "__main__":
    {"cases": copy_cases, "versions": add_versions}[sys.argv[1]](load_settings())

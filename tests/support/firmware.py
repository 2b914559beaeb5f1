"""Grade a few lines of C against a check written in the test itself."""

import tempfile
from pathlib import Path

from embedeval_dagster.cases.model import Case
from embedeval_dagster.grading.checks import Check, load_scenario
from embedeval_dagster.grading.grader import NO_TEAM_BUILD, grade
from embedeval_dagster.grading.verdict import Layer


def run(platform, source, body=lambda board: None, models=(), build=NO_TEAM_BUILD):
    """The verdict on `source`, with `body(board)` as the only check and `models` on the board."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "prompt.md").write_text(name)
        (folder / "scenario.py").write_text("")
        case = Case(
            id="probe-001",
            category="probe",
            platform=platform,
            difficulty="easy",
            title="probe",
            path=folder,
        )
        scenario = vars(load_scenario(case))
        scenario["probe"] = Check("probe", "F8", Layer.RUN, body)
        scenario.update({model.__name__: model for model in models})
        return grade(case, source, build)

"""The shell steps of action.yml, run as the runner does, on a shallow clone."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from support.graph import BAD

ACTION = yaml.safe_load((Path(__file__).parents[2] / "action.yml").read_text(encoding="utf-8"))
STEPS = {step.get("id"): step for step in ACTION["runs"]["steps"]}
# `uv run --project DIR --no-sync embedeval ...`, in the environment that is already installed.
UV = f'shift 5\nexec "{Path(sys.executable).with_name("embedeval")}" "$@"\n'
GH = """\
if [[ $2 == --paginate ]]; then printf %s "$COMMENT_IDS"; exit; fi
[[ $MAY_COMMENT ]] && printf '%s\\n' "$@" >"$RUNNER_TEMP/sent"
"""

pytestmark = pytest.mark.skipif(os.name != "posix", reason="The steps need bash.")


@pytest.fixture
def step(team):
    base = team.commit()
    team.git("config", "uploadpack.allowAnySHA1InWant", "true")
    team.commit_pack(BAD)
    team.git("clone", "--depth=1", team.root.as_uri(), "checkout")
    for name, script in {"uv": UV, "gh": GH}.items():
        team.write({f"bin/{name}": f"#!/usr/bin/env bash\n{script}"})
        (team.root / "bin" / name).chmod(0o755)

    def run(step_id, **variables):
        usual = dict.fromkeys(STEPS[step_id]["env"], "") | {
            "PATH": f"{team.root / 'bin'}{os.pathsep}{os.environ['PATH']}",
            "RUNNER_TEMP": str(team.root),
            "GITHUB_OUTPUT": str(team.root / "outputs"),
            "GITHUB_STEP_SUMMARY": str(team.root / "summary"),
            "COMMAND": "gate",
            "BASE": base,
        }
        return subprocess.run(
            ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", STEPS[step_id]["run"]],
            cwd=team.root / "checkout",
            env=os.environ | usual | variables,
            capture_output=True,
            text=True,
            check=True,
        ).stdout

    return run


@pytest.mark.parametrize(
    ("variables", "code", "heading"),
    [
        ({"PACK": "CLAUDE.md", "ARGUMENTS": "--case tiny-001\n--attempts 3\n"}, 1, "regression"),
        ({"FORK": "true", "MODEL": "mock"}, 3, "not checked"),
        ({"FORK": "true", "BASE": "origin/main"}, 0, "unchanged"),
        ({"BASE": "gone"}, 2, "not checked"),
    ],
)
def test_every_ending_reaches_the_summary(team, step, variables, code, heading):
    step("run", **variables)
    assert f"exit-code={code}\n" in (team.root / "outputs").read_text()
    assert (team.root / "summary").read_text().startswith(f"## Context gate: {heading}\n")
    assert bool(team.model.calls) == (code == 1)


def test_one_comment_is_kept_up_to_date(team, step):
    def comment(heading, **variables):
        team.write({"report.md": f"## Context gate: {heading}\n", "sent": ""})
        usual = {"ISSUES": "issues", "NUMBER": "5", "MARKER": "<!-- m -->", "MAY_COMMENT": "1"}
        printed = step("comment", MARKDOWN=str(team.root / "report.md"), **usual | variables)
        return printed + (team.root / "sent").read_text()

    assert "POST\nissues/5/comments\n--raw-field\nbody=<!-- m -->\n## Context" in comment("pass")
    assert "PATCH\nissues/comments/71\n" in comment("unchanged", COMMENT_IDS="71\n72")
    assert comment("unchanged") == ""
    assert "may not comment" in comment("pass", MAY_COMMENT="")

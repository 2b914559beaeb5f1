"""The commands, on a real repository, store and grader, with a model on loopback."""

import json

import pytest
from support.calls import RIGHT, WRONG, fenced
from support.endpoint import Say
from support.graph import BAD, GOOD, OTHER, PARTITIONED, embedeval
from support.project import Project

from embedeval_dagster.errors import UserError

RECURSIVE = "int twice(int x) { return x ? 2 + twice(x - 1) : 0; }\n"


def run(team, *arguments):
    """Afterwards, `model.calls` holds this command's calls alone."""
    team.model.calls.clear()
    done = embedeval(*arguments, "--output-json", "report.json")
    report = team.root / "report.json"
    return done, json.loads(report.read_text()) if report.exists() else None


def gate(team, *arguments):
    return run(team, "gate", "--base", "main", *arguments)


def test_an_unchanged_pack_needs_no_model(team):
    team.configure(model=None)
    team.commit()
    team.write({"CLAUDE.md": f"<!-- a note -->\n\n{GOOD}".replace("\n", "\r\n")})
    done, report = gate(team)
    assert (done.exit_code, report["outcome"], team.model.calls) == (0, "unchanged", [])


def test_a_harmful_edit_fails_and_the_second_run_is_free(team):
    team.commit()
    team.write({"CLAUDE.md": BAD})
    first, report = gate(team)
    assert first.exit_code == 1 and "tiny-001, tiny-002 fell" in report["summary"]
    assert "twice(21)" in report["suspects"][0]["detail"]
    assert "8 calls needed" in first.stderr and "add at most 54 calls" in first.stderr

    second, _ = gate(team, "--max-calls", "0")
    assert (second.exit_code, second.stdout, team.model.calls) == (1, first.stdout, [])

    _, measured = run(team, "measure")
    assert sum(BAD in call.prompt for call in team.model.calls) == 2 * 2
    assert measured["runs"][1]["answers"] == 2 * 3


def test_the_cap_holds_over_the_retests_and_a_later_run_continues(team):
    team.commit()
    team.write({"CLAUDE.md": BAD})
    done, report = gate(team, "--max-calls", "12")
    assert (done.exit_code, report["outcome"], len(team.model.calls)) == (3, "incomplete", 12)
    assert gate(team)[0].exit_code == 1


def test_a_failing_provider_is_no_regression(team):
    team.commit()
    team.write({"CLAUDE.md": OTHER})
    team.model.respond = lambda call: Say("down", 500) if OTHER in call.prompt else fenced(RIGHT)
    assert gate(team)[0].exit_code == 3


def test_a_house_rule_that_is_kept_less_often_fails(team):
    team.add_cases(6)
    team.edit("embedeval.toml", "model =", "rules = {no_recursion = true}\nmodel =")
    team.commit()
    team.write({"CLAUDE.md": OTHER})
    team.model.respond = lambda call: fenced(RECURSIVE if OTHER in call.prompt else RIGHT)
    done, report = gate(team)
    assert done.exit_code == 1 and report["overall"]["change"] == 0
    assert '"no recursion" is kept less often' in report["summary"]
    assert len(report["rules"][0]["cases"]) == 6


def test_a_new_or_removed_file_is_compared_with_no_pack(team):
    (team.root / "CLAUDE.md").unlink()
    team.commit()
    with pytest.raises(UserError, match="has none of"):
        gate(team)
    team.write({"CLAUDE.md": GOOD})
    done, report = gate(team)
    assert (done.exit_code, report["base_hash"], report["overall"]["change"]) == (0, None, 1)
    assert "no context file in main" in report["notes"][0]

    team.commit()
    (team.root / "CLAUDE.md").unlink()
    done, report = gate(team)
    assert (done.exit_code, report["pack_hash"]) == (1, None)


def test_a_base_that_was_not_fetched_is_no_missing_pack(team, tmp_path, monkeypatch):
    base = team.commit()
    team.commit_pack(OTHER)
    team.git("clone", "--depth=1", team.root.as_uri(), "clone")
    with pytest.raises(UserError, match=r"neither a file nor a commit.*Check the name"):
        embedeval("gate", "--base", "mian")
    monkeypatch.chdir(Project(team.root / "clone").root)
    with pytest.raises(UserError, match=r"shallow: run `git fetch"):
        embedeval("gate", "--base", base)


def test_a_replay_says_that_it_has_no_fresh_attempts(team):
    team.write({"old.md": GOOD, "CLAUDE.md": BAD}).add_cases(4)
    for pack in ("old.md", "CLAUDE.md"):
        embedeval("run", "--context-pack", pack, "--attempts", "3", "--output-dir", f"{pack}.run")
    team.write({"saved.jsonl": embedeval("answers").stdout})
    replay = "--model", "replay://saved.jsonl"
    done, report = run(team, "gate", "--base", "old.md", *replay)
    assert (done.exit_code, report["errors"]) == (1, 0)
    assert "cannot give fresh attempts" in report["notes"][0]
    for command in (["explain"], ["measure", "--confirm"]):
        with pytest.raises(UserError, match="needs fresh attempts"):
            embedeval(*command, *replay)


def test_confirm_reaches_harmful_inspect_within_the_cap(team):
    team.model.respond = lambda call: fenced(
        WRONG if GOOD in call.prompt and "Task 1" in call.prompt else RIGHT
    )
    done, _ = run(team, "measure", "--confirm", "--max-calls", "20")
    assert (done.exit_code, len(team.model.calls)) == (3, 20)

    done, report = run(team, "measure", "--confirm")
    assert (done.exit_code, len(team.model.calls)) == (0, 2 * 6 - 2)
    assert [case["bare_to_team_confirmed"] for case in report["per_case"]] == [True, False]
    assert report["per_case"][0]["team_attempts"] == 3
    assert "1 confirmed" in " ".join(embedeval("harmful-inspect").stdout.split())


SECTIONED = f"# Pump\n\n## Maths\n\n{GOOD}\n## Lunch\n\nAt noon.\n\n## Style\n\nUse no recursion.\n"


def test_explain_is_an_asset_and_keeps_the_section_behind_a_house_rule(team):
    team.edit("embedeval.toml", "model =", "rules = {no_recursion = true}\nmodel =")
    team.write({"CLAUDE.md": SECTIONED})
    team.model.respond = lambda call: fenced(
        (RIGHT if "no recursion" in call.prompt else RECURSIVE).replace(
            "2", "2" if "multiply" in call.prompt else "3"
        )
    )
    done, report = run(team, "explain", "--trimmed", "short.md")
    assert done.exit_code == 0 and (team.root / "CLAUDE.md").read_text() == SECTIONED
    assert [(s["effect"]["value"], s["upholds"]) for s in report["sections"]] == [
        (1, []),
        (0, []),
        (0, ["no recursion"]),
    ]
    assert (team.root / "short.md").read_text() == SECTIONED.replace("## Lunch\n\nAt noon.\n\n", "")
    assert team.metadata("section_attribution")["verdict"] == report["summary"]

    again, _ = run(team, "explain")
    assert (again.stdout, team.model.calls) == (done.stdout, [])
    team.measure("--output", "page.html")
    assert "Lunch (" in (team.root / "page.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "arguments",
    [
        ["explain", "--trimmed", "CLAUDE.md"],
        ["explain", "--output", "docs/rules.md"],
        ["gate", "--base", "old.md", "--output-md", "CLAUDE.md"],
        ["gate", "--base", "old.md", "--output-md", "old.md"],
    ],
)
def test_no_output_replaces_a_file_of_the_pack(team, arguments):
    team.write({"CLAUDE.md": f"{SECTIONED}\n@docs/rules.md\n", "docs/rules.md": BAD, "old.md": BAD})
    with pytest.raises(UserError, match=r"Give .* name"):
        embedeval(*arguments)
    assert team.model.calls == []


def test_materialize_all_does_not_pay_for_the_attribution(team):
    team.write({"CLAUDE.md": SECTIONED}).measure()
    team.model.calls.clear()
    assert team.materialize(*PARTITIONED, "section_attribution", pack=SECTIONED).success
    assert team.model.calls == []
    team.materialize("section_attribution", pack=SECTIONED)
    assert team.metadata("section_attribution")["verdict"].startswith('Shown to help: "Maths"')

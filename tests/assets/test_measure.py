import json
import signal
import threading

import dagster as dg
import pytest
from embedeval_dagster.assets import instance
from support.calls import MODEL, wait_until
from support.endpoint import KEY, Say
from support.graph import GOOD, OTHER, obedient, partition

from embedeval_dagster.errors import UserError
from embedeval_dagster.evaluation.evaluate import evaluate
from embedeval_dagster.evaluation.trials import arm_trials
from embedeval_dagster.settings import load_settings
from embedeval_dagster.store.database import connect
from embedeval_dagster.store.measurements import load_arms
from embedeval_dagster.text import content_hash


def test_nothing_is_paid_for_twice(team):
    first = team.measure("--output", "report.json")
    assert first.exit_code == 0 and len(team.model.calls) == 2 * 3 * 3
    assert "18 calls needed, 0 already stored" in first.stderr
    report = json.loads((team.root / "report.json").read_text())
    assert [run["pass_rate"] for run in report["runs"]] == [0, 1, 1]
    assert report["overall"]["lift"] == 1

    second = team.measure()
    assert team.model.calls == [] and second.stdout == first.stdout

    team.write({"CLAUDE.md": OTHER}).measure()
    assert len(team.model.calls) == 2 * 3
    assert all(OTHER in call.prompt for call in team.model.calls)
    with connect(team.home) as connection:
        # Bare, expert and two team arms: the shared ones are stored once.
        assert connection.execute("SELECT count(*) FROM results").fetchall() == [(4 * 2 * 3,)]

    team.measure("--attempts", "5")
    assert len(team.model.calls) == 2 * 2 * 3

    team.edit("suite/tiny-001/scenario.py", "42", "21")
    team.measure("--attempts", "5", "--output", "report.json")
    assert team.model.calls == []
    regraded = json.loads((team.root / "report.json").read_text())["per_case"]
    assert [case["bare_to_team_effect"] for case in regraded] == ["harmful", "helpful"]


def test_measure_materializes_the_graph_and_stores_what_the_engine_gave(team, lab):
    commit = team.commit()
    team.write({"main.c": "int unrelated;\n"}).commit()
    team.measure()

    [run] = team.instance.get_runs()
    assert run.is_success and run.tags["dagster/partition"] == partition(GOOD)
    report = team.metadata("comparison_report")
    assert (report["pack"], report["commit"]) == ("CLAUDE.md", commit)
    assert (report["lift_pp"], report["gap_pp"]) == (100.0, 0.0) and report["cost_usd"] > 0
    assert "| **OVERALL** |" in report["report"]
    assert "tiny-002" in team.metadata("run_results")["preview"]
    logged = [entry.user_message for entry in team.instance.all_logs(run.run_id)]
    assert "18 of 18 attempts are answered and graded." in logged

    settings = load_settings()
    direct = evaluate(arm_trials([None], lab.cases, settings, 3), settings)
    assert load_arms(team.home, team.latest())["bare"].equals(direct)
    files = [path for path in team.home.rglob("*") if path.is_file()]
    assert not any(KEY.encode() in path.read_bytes() for path in files)


def test_provider_errors_exit_with_3_and_the_next_run_completes(team):
    team.model.respond = lambda c: Say("down", 500) if GOOD in c.prompt else obedient(c)
    result = team.measure("--attempts", "1")
    assert result.exit_code == 3 and "Incomplete" in result.stderr
    assert not team.check("comparison_report", "run_complete").passed
    assert "lift_pp" not in team.metadata("comparison_report")

    team.model.respond = obedient
    assert team.measure("--attempts", "1").exit_code == 0 and len(team.model.calls) == 2
    assert team.check("comparison_report", "run_complete").passed


def test_the_terminal_gets_the_engines_warnings_and_not_dagsters_log(team):
    team.model.respond = lambda call: Say("no such thing today", 400)
    process = team.start("measure", "--attempts", "1")
    _, errors = process.communicate()
    assert process.returncode == 3 and "no such thing today" in errors
    assert "dagster" not in errors.lower()


def test_a_refused_key_is_the_users_error_and_fails_the_run(team):
    team.model.respond = lambda call: Say("bad key", 401)
    with pytest.raises(UserError, match="key"):
        team.measure()
    assert team.instance.get_runs()[0].is_failure and team.latest() is None


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--max-calls", "17"], "above the cap"),
        (["--output", "report.txt"], "cannot tell the format"),
        (["missing.md"], "does not exist"),
    ],
)
def test_bad_input_is_refused_before_anything_is_called_or_stored(team, arguments, message):
    with pytest.raises(UserError, match=message):
        team.measure(*arguments)
    assert team.model.calls == [] and not team.home.exists()


def test_a_dry_run_stops_at_the_plan(team):
    assert "18 calls needed" in team.measure("--dry-run").stdout
    assert team.model.calls == [] and not team.home.exists()


def test_a_model_name_may_hold_what_partition_keys_reserve(team):
    name = "openai/a|b,[c]...d"
    assert team.measure("--model", name, "--attempts", "1").exit_code == 0
    assert team.latest().model == name and team.model.calls[0].body["model"] == "a|b,[c]...d"


def test_measuring_the_expert_pack_keeps_the_arms_apart(team):
    team.measure("expert", "--attempts", "1")
    assert len(team.model.calls) == 4
    assert [arm.height for arm in load_arms(team.home, team.latest()).values()] == [2, 2, 2]


def test_one_arm_can_be_materialized_alone(team):
    team.measure("--case", "tiny-001")
    team.model.calls.clear()
    team.materialize("bare_results")
    assert [call.prompt[:6] for call in team.model.calls] == ["Task 2"] * 3
    # The other arms exist for one case only, and must not be compared with this one.
    with pytest.raises(dg.Failure, match="no run_results for these settings"):
        team.materialize("case_effects")


def test_a_partition_made_up_by_hand_says_what_to_do(team):
    team.instance.add_dynamic_partitions("pack", [content_hash(GOOD)])
    team.instance.add_dynamic_partitions("model", [MODEL])
    with pytest.raises(dg.Failure, match="Name its file under `packs`"):
        team.materialize("context_pack")


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_does_not_stay_under_way(team, monkeypatch, ending):
    monkeypatch.setattr(instance, "START_SECONDS", 0)
    release = threading.Event()
    team.model.respond = lambda call: release.wait(60) and obedient(call)
    process = team.start("measure", "--attempts", "1")
    wait_until(lambda: team.model.calls)
    assert len(instance.live_runs(team.instance, team.home)) == 1

    process.send_signal(ending)
    _, errors = process.communicate()
    release.set()
    assert "Traceback" not in errors
    assert instance.live_runs(team.instance, team.home) == []
    assert team.instance.get_runs()[0].is_finished


def test_two_files_with_one_text_keep_their_names(team):
    team.configure(attempts=1)
    team.write({"copy.md": GOOD})
    for name in ("CLAUDE.md", "copy.md", "CLAUDE.md"):
        team.measure(name)
        assert team.latest().pack_name == name


def test_a_damaged_dagster_instance_is_reported_and_left_alone(team):
    team.write({".embedeval/dagster/history/runs.db": "not a database, but long enough" * 9})
    with pytest.raises(UserError, match="move that folder away"):
        team.measure()
    assert (team.home / "dagster/history/runs.db").read_text().startswith("not a database")

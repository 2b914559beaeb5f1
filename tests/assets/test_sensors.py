import dagster as dg
import pytest
from embedeval_dagster.assets import defs
from support.calls import MODEL
from support.endpoint import Say
from support.graph import BAD, GOOD, OTHER, embedeval, obedient, partition

from embedeval_dagster.analysis.history import histories
from embedeval_dagster.settings import load_settings
from embedeval_dagster.text import content_hash

# Dagster warns about its own tags for the dimensions of a partition.
pytestmark = pytest.mark.filterwarnings("ignore:Non-compliant tag keys")


@pytest.fixture(autouse=True)
def one_attempt(team):
    team.configure(attempts=1)


def history():
    [found] = histories(load_settings())
    return [(entry.commit, entry.pack_hash) for entry in found.entries]


def test_a_revert_is_reported_last_and_costs_nothing(team):
    commits = []
    for text, calls in [(GOOD, 6), (OTHER, 2), (GOOD, 0)]:
        commits.append((team.commit_pack(text), content_hash(text)))
        [run] = team.follow()
        assert run.success and len(team.model.calls) == calls
    assert history() == commits
    assert (team.latest().pack_commit, team.latest().pack_hash) == commits[-1]
    assert team.metadata("comparison_report")["commit"] == commits[-1][0]


def test_commits_that_come_faster_than_evaluations_are_taken_in_order(team):
    for text in (GOOD, OTHER, GOOD):
        team.commit_pack(text)
        team.execute("load_context_pack", team.tick("git_sensor"))
    for text in (GOOD, OTHER, GOOD):
        team.follow()
        assert team.latest().pack_hash == content_hash(text)
    assert team.follow() == []


def test_a_change_to_an_imported_file_counts_and_other_commits_do_not(team):
    team.write({"CLAUDE.md": "See @docs/rules.md\n", "docs/rules.md": GOOD}).commit()
    assert team.tick("git_sensor").run_requests

    team.write({"main.c": "int unrelated;\n"}).commit()
    assert "No pack has a new version" in team.tick("git_sensor").skip_message
    team.write({"docs/rules.md": OTHER})
    assert not team.tick("git_sensor").run_requests

    commit = team.commit()
    team.write({"main.c": "int later;\n"}).commit()
    team.execute("load_context_pack", team.tick("git_sensor"))
    assert OTHER in team.metadata("context_pack")["preview"]
    assert team.metadata("context_pack")["commit"] == commit


def test_only_the_watched_branch_counts(team):
    team.commit()
    team.tick("git_sensor")
    team.git("switch", "--create", "draft")
    team.commit_pack(OTHER)
    assert not team.tick("git_sensor").run_requests

    team.configure(branch="draft")
    assert [r.partition_key for r in team.tick("git_sensor").run_requests] == [partition(OTHER)]
    team.configure(branch="gone")
    assert "has no commit 'gone'" in team.tick("git_sensor").skip_message


def test_a_force_push_and_a_deleted_file_do_no_harm(team):
    first = team.commit()
    team.follow()
    team.commit_pack(OTHER)
    team.follow()

    team.git("reset", "--hard", first)
    team.git("reflog", "expire", "--expire=now", "--all")
    team.git("gc", "--prune=now", "--quiet")
    team.follow()
    assert team.model.calls == [] and history()[-1] == (first, content_hash(GOOD))

    (team.root / "CLAUDE.md").unlink()
    team.commit()
    assert "has none of CLAUDE.md" in team.tick("git_sensor").skip_message
    assert "has none of CLAUDE.md" in team.weekly_tick().skip_message
    team.commit_pack(BAD)
    team.follow()
    assert team.latest().pack_hash == content_hash(BAD)


def test_each_configured_pack_is_followed(team):
    team.configure(attempts=1, packs=["CLAUDE.md", "boot/AGENTS.md"], max_cost=10)
    team.write({"boot/AGENTS.md": OTHER}).commit()
    team.follow()
    team.follow()
    assert [found.pack_name for found in histories(load_settings())] == [
        "CLAUDE.md",
        "boot/AGENTS.md",
    ]
    configs = [r.run_config["resources"]["project"] for r in team.weekly_tick().run_requests]
    assert ['"max_cost":5.0' in c["config"]["fixed_settings"] for c in configs] == [True, True]


def test_a_failed_or_incomplete_run_can_be_retried_and_a_finished_one_is_left(team):
    team.commit()
    team.model.respond = lambda call: Say("bad key", 401)
    [run] = team.follow()
    assert not run.success and team.follow() == []

    team.model.respond = lambda call: Say("down", 500)
    team.materialize("context_pack")
    team.follow()
    assert not team.latest().complete

    team.model.respond = obedient
    team.materialize("context_pack")
    team.follow()
    assert team.latest().complete

    team.materialize("context_pack")
    assert "nothing changed since" in team.tick("context_pack_sensor").skip_message
    team.edit("suite/tiny-001/prompt.md", "write", "please write")
    team.materialize("context_pack")
    assert team.tick("context_pack_sensor").run_requests


def test_work_under_way_is_waited_for(team):
    team.commit()
    team.execute("load_context_pack", team.tick("git_sensor"))
    run = team.instance.create_run_for_job(defs.resolve_job_def("evaluate_pack"))
    assert "under way" in team.tick("context_pack_sensor").skip_message
    team.instance.report_run_failed(run)
    assert team.tick("context_pack_sensor").run_requests


def test_a_measure_on_one_case_does_not_set_off_a_full_one(team):
    team.measure("--case", "tiny-001")
    assert "evaluates it too" in team.tick("context_pack_sensor").skip_message
    team.materialize("context_pack", model="mock")
    assert "mock is not the configured model" in team.tick("context_pack_sensor").skip_message


def test_without_a_model_they_skip_and_say_why_until_one_is_named(team):
    team.configure(model=None)
    team.commit()
    for tick in (team.tick("git_sensor"), team.tick("context_pack_sensor"), team.weekly_tick()):
        assert not tick.run_requests and "Set `model` in embedeval.toml" in tick.skip_message
    team.configure(model=MODEL)
    assert team.tick("git_sensor").run_requests


def test_outside_git_the_sensor_says_so_and_the_schedule_takes_the_file(team):
    assert "is in no git repository" in team.tick("git_sensor").skip_message
    assert [r.partition_key for r in team.weekly_tick().run_requests] == [partition(GOOD)]


def test_an_unchanged_week_is_free_and_new_factors_ask_the_expert_arm_alone(team):
    team.commit()
    team.follow()
    team.model.calls.clear()
    [run] = team.execute("measure", team.weekly_tick())
    assert run.success and team.model.calls == []
    assert [check.passed for check in run.get_asset_check_evaluations()] == [True] * 6

    team.write({"factors.md": (team.root / "factors.md").read_text() + NEW_FACTOR})
    team.execute("measure", team.weekly_tick())
    assert ["Count twice." in call.prompt for call in team.model.calls] == [True, True]


def test_the_schedule_keeps_to_the_cap(team):
    team.configure(max_calls=5)
    [run] = team.execute("measure", team.weekly_tick())
    assert not run.success and team.model.calls == []


NEW_FACTOR = """
| ID | Factor | Strength | Principle |
|---|---|---|---|
| G1 | Miscount | High | Count twice. |
"""


def failing_checks(run):
    checks = run.get_asset_check_evaluations()
    return {c.check_name: c.metadata["offenders"].value for c in checks if not c.passed}


def test_an_edit_to_the_factors_shows_as_drift_with_no_call(team):
    team.measure()
    assert not team.tick("input_sensor").asset_events
    team.write({"factors.md": (team.root / "factors.md").read_text() + NEW_FACTOR})
    tick = team.tick("input_sensor")
    assert [event.asset_key for event in tick.asset_events] == [dg.AssetKey("failure_factors")]
    [run] = team.execute("check_expert_pack", tick)
    assert failing_checks(run) == {
        "covers_high_factors": ["G1"],
        "in_step_with_factors": ["expert_pack"],
    }
    assert not team.tick("input_sensor").asset_events


def test_checks_name_what_is_wrong_with_a_teams_own_factors(team):
    embedeval("expert-pack")
    team.write({"factors.md": NEW_FACTOR.replace("Count twice", "Call k_sleep")})
    [run] = team.execute("measure", team.weekly_tick())
    failing = failing_checks(run)
    assert failing["no_api_names"] == ["k_sleep"]
    assert failing["within_token_budget"][0].startswith("-1,1")
    assert "expert.md" in failing["in_step_with_factors"]


def test_a_malformed_factor_table_fails_the_run_by_line(team):
    team.write({"factors.md": NEW_FACTOR.replace("High", "Huge")})
    [run] = team.execute("measure", team.weekly_tick())
    [failure] = run.get_step_failure_events()
    assert "factors.md:4" in str(failure.event_specific_data.error)
    assert team.model.calls == []

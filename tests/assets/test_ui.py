"""The real webserver and daemon, as `embedeval ui` starts them."""

import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import dagster as dg
import psutil
import pytest
import yaml
from embedeval_dagster.assets import defs
from playwright.sync_api import expect, sync_playwright
from support.calls import wait_until
from support.endpoint import Say
from support.graph import GOOD, OTHER, embedeval, free_port, partition, running_ui

from embedeval_dagster.errors import UserError
from embedeval_dagster.text import content_hash

pytestmark = pytest.mark.filterwarnings("ignore:Non-compliant tag keys")

ROOT = Path(__file__).parents[2]
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def last_success(team):
    done = team.instance.get_runs(dg.RunsFilter(statuses=[dg.DagsterRunStatus.SUCCESS]), limit=1)
    return done and done[0].job_name


def reported(team, commit):
    is_evaluation = last_success(team) == "evaluate_pack"
    return is_evaluation and team.metadata("comparison_report")["commit"] == commit


def wait(condition):
    wait_until(lambda: condition() or time.sleep(1), seconds=240)


def test_a_commit_becomes_a_comparison_and_an_edit_makes_its_dependents_stale(
    team, tmp_path_factory
):
    team.configure(attempts=1)
    (team.root / "CLAUDE.md").unlink()
    # Dagster reads such a file by itself. The command line does not, and the two must agree.
    team.write({".env": "EMBEDEVAL_ATTEMPTS=2\n"})
    team.commit()
    with running_ui(tmp_path_factory.mktemp("ui") / "log") as server:
        first = team.commit_pack(GOOD)
        wait(lambda: reported(team, first))
        assert len(team.model.calls) == 6 and team.latest().lift == 1

        team.model.calls.clear()
        second = team.commit_pack(OTHER)
        wait(lambda: reported(team, second))
        assert [OTHER in call.prompt for call in team.model.calls] == [True, True]
        assert team.latest().pack_commit == second
        old, current = partition(GOOD), partition(OTHER)
        assert server.stale(old) == server.stale(current) == set()

        team.edit("suite/tiny-001/prompt.md", "write", "please write")
        wait(lambda: server.stale(current))
        assert server.stale(current) == {"bare_results", "run_results", "expert_results"}
        team.execute("measure", team.weekly_tick())
        assert server.stale(current) == set()

        team.edit("factors.md", "| High |", "| Low |")
        wait(lambda: server.stale(current))
        assert server.stale(current) == {"expert_pack"}
        wait(lambda: last_success(team) == "check_expert_pack")
        assert not team.check("expert_pack", "in_step_with_factors").passed
        team.execute("measure", team.weekly_tick())
        assert server.stale(current) == set()
        assert team.check("expert_pack", "in_step_with_factors").passed
        # Nobody asked for the old version to be refreshed.
        assert "expert_pack" in server.stale(old)

        # A finished run leaves no process behind.
        def runs():
            children = psutil.Process(server.process.pid).children(recursive=True)
            return [c for c in children if "--multiprocessing-fork" in command_of(c)]

        wait(lambda: not runs())


def command_of(process):
    try:
        return process.cmdline()
    except psutil.Error:
        return []


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on PATH")
def test_a_partition_is_materialized_in_the_browser_and_ctrl_c_leaves_nothing(
    team, tmp_path_factory
):
    team.configure(model=None, attempts=1)
    log = tmp_path_factory.mktemp("ui") / "log"
    with running_ui(log) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS
        )
        page = browser.new_page(viewport={"width": 1600, "height": 1200})
        page.set_default_timeout(120_000)
        elsewhere = []
        page.route(
            lambda url: not url.startswith(server.url),
            lambda route: (elsewhere.append(route.request.url), route.abort()),
        )
        page.goto(f"{server.url}/asset-groups")
        page.get_by_role("button", name="Materialize all").click()
        for key in ("mock", content_hash(GOOD)):
            page.get_by_text("Select a partition or create one").first.click()
            page.get_by_role("menuitem").filter(has_text=key).click()
            page.get_by_text("Launch runs to materialize").click()
        page.get_by_role("button", name="Launch 1 run").click()
        # The page's requests go through only while Playwright does the waiting.
        wait_until(
            lambda: (
                page.wait_for_timeout(500) or any(r.is_finished for r in team.instance.get_runs())
            )
        )
        assert team.latest().model == "mock" and team.model.calls == []

        page.goto(f"{server.url}/assets/comparison_report?view=events")
        page.get_by_text("Show Markdown").first.click()
        expect(page.get_by_role("dialog").get_by_role("cell", name="OVERALL")).to_be_visible()
        expect(page.get_by_role("dialog")).to_contain_text(re.compile("simulated", re.I))
        browser.close()
        assert elsewhere == []

        assert server.query("{ instance { info } }")["instance"]["info"].count("enabled: false")
        with pytest.raises(UserError, match="already runs"):
            embedeval("ui", "--port", str(free_port()))
        family = psutil.Process(server.process.pid).children(recursive=True)
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0
        wait(lambda: not any(map(command_of, family)))
    assert "Traceback" not in log.read_text()


def test_killing_ui_outright_ends_its_servers_and_the_run_that_is_spending(team, tmp_path_factory):
    team.configure(attempts=1)
    team.model.respond = lambda call: Say("Too late.", delay=600)
    team.commit()
    with running_ui(tmp_path_factory.mktemp("ui") / "log") as server:
        wait(lambda: team.model.calls)
        family = psutil.Process(server.process.pid).children(recursive=True)
        assert any("--multiprocessing-fork" in command_of(process) for process in family)
        server.process.kill()
        try:
            wait_until(lambda: not any(map(command_of, family)), seconds=30)
        finally:
            for survivor in filter(command_of, family):
                survivor.kill()


def test_a_port_in_use_is_refused(team):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(UserError, match="--port"):
        embedeval("ui", "--port", str(taken.getsockname()[1]))


def test_the_workspace_loads_with_no_key_and_no_settings(tmp_path):
    command = [sys.executable, "-m", "dagster", "job", "list", "-w", ROOT / "workspace.yaml"]
    shutil.copy(ROOT / "dagster.yaml", tmp_path)
    listed = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "Job: measure" in listed.stdout
    assert [path.name for path in tmp_path.iterdir()] == ["dagster.yaml"]


def test_every_asset_is_described_and_has_columns():
    specs = defs.resolve_all_asset_specs()
    assert len(specs) >= 9
    assert all(s.description and s.metadata["dagster/column_schema"].columns for s in specs)


def test_telemetry_is_off_for_dagster_dev_and_stays_off_in_the_store(team):
    assert yaml.safe_load((ROOT / "dagster.yaml").read_text())["telemetry"] == {"enabled": False}
    team.write({".embedeval/dagster/dagster.yaml": ""})
    assert not team.instance.telemetry_enabled

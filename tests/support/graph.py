"""A repository with two tiny cases and a scripted model, and the asset graph on its store."""

import json
import os
import signal
import socket
import subprocess
import sys
import urllib.request
from contextlib import contextmanager

import dagster as dg
import pytest
from embedeval_dagster.assets import defs
from embedeval_dagster.assets.instance import open_instance
from support.calls import MODEL, RIGHT, WRONG, fenced, wait_until, write_case
from support.project import Project
from typer.testing import CliRunner

from embedeval_dagster.cli.app import app
from embedeval_dagster.packs.factors import BUNDLED_FACTORS
from embedeval_dagster.store.measurements import latest_measurement
from embedeval_dagster.text import content_hash

PARTITIONED = [
    *("context_pack", "expert_pack", "bare_results", "run_results", "expert_results"),
    *("case_effects", "comparison_report"),
]
GOOD = "Team rule: always multiply.\n"
OTHER = "Team rule: multiply, and keep it short.\n"
BAD = "Team rule: do as little as you can.\n"


def obedient(call):
    """Right under the expert pack and under a pack that says to multiply; otherwise wrong."""
    helped = "multiply" in call.prompt or "Firmware engineering principles" in call.prompt
    return fenced(RIGHT if helped else WRONG)


def embedeval(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


class Team(Project):
    def __init__(self, lab):
        super().__init__(lab.folder)
        self.home, self.model, self.start = lab.home, lab.model, lab.start
        self.model.respond = obedient
        self.write({"CLAUDE.md": GOOD, "factors.md": BUNDLED_FACTORS.read_bytes()})
        self.configure()
        self._cursors = {}
        self._instance = None

    def configure(self, **chosen):
        values = {"model": MODEL, "cases": ["suite"], "factors": "factors.md", **chosen}
        lines = [f"{k} = {json.dumps(v)}\n" for k, v in values.items() if v is not None]
        self.write({"embedeval.toml": "".join(lines)})

    def add_cases(self, last):
        for number in range(3, last + 1):
            write_case(self.root / "suite", number)

    def edit(self, name, old, new):
        text = (self.root / name).read_text(encoding="utf-8")
        assert old in text
        self.write({name: text.replace(old, new, 1)})

    def commit_pack(self, text):
        return self.write({"CLAUDE.md": text}).commit()

    def measure(self, *arguments):
        """Afterwards, `model.calls` holds this command's calls alone."""
        self.model.calls.clear()
        return embedeval("measure", *arguments)

    def latest(self):
        return latest_measurement(self.home)

    @property
    def instance(self):
        self._instance = self._instance or open_instance(self.home)
        return self._instance

    def metadata(self, asset):
        event = self.instance.get_latest_materialization_event(dg.AssetKey(asset))
        return {name: item.value for name, item in event.asset_materialization.metadata.items()}

    def check(self, asset, name):
        key = dg.AssetCheckKey(dg.AssetKey(asset), name)
        return self.instance.get_latest_asset_check_evaluation_record(key).evaluation

    def tick(self, name):
        """Evaluate a sensor once, keeping its cursor and events as the daemon would."""
        context = dg.build_sensor_context(
            instance_ref=self.instance.get_ref(),
            cursor=self._cursors.get(name),
            definitions=defs,
            resources=defs.resources,
        )
        with context:
            result = defs.resolve_sensor_def(name).evaluate_tick(context)
        self._cursors[name] = result.cursor
        for event in result.asset_events:
            self.instance.report_runless_asset_event(event)
        return result

    def weekly_tick(self):
        repository = defs.get_repository_def()
        context = dg.build_schedule_context(
            self.instance, resources=defs.resources, repository_def=repository
        )
        with context:
            return defs.resolve_schedule_def("weekly_refresh").evaluate_tick(context)

    def execute(self, job, tick):
        """Run what a tick asked for."""
        return [
            defs.resolve_job_def(job).execute_in_process(
                request.run_config, self.instance, request.partition_key, raise_on_error=False
            )
            for request in tick.run_requests
        ]

    def follow(self):
        """One round of both sensors. Returns the evaluations."""
        self.model.calls.clear()
        self.execute("load_context_pack", self.tick("git_sensor"))
        return self.execute("evaluate_pack", self.tick("context_pack_sensor"))

    def materialize(self, *assets, pack=GOOD, model=MODEL):
        """As the UI's button does: a partition and a selection, with no run config."""
        return defs.resolve_implicit_global_asset_job_def().execute_in_process(
            instance=self.instance,
            partition_key=partition(pack, model),
            asset_selection=[dg.AssetKey(asset) for asset in assets],
        )


def partition(text, model=MODEL):
    return f"{model}|{content_hash(text)}"


@pytest.fixture
def team(lab):
    made = Team(lab)
    yield made
    if made._instance:
        made._instance.dispose()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    def __init__(self, process, port):
        self.process, self.port, self.url = process, port, f"http://127.0.0.1:{port}"

    def query(self, query):
        request = urllib.request.Request(
            f"{self.url}/graphql",
            json.dumps({"query": query}).encode(),
            {"Content-Type": "application/json"},
        )
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
            return json.load(reply)["data"]

    def stale(self, key):
        """The assets that Dagster itself holds to be out of date in a partition."""
        status = f"staleStatusByPartition(partitions: [{json.dumps(key)}])"
        keys = ", ".join(f'{{path: ["{name}"]}}' for name in PARTITIONED)
        nodes = self.query(
            f"{{ assetNodes(assetKeys: [{keys}]) {{ assetKey {{ path }} {status} }} }}"
        )
        return {
            node["assetKey"]["path"][0]
            for node in nodes["assetNodes"]
            if node["staleStatusByPartition"] != ["FRESH"]
        }


@contextmanager
def running_ui(log):
    """The real `embedeval ui`, in the working folder."""
    port = free_port()
    program = "from embedeval_dagster.cli.app import main; main()"
    with log.open("w") as file:
        command = [sys.executable, "-c", program, "ui", "--port", str(port)]
        process = subprocess.Popen(command, stdout=file, stderr=file, stdin=subprocess.DEVNULL)
    try:
        wait_until(lambda: "Dagster is at" in log.read_text() or process.poll() is not None)
        assert process.poll() is None, log.read_text()
        yield Server(process, port)
    finally:
        process.send_signal(signal.SIGINT if os.name == "posix" else signal.SIGTERM)
        process.wait(60)

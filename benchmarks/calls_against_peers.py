"""Time `embedeval run`, promptfoo and Inspect AI on one loopback model that takes 1 s a call.

python -m benchmarks.calls_against_peers [--promptfoo PROGRAM --node FOLDER] [--inspect PROGRAM]
"""

import argparse
import json
import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.timed import EMBEDEVAL, Usage, timed
from embedeval_dagster.cases.discovery import select_cases
from embedeval_dagster.cases.prompt import task_text
from embedeval_dagster.settings import Settings
from tests.support.endpoint import Endpoint, Say

MODEL = "gpt-4o-mini"
AT_ONCE = "64"
INSPECT_TASK = """
from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.scorer import includes

@task
def calls():
    samples = [Sample(input={prompt!r}, target={wanted!r}) for _ in range({calls})]
    return Task(dataset=samples, scorer=includes())
"""
QUIET_PROMPTFOO = {"PROMPTFOO_DISABLE_TELEMETRY": "1", "PROMPTFOO_DISABLE_UPDATE": "1"}

# Given a folder and a number of calls, sets the tool up and returns its command.
Tool = Callable[[Path, int], list[str]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=600)
    parser.add_argument("--promptfoo", help="the promptfoo program")
    parser.add_argument("--node", help="the folder that holds `node`, if not on PATH")
    parser.add_argument("--inspect", help="the inspect program")
    options = parser.parse_args()

    case = next(case for case in select_cases(Settings()) if case.entry_points)
    prompt, wanted = task_text(case), case.entry_points[0]
    reply = f"```c\n{case.files('reference')[0].read_text(encoding='utf-8')}```"

    def embedeval(folder: Path, calls: int) -> list[str]:
        return [EMBEDEVAL, "run", "-m", f"openai/{MODEL}", "--case", case.id, "-a", str(calls)]

    def promptfoo(folder: Path, calls: int) -> list[str]:
        test = {"vars": {"task": prompt}, "assert": [{"type": "contains", "value": wanted}]}
        config = {"prompts": ["{{task}}"], "providers": [f"openai:chat:{MODEL}"]}
        (folder / "promptfooconfig.json").write_text(json.dumps(config | {"tests": [test] * calls}))
        return [options.promptfoo, "eval", "-j", AT_ONCE, "--no-cache", "--no-table"]

    def inspect(folder: Path, calls: int) -> list[str]:
        task = INSPECT_TASK.format(prompt=prompt, wanted=wanted, calls=calls)
        (folder / "calls.py").write_text(task, encoding="utf-8")
        return [
            *(options.inspect, "eval", "calls.py", "--model", f"openai/{MODEL}"),
            *("-M", "responses_api=false", "--max-connections", AT_ONCE, "--display", "none"),
        ]

    tools: dict[str, Tool] = {
        "embedeval, default": embedeval,
        "embedeval": lambda folder, calls: [*embedeval(folder, calls), "--concurrency", AT_ONCE],
    }
    tools |= {"promptfoo": promptfoo} if options.promptfoo else {}
    tools |= {"Inspect AI": inspect} if options.inspect else {}

    used = {}
    for name, tool in tools.items():
        # A first small run, so that no tool is timed while it fills a cache of its own.
        measure(tool, 2, reply, options.node)
        used[name], peak = measure(tool, options.calls, reply, options.node)
        wall, cpu, megabytes = used[name]
        print(f"{name:19} {wall:5.1f} s, {cpu:5.1f} s of CPU, {megabytes:5.0f} MB, {peak} at once")

    speed_up = options.calls / used["embedeval, default"].wall_seconds
    print(f"Default settings: {speed_up:.1f} times as fast as one call at a time")
    ours = used["embedeval"]
    for name in sorted(used.keys() & {"promptfoo", "Inspect AI"}):
        print(
            f"Against {name}: {ours.wall_seconds / used[name].wall_seconds:.2f} of its time, "
            f"{ours.cpu_seconds / used[name].cpu_seconds:.2f} of its CPU"
        )


def measure(tool: Tool, calls: int, reply: str, node: str | None) -> tuple[Usage, int]:
    with tempfile.TemporaryDirectory() as folder, Endpoint(lambda _: Say(reply, delay=1)) as model:
        variables = model.variables | QUIET_PROMPTFOO
        variables["PROMPTFOO_CONFIG_DIR"] = variables["XDG_DATA_HOME"] = folder
        variables["PATH"] = os.pathsep.join(filter(None, [node, os.environ["PATH"]]))
        command = tool(Path(folder), calls)
        usage = timed(command, Path(folder), variables)
    if len(model.calls) != calls:
        sys.exit(f"{command[0]} made {len(model.calls)} calls instead of {calls}.")
    return usage, model.peak


if __name__ == "__main__":
    main()

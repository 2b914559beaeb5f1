"""Kill `embedeval measure` again and again while a fifth of the replies are faults.

python -m benchmarks.calls_under_crashes [--cases 20] [--kills 10] [--seed 1]
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

from benchmarks.calls_through_measure import PACK
from benchmarks.timed import EMBEDEVAL, clean_environment, timed
from embedeval_dagster.cases.discovery import select_cases
from embedeval_dagster.cases.prompt import task_text
from embedeval_dagster.settings import Settings
from embedeval_dagster.store.answers import answers_of
from embedeval_dagster.text import content_hash
from tests.support.endpoint import Call, Endpoint, Say

MODEL = "openai/gpt-4o-mini"
ATTEMPTS = 3
FAULTS = [Say(status=429, headers={"Retry-After": 1}), Say(status=500), Say(drop=True), Say("")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=20)
    parser.add_argument("--kills", type=int, default=10)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    dice = random.Random(options.seed)
    cases = select_cases(Settings())[: options.cases]
    samples = {task_text(case): case.files("reference") + case.files("faulty") for case in cases}
    command = [EMBEDEVAL, "measure", str(PACK), "-m", MODEL, "-a", str(ATTEMPTS)]
    command += ["--output-json", "report.json", *(f"--case={case.id}" for case in cases)]
    answered: list[str] = []

    def respond(call: Call) -> Say:
        files = next(files for task, files in samples.items() if call.prompt.endswith(task))
        file = random.Random(call.prompt).choice(files)
        answered.append(content_hash(call.prompt))
        return Say(f"```\n{file.read_text(encoding='utf-8')}```", delay=dice.uniform(0.5, 3))

    def respond_badly(call: Call) -> Say:
        return dice.choice(FAULTS) if dice.random() < 0.2 else respond(call)

    with tempfile.TemporaryDirectory() as name, Endpoint(respond) as model:
        seconds = timed(command, Path(name), model.variables).wall_seconds
        clean = undated(json.loads(Path(name, "report.json").read_bytes()))

    repeats = 0
    with tempfile.TemporaryDirectory() as name, Endpoint(respond_badly) as model:
        environment = clean_environment(Path(name), model.variables)
        for life in range(options.kills + 1):
            stored = Counter(a.prompt_hash for a in answers_of(Path(name, "store"), MODEL))
            answered.clear()
            if life < options.kills:
                quiet: Any = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
                with subprocess.Popen(command, cwd=name, env=environment, **quiet) as process:
                    time.sleep(moment := dice.uniform(0, 0.6 * seconds))
                    ending = "killed" if process.poll() is None else "already done"
                    process.kill()
                time.sleep(0.2)  # Requests that were on their way belong to this life.
                print(f"{stored.total():4} stored at the start; {ending} after {moment:.1f} s")
            else:
                timed(command, Path(name), model.variables)
            repeats += sum(max(0, n + stored[h] - ATTEMPTS) for h, n in Counter(answered).items())
        same = undated(json.loads(Path(name, "report.json").read_bytes())) == clean

    print(f"The report {'equals' if same else 'DIFFERS FROM'} a clean run's, dates aside.")
    print(f"Stored answers that were asked again: {repeats}")
    sys.exit(0 if same and not repeats else 1)


def undated(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: undated(item) for key, item in value.items() if not key.endswith("_at")}
    return [undated(item) for item in value] if isinstance(value, list) else value


if __name__ == "__main__":
    main()

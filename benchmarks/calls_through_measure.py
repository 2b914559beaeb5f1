"""Time a whole `embedeval measure`, with real grading, on a loopback model that takes 10 s a call.

python -m benchmarks.calls_through_measure [--calls 1080] [--delay 10]
"""

import argparse
import json
import math
import sys
import tempfile
from pathlib import Path

from benchmarks.timed import EMBEDEVAL, timed
from embedeval_dagster.cases.discovery import select_cases
from embedeval_dagster.cases.prompt import task_text
from embedeval_dagster.grading.grader import prepare
from embedeval_dagster.settings import Settings
from tests.support.endpoint import Call, Endpoint, Say

AT_ONCE = 64
ARMS = 3
PACK = Path(__file__).parents[1] / "context_packs" / "example-team.md"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=1080)
    parser.add_argument("--delay", type=float, default=10)
    options = parser.parse_args()

    # As many cases as divide the calls evenly, spread over the library.
    library, per_arm = select_cases(Settings()), options.calls // ARMS
    count = max(n for n in range(1, len(library) + 1) if per_arm % n == 0)
    cases = [library[index * len(library) // count] for index in range(count)]
    prepare(cases)
    samples = {task_text(case): case.files("reference") + case.files("faulty") for case in cases}

    def respond(call: Call) -> Say:
        files = next(files for task, files in samples.items() if call.prompt.endswith(task))
        file = files[call.number // ARMS % len(files)]
        # No two answers are equal, so every one is built and run.
        comment = "//" if file.suffix in (".c", ".dts", ".overlay") else "#"
        code = f"{file.read_text(encoding='utf-8')}{comment} answer {call.number}\n"
        return Say(f"```{file.suffix[1:]}\n{code}```", delay=options.delay)

    command = [
        *(EMBEDEVAL, "measure", str(PACK), "--model", "openai/gpt-4o-mini"),
        *("--attempts", str(per_arm // count), "--concurrency", str(AT_ONCE)),
        *("--output-json", "report.json", *(f"--case={case.id}" for case in cases)),
    ]
    with tempfile.TemporaryDirectory() as folder, Endpoint(respond) as model:
        first = timed(command, Path(folder), model.variables)
        runs = json.loads(Path(folder, "report.json").read_bytes())["runs"]
        second = timed(command, Path(folder), model.variables)
    if len(model.calls) != per_arm * ARMS:
        sys.exit(f"The two runs made {len(model.calls)} calls instead of {per_arm * ARMS}.")

    ideal = math.ceil(len(model.calls) / AT_ONCE) * options.delay
    print(
        f"{len(model.calls)} calls on {count} cases, {sum(run['ungraded'] for run in runs)} "
        f"ungraded: {first.wall_seconds:.1f} s, {first.wall_seconds / ideal:.3f} times the ideal "
        f"{ideal:g} s; {first.cpu_seconds:.1f} s of CPU; {first.peak_megabytes:.0f} MB\n"
        f"Again, with no call: {second.wall_seconds:.1f} s, {second.cpu_seconds:.1f} s of CPU"
    )


if __name__ == "__main__":
    main()

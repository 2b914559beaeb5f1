"""CPU time to grade one answer, the compiler's included.

uv run python -m benchmarks.grading_time
"""

import resource
import statistics
import time

from embedeval_dagster.cases.discovery import select_cases
from embedeval_dagster.grading.grader import grade
from embedeval_dagster.settings import Settings
from embedeval_dagster.text import read_text


def cpu_ms() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (time.process_time() + children.ru_utime + children.ru_stime)


def main() -> None:
    spent: dict[str, list[float]] = {"reference": [], "faulty": []}
    for case in select_cases(Settings()):
        grade(case, read_text(case.files("faulty")[0]))  # Loads the scenario and the SDK.
        for folder, times in spent.items():
            for file in case.files(folder):
                began = cpu_ms()
                grade(case, read_text(file))
                times.append(cpu_ms() - began)
    for kind, times in {**spent, "all": spent["reference"] + spent["faulty"]}.items():
        median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(
            f"{kind:10} {len(times):4} answers: median {median:.0f} ms, 95th percentile {slow:.0f} ms"
        )


if __name__ == "__main__":
    main()

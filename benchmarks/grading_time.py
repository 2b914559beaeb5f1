"""CPU time to grade one answer, the compiler's included.

uv run python -m benchmarks.grading_time
"""

import json
import resource
import statistics
import time
from collections import defaultdict

from embedeval_dagster.cases.discovery import select_cases
from embedeval_dagster.grading.extract import extract_code
from embedeval_dagster.grading.grader import grade
from embedeval_dagster.providers.replay import DEMO
from embedeval_dagster.settings import Settings
from embedeval_dagster.text import read_text


def cpu_ms() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (time.process_time() + children.ru_utime + children.ru_stime)


def main() -> None:
    recorded = defaultdict(list)
    for row in map(json.loads, DEMO.read_bytes().splitlines()):
        recorded[row["case_id"]].append(row["reply"])
    spent = defaultdict(list)
    for case in select_cases(Settings()):
        answers = {
            "references": [read_text(file) for file in case.files("reference")],
            "faulty": [read_text(file) for file in case.files("faulty")],
            "demo": [extract_code(reply, case) for reply in recorded[case.id]],
        }
        grade(case, answers["faulty"][0])  # Loads the scenario and the SDK.
        for kind, codes in answers.items():
            for code in codes:
                began = cpu_ms()
                grade(case, code)
                spent[kind].append(cpu_ms() - began)
    spent["all"] = [ms for times in spent.values() for ms in times]
    for kind, times in spent.items():
        median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"{kind:10} {len(times):4}: median {median:.0f} ms, 95th percentile {slow:.0f} ms")


if __name__ == "__main__":
    main()

"""Coverage, false alarms and power of the analysis, on simulated arms with known pass chances.

python -m benchmarks.error_rates [--runs 2000]
"""

import argparse
from collections.abc import Callable, Iterable
from itertools import product

from tests.support import error_rates
from tests.support.error_rates import NOISE

DESIGNS = list(product(NOISE, (10, 30, 120), (1, 3)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=2000)
    runs = parser.parse_args().runs
    for trial in (error_rates.no_difference, error_rates.real_difference):
        print_table(trial, runs, ["noise", "cases", "attempts"], DESIGNS)
    for trial in (error_rates.fallen_category, error_rates.planted_factor):
        print_table(trial, runs, ["noise", "attempts"], product(NOISE, (1, 3)))


def print_table(trial: Callable, runs: int, names: list[str], designs: Iterable[tuple]) -> None:
    print(f"\n{trial.__doc__} {runs} runs a row.\n")
    for number, design in enumerate(designs):
        found = error_rates.means(trial, runs, *design)
        if number == 0:
            print("|", " | ".join([*names, *found]), "|")
            print("|---" * (len(names) + len(found)) + "|")
        cells = [*map(str, design), *(figure(name, value) for name, value in found.items())]
        print("|", " | ".join(cells), "|", flush=True)


def figure(name: str, value: float) -> str:
    if name == "calls":
        return f"{value:,.0f}"
    return f"{100 * value:.1f}{' pp' if name == 'half-width' else '%'}"


if __name__ == "__main__":
    main()

"""False alarms, power and calls of gate, measure --confirm and explain, on a simulated model.

python -m benchmarks.decisions [--runs 1000]
"""

import argparse
from itertools import product

from tests.support import decisions
from tests.support.error_rates import NOISE

from .error_rates import print_table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1000)
    runs = parser.parse_args().runs
    print_table(decisions.gate, runs, ["noise", "edit"], product(NOISE, decisions.EDITS))
    for trial in (decisions.confirm, decisions.explain):
        print_table(trial, runs, ["noise"], product(NOISE))
    print_table(decisions.leave_one_out, runs, ["noise", "attempts"], product(NOISE, (3, 4, 5, 6)))


if __name__ == "__main__":
    main()

"""A broken build is put down to the pack only for a name that the pack gives as one."""

import pytest

from embedeval_dagster.cases.prompt import Prompt
from embedeval_dagster.evaluation.judge import pack_names
from embedeval_dagster.grading.verdict import Verdict

PROMPT = Prompt(
    prefix="Log using LOG_HEX, e.g. from os/log.h. "
    "Call panic() or `trace` on a `struct job`. k_sleep",
    task="Use k_sleep. Do not panic.",
)


@pytest.mark.parametrize(
    ("name", "from_pack"),
    [
        *((name, True) for name in ("LOG_HEX", "os/log.h", "panic", "trace", "job")),
        *((name, False) for name in ("using", "g", "Log", "LOG", "k_sleep", "invented_call")),
    ],
)
def test_which_names_come_from_the_pack(name, from_pack):
    verdict = Verdict(outcome="fail", unknown_names=(name,))
    assert pack_names(verdict, PROMPT) == (name,) * from_pack

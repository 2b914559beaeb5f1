"""What must hold for an expert pack. Each check returns its offenders; none means it passed."""

import re
from collections.abc import Sequence
from pathlib import Path

from embedeval_dagster.packs.expert import (
    TARGET_TOKENS,
    TOKEN_TOLERANCE,
    built_files,
    covering_lines,
)
from embedeval_dagster.packs.factors import Factor
from embedeval_dagster.packs.model import estimate_tokens
from embedeval_dagster.text import read_text

_API_NAME = re.compile(
    r"""\b(?:
        \w+(?=\((?!s\)))                              # a call, but not "buffer(s)"
      | (?=\w*_)\w{2,}                                # k_sleep, CONFIG_GPIO, __DMB
      | (?=[a-z]+[A-Z][a-z]{2})\w+                    # xQueueSend
      | \w+\.h                                        # a header
      | (?:m|c|re|k[mz])alloc | kfree | v?(?:s|sn|f)?print[fk] | mem(?:cpy|move|set|cmp)
      | str(?:n?cpy|n?cat|n?cmp|len) | ioctl
    )\b""",
    re.VERBOSE | re.ASCII,
)


def uncovered_high_factors(factors: Sequence[Factor], text: str) -> list[str]:
    """The ids of High factors whose principle the text lacks."""
    covered = covering_lines(factors, text)
    return [f.id for f in factors if f.strength == "High" and f.id not in covered]


def tokens_outside_budget(text: str) -> int:
    """How far the text is over (positive) or under (negative) the budget; 0 within it."""
    tokens = estimate_tokens(text)
    lowest, highest = TARGET_TOKENS - TOKEN_TOLERANCE, TARGET_TOKENS + TOKEN_TOLERANCE
    return tokens - min(max(tokens, lowest), highest)


def api_names(text: str) -> list[str]:
    """Words that are shaped like C identifiers, or are well-known library functions."""
    return sorted(set(_API_NAME.findall(text)))


def stale_files(factors: Sequence[Factor], folder: Path) -> list[str]:
    """The built files in `folder` that are missing or out of step with the factors."""
    return [
        name
        for name, text in built_files(factors).items()
        if not (folder / name).is_file() or read_text(folder / name) != text
    ]

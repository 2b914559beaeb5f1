"""What must hold for an expert pack. Each check returns its offenders; none means it passed."""

import re
from collections.abc import Sequence
from pathlib import Path

from embedeval_dagster.packs.expert import (
    PACK_FILE,
    TARGET_TOKENS,
    TOKEN_TOLERANCE,
    build_expert_text,
    covering_lines,
    stale_files,
)
from embedeval_dagster.packs.factors import Factor, load_factors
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


def expert_problems(factors_file: Path) -> list[str]:
    """Every check on a factors file and the files built beside it, as sentences."""
    factors = load_factors(factors_file)
    folder = factors_file.parent
    text = build_expert_text(factors)
    saved = read_text(folder / PACK_FILE) if (folder / PACK_FILE).is_file() else text
    problems = [
        f"{folder / name} is missing or out of step with the factors. Run `embedeval expert-pack`."
        for name in stale_files(factors, folder)
    ]
    if uncovered := uncovered_high_factors(factors, saved):
        problems.append(f"{PACK_FILE} lacks the High factors {', '.join(uncovered)}.")
    if excess := tokens_outside_budget(text):
        step = "Shorten or demote High factors." if excess > 0 else "Add factors."
        problems.append(
            f"The pack is about {estimate_tokens(text):,} tokens, outside {TARGET_TOKENS:,} "
            f"± {TOKEN_TOLERANCE}. {step}"
        )
    if names := api_names(text):
        problems.append(f"The pack names APIs: {', '.join(names)}. State the principle instead.")
    return problems

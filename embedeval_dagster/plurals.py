"""A number with its noun or its currency, for any stage that words a message."""

from math import floor, log10


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def dollars(amount: float) -> str:
    """Under ten cents it keeps two figures, so that a small cost does not read as none."""
    decimals = 1 - floor(log10(amount)) if 0 < amount < 0.1 else 2
    return f"${amount:,.{decimals}f}"

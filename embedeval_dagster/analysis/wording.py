"""How numbers are written, in sentences and in tables."""

from embedeval_dagster.analysis.differences import Difference
from embedeval_dagster.plurals import counted

NOTHING = "–"


def percent(rate: float | None) -> str:
    """Rounding never turns "nearly all" into 100%, or "a few" into 0%."""
    if rate is None:
        return NOTHING
    return f"{min(max(rate, 0.01), 0.99) if 0 < rate < 1 else rate:.0%}"


def points(fraction: float, digits: int = 0) -> str:
    """Signed percentage points. A value near 0 keeps its sign, since a verdict may rest on it."""
    return "0" if fraction == 0 else f"{fraction * 100:+.{digits}f}".replace("-", "−")


def with_interval(difference: Difference, digits: int = 0) -> str:
    if difference.value is None or difference.ci is None:
        return NOTHING
    value, low, high = (points(x, digits) for x in (difference.value, *difference.ci))
    return f"{value}pp [{low}, {high}]"


def some_of(names: list[str], limit: int = 6) -> str:
    rest = len(names) - limit
    return ", ".join(names[:limit]) + (f" and {rest} more" if rest > 0 else "")


def text_checked_note(cases: int) -> str:
    return (
        f"{counted(cases, 'text-checked case')}: patterns judged the answer and nothing was run, "
        "so right code can fail and wrong code can pass."
    )

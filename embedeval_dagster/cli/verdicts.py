"""A verdict as terminal text."""

import textwrap

from embedeval_dagster.grading.verdict import Layer, Verdict
from embedeval_dagster.reports.document import printable

TEXT_CHECKED = " (text-checked)"


def headline(verdict: Verdict, text_checked: bool = False) -> str:
    if verdict.outcome != "fail":
        return verdict.outcome + TEXT_CHECKED * text_checked
    if text_checked:
        checks = printable(", ".join(verdict.failed_checks))
        return f"fail: {checks} (layer {verdict.failed_at_layer}, text-checked)"
    layer = Layer(verdict.failed_at_layer or 0).name.lower()
    return f"fail: {', '.join(verdict.failed_checks)} ({layer} layer, factor {verdict.factor})"


def indented_detail(verdict: Verdict, indent: int) -> str:
    """The detail quotes the answer, so its control characters must not reach the terminal."""
    safe = "".join(c if c.isprintable() or c in "\n\t" else ascii(c)[1:-1] for c in verdict.detail)
    return textwrap.indent(safe.rstrip(), " " * indent)

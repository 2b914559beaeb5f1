"""What a plan says to someone who brings upstream's cases or habits, before anything is spent."""

import os
from collections.abc import Iterator, Sequence

from embedeval_dagster.cases.model import Case
from embedeval_dagster.cases.upstream import UpstreamCase
from embedeval_dagster.plurals import counted
from embedeval_dagster.settings import Settings

BUILD_VARIABLE = "EMBEDEVAL_ENABLE_BUILD"


def upstream_notes(cases: Sequence[Case], settings: Settings) -> Iterator[str]:
    if settings.after_date and (undated := sum(not case.created_date for case in cases)):
        yield f"--after-date keeps {counted(undated, 'case')} with no created_date."
    if settings.private_cases and not (settings.include_private or settings.visibility):
        yield "Cases marked private are left out. --include-private adds them."
    text_checked = [case for case in cases if isinstance(case, UpstreamCase)]
    if not text_checked:
        return
    if alone := sum(case.helpers is None for case in text_checked):
        yield (
            f"Warning: no upstream checkout was found for {counted(alone, 'case')}, so checks that "
            "import `embedeval` will give `ungraded`. Add a checkout's cases folder with --cases."
        )
    if os.environ.get(BUILD_VARIABLE, "").lower() in ("1", "local", "docker"):
        yield (
            f"Warning: {BUILD_VARIABLE} has no effect: upstream's cases are only text-checked "
            "here. The bundled cases are built and run."
        )
    if settings.feedback_rounds:
        yield "Feedback rounds return build errors, so text-checked cases get none."

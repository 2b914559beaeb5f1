"""The failure of an answer that its build system refuses."""

from collections.abc import Iterable

from embedeval_dagster.grading.verdict import Failure, Layer


def build_failure(detail: str, unknown_names: Iterable[str] = ()) -> Failure:
    names = tuple(dict.fromkeys(unknown_names))
    return Failure("build", "F1" if names else "F2", detail[:2000], Layer.BUILD, names)

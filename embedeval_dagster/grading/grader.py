"""The grader's front door."""

import traceback
from collections.abc import Callable, Iterable
from pathlib import PurePath

from embedeval_dagster.cases.model import Case
from embedeval_dagster.cases.upstream import UpstreamCase
from embedeval_dagster.errors import UserError
from embedeval_dagster.grading.fingerprint import grader_version, team_build_hash
from embedeval_dagster.grading.verdict import Failure, Layer, Ungraded, Verdict
from embedeval_dagster.house_rules import TeamBuild
from embedeval_dagster.text import content_hash

CONFIGURATION_PLATFORMS = ("kconfig", "devicetree", "yocto")
NO_TEAM_BUILD = TeamBuild()


def grade_key(case: Case, code: str, build: TeamBuild = NO_TEAM_BUILD) -> str:
    """Equal keys give equal verdicts."""
    return grade_keys(build)(case, code)


def grade_keys(build: TeamBuild) -> Callable[[Case, str], str]:
    """`grade_key` for many answers. It reads the team's headers once."""
    build_hash = team_build_hash(build)
    return lambda case, code: content_hash(
        "\0".join([grader_version(), case.content_hash, case.helpers_hash, build_hash, code])
    )


def prepare(cases: Iterable[Case]) -> None:
    """Build the C runtime now, so that workers do not all wait for it."""
    if any(
        not case.text_checked and case.platform not in CONFIGURATION_PLATFORMS for case in cases
    ):
        from embedeval_dagster.grading.build.runtime import compiler_runtime

        compiler_runtime()


def grade(case: Case, code: str, build: TeamBuild = NO_TEAM_BUILD) -> Verdict:
    # Each grader is imported on use: the process that only plans and stores needs neither.
    try:
        if not code.strip():
            raise Failure("no_code", "F7", "the reply holds no code", Layer.ANSWER)
        if isinstance(case, UpstreamCase):
            from embedeval_dagster.grading.upstream.grader import grade_text

            return grade_text(case, code)
        if case.platform in CONFIGURATION_PLATFORMS:
            from embedeval_dagster.grading.configuration.grader import grade_configuration

            return grade_configuration(case, code)
        from embedeval_dagster.grading.firmware import grade_firmware

        return grade_firmware(case, code, build)
    except Failure as failure:
        return failure.verdict()
    except Ungraded as limit:
        return Verdict(outcome="ungraded", detail=str(limit))
    except (UserError, OSError, MemoryError):
        raise  # The set-up's or the machine's trouble must not be stored as a verdict.
    except Exception as crash:
        frame = traceback.extract_tb(crash.__traceback__)[-1]
        place = f"{PurePath(frame.filename).name}:{frame.lineno}"
        return Verdict(
            outcome="ungraded", detail=f"the scenario crashed at {place}: {crash!r:.300}"
        )

"""All that one case's answers are built against, and the build itself."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from embedeval_dagster.cases.model import Case
from embedeval_dagster.errors import UserError
from embedeval_dagster.grading.build import runtime, toolchain
from embedeval_dagster.grading.build.assembly import screen_assembly
from embedeval_dagster.grading.build.image import ANSWER_OBJECT, Image, linker_script
from embedeval_dagster.grading.build.ir import Outline, outline
from embedeval_dagster.grading.checks import load_scenario
from embedeval_dagster.grading.fingerprint import files_hash, headers_in, team_headers
from embedeval_dagster.grading.machine.model import Catalogue
from embedeval_dagster.grading.sdk.platforms import load_platform
from embedeval_dagster.grading.verdict import Failure, Layer, Ungraded
from embedeval_dagster.house_rules import TeamBuild

_COMMENT = re.compile(r"/\*.*?\*/|//[^\n]*", re.S)
_FUNCTION_NAME = re.compile(r"\b([A-Za-z_]\w*)\s*\(")


class Target:
    def __init__(self, case: Case, team: TeamBuild) -> None:
        self._entry_points = case.entry_points
        self._platform = platform = load_platform(case.platform)
        own = team_headers(team) | headers_in(case.path / "context")
        own |= headers_in(case.path / "support")
        self._headers = platform.headers | {n: runtime.clean_header(p) for n, p in own.items()}
        self.catalogue = Catalogue(
            platform.modules, load_scenario(case), _declared(self._headers.values())
        )
        self._own_hash = platform.headers_hash + files_hash(own.values())
        self._objects = [
            *(self._support(p) for p in case.files("support") if p.suffix == ".c"),
            *self._team_objects(team),
            *platform.objects,
            runtime.compiler_runtime(),
        ]

    def build(self, code: str) -> tuple[Image, Outline]:
        try:
            return self._build(code)
        except Failure as failure:
            names = failure.unknown_names
            # Later errors may only follow from the first, so that one decides.
            if (name := toolchain.first_culprit(failure, code)) in self._platform.unmodelled:
                raise Ungraded(f"{name} is real, but not modelled") from failure
            if names and all(name in self.catalogue.traps for name in names):
                failure.factor = "F2"  # The SDK has them: an #include is missing.
            raise

    def _build(self, code: str) -> tuple[Image, Outline]:
        with toolchain.workspace() as folder:
            ir = toolchain.compile_to_ir(folder, code, self._headers)
            found = outline(ir)
            if missing := [name for name in self._entry_points if name not in found.exported]:
                detail = f"{', '.join(missing)} must be defined, and not static"
                raise Failure("entry_point", "F7", detail, Layer.ANSWER)
            toolchain.compile_ir(folder, screen_assembly(ir), ANSWER_OBJECT)
            script = linker_script(found.variables, self.catalogue.traps)
            elf = toolchain.link(folder, script, [ANSWER_OBJECT, *map(str, self._objects)])
        return Image(elf), found

    def _support(self, source: Path) -> Path:
        try:
            return runtime.support_object(source, self._headers, self._own_hash)
        except Failure as failure:
            raise UserError(f"{source} does not build: {failure.detail}") from failure

    def _team_objects(self, team: TeamBuild) -> Iterable[Path]:
        for source in team.sources:
            try:
                yield runtime.support_object(source, self._headers, self._own_hash)
            except Failure as failure:
                # A helper written for one SDK is left out of the cases for the others.
                if not any(name.endswith(".h") for name in failure.unknown_names):
                    raise UserError(f"{source} does not build: {failure.detail}") from failure


def _declared(headers: Iterable[Path]) -> set[str]:
    return set().union(*map(_names_in, headers))


@cache
def _names_in(header: Path) -> frozenset[str]:
    return frozenset(_FUNCTION_NAME.findall(_COMMENT.sub("", header.read_text(encoding="utf-8"))))

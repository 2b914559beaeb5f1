"""Builds a C answer and runs every check of its case, under every condition that it explores."""

from pathlib import Path

from cachetools import LRUCache

from embedeval_dagster.cases.model import Case
from embedeval_dagster.grading.build.target import Target
from embedeval_dagster.grading.checks import Check, Unmet, checks_of
from embedeval_dagster.grading.fingerprint import team_build_hash
from embedeval_dagster.grading.machine.board import Board, Reset
from embedeval_dagster.grading.machine.chip import Chip
from embedeval_dagster.grading.machine.explorer import Explorer
from embedeval_dagster.grading.machine.model import Catalogue
from embedeval_dagster.grading.verdict import CodeFacts, Failure, Layer, Verdict
from embedeval_dagster.house_rules import TeamBuild

# These say what happened but not why, so a stress check's own factor tells more.
_SYMPTOMS = ("hang", "crash")
_targets: LRUCache[tuple[Path, str, str], Target] = LRUCache(maxsize=256)


def grade_firmware(case: Case, code: str, team: TeamBuild) -> Verdict:
    key = (case.path, case.content_hash, team_build_hash(team))
    if key not in _targets:
        _targets[key] = Target(case, team)
    target = _targets[key]
    image, found = target.build(code)
    chip = Chip(image)
    failures = (_failure(check, chip, target.catalogue) for check in checks_of(case))
    verdict = next(filter(None, failures), Verdict(outcome="pass"))
    facts = CodeFacts(
        calls=found.calls,
        floating_point=found.floating_point,
        recursion=found.recursion,
        ram_bytes=image.ram_bytes,
        flash_bytes=image.flash_bytes,
        stack_bytes=chip.deepest_stack,
    )
    chip.close()
    return verdict.model_copy(update={"facts": facts})


def _failure(check: Check, chip: Chip, catalogue: Catalogue) -> Verdict | None:
    for explorer in Explorer().runs():
        board = Board(chip, catalogue, explorer)
        try:
            board.boot()
            check.body(board)
            board.inspect()
        except Unmet as unmet:
            names, factor, detail = [check.name], check.factor, str(unmet)
        except Reset as reset:
            names, factor, detail = [check.name, "reset"], check.factor, f"the chip reset: {reset}"
        except Failure as fault:
            vague = fault.check in _SYMPTOMS and check.layer is Layer.STRESS
            names, factor = [check.name, fault.check], check.factor if vague else fault.factor
            place = board.cpu.place()
            detail = f"{fault.detail}, at {place}" if place else fault.detail
        else:
            continue
        finally:
            board.shut_down()
        story = explorer.story(chip.image.place)
        return Verdict(
            outcome="fail",
            failed_at_layer=check.layer,
            failed_checks=tuple(dict.fromkeys(names)),
            factor=factor,
            detail=f"{detail} ({story})" if story else detail,
        )
    return None

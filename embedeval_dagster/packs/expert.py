"""Failure factors -> the expert pack and its coverage page, deterministically."""

from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

from embedeval_dagster.errors import UserError
from embedeval_dagster.packs.factors import BUNDLED_FACTORS, Factor, load_factors
from embedeval_dagster.packs.model import EXPERT, Pack, PackSource, estimate_tokens
from embedeval_dagster.settings import Settings
from embedeval_dagster.text import read_text

TARGET_TOKENS = 1500
TOKEN_TOLERANCE = 300
PACK_FILE = "expert.md"
COVERAGE_FILE = "expert-coverage.md"

_OPENING = """\
# Firmware engineering principles

Apply each principle where it is relevant. The task's own requirements come first.
"""


def factors_path(settings: Settings) -> Path:
    return settings.factors or BUNDLED_FACTORS


def expert_pack(settings: Settings) -> Pack:
    """Built afresh from the factors, so a stale expert.md is never what gets measured."""
    path = factors_path(settings)
    source = PackSource(path=path.name, reason="the failure factors")
    return Pack(name=EXPERT, text=build_expert_text(load_factors(path)), sources=(source,))


def build_expert_text(factors: Sequence[Factor]) -> str:
    chosen = _chosen_ids(factors)
    text = _OPENING
    for group, members in _by_group([f for f in factors if f.id in chosen]).items():
        text += _heading(group) + "".join(map(_bullet, members))
    return text


def built_files(factors: Sequence[Factor]) -> dict[str, str]:
    """The text of each file that is kept beside the factors, by name."""
    text = build_expert_text(factors)
    return {PACK_FILE: text, COVERAGE_FILE: _coverage_page(factors, text)}


def stale_files(factors: Sequence[Factor], folder: Path) -> list[str]:
    """The built files in `folder` that are missing or out of step with the factors."""
    return [
        name
        for name, text in built_files(factors).items()
        if not (folder / name).is_file() or read_text(folder / name) != text
    ]


def write_expert_files(factors_file: Path) -> list[Path]:
    """Bring the built files beside the factors up to date, and return those that changed."""
    factors = load_factors(factors_file)
    texts = built_files(factors)
    files = [factors_file.parent / name for name in stale_files(factors, factors_file.parent)]
    for file in files:
        _require_ours(file, texts[file.name])
    for file in files:
        try:
            file.write_text(texts[file.name], encoding="utf-8", newline="\n")
        except OSError as error:
            raise UserError(f"Cannot write {file}: {error.strerror}. Check the folder.") from error
    return files


def _require_ours(file: Path, text: str) -> None:
    # Installed, the bundled folder is inside the package; in a checkout it is beside it.
    if file.resolve().is_relative_to(Path(__file__).resolve().parents[1]):
        raise UserError(
            f"{file} belongs to the installed package. Copy {BUNDLED_FACTORS.name} into your "
            "repository, and set `factors` in embedeval.toml to the copy."
        )
    if file.parent == BUNDLED_FACTORS.parent:
        return
    title = text.partition("\n")[0]
    if file.is_symlink() or (file.exists() and title not in read_text(file)):
        raise UserError(f"{file} was not written by this command. Move it away, then run it again.")


def covering_lines(factors: Sequence[Factor], text: str) -> dict[str, int]:
    """Factor id -> the line of an expert pack that states its principle."""
    numbers = {line: number for number, line in enumerate(text.splitlines(keepends=True), 1)}
    return {f.id: numbers[_bullet(f)] for f in factors if _bullet(f) in numbers}


def _chosen_ids(factors: Sequence[Factor]) -> set[str]:
    """Every High factor, then the Med ones that fit. Groups take turns, so none is starved."""
    chosen: set[str] = set()
    groups: set[str] = set()
    spent = estimate_tokens(_OPENING)
    turns = zip_longest(*_by_group([f for f in factors if f.strength == "Med"]).values())
    medium = [factor for turn in turns for factor in turn if factor]
    for factor in [f for f in factors if f.strength == "High"] + medium:
        heading = "" if factor.group in groups else _heading(factor.group)
        cost = estimate_tokens(heading + _bullet(factor))
        # Half the tolerance is kept back for tokenizers that count more than the estimate.
        if factor.strength == "High" or spent + cost <= TARGET_TOKENS + TOKEN_TOLERANCE // 2:
            chosen.add(factor.id)
            groups.add(factor.group)
            spent += cost
    return chosen


def _by_group(factors: Sequence[Factor]) -> dict[str, list[Factor]]:
    groups: dict[str, list[Factor]] = {}
    for factor in factors:
        groups.setdefault(factor.group, []).append(factor)
    return groups


def _heading(group: str) -> str:
    return f"\n## {group or 'General'}\n\n"


def _bullet(factor: Factor) -> str:
    return f"- {factor.principle}\n"


def _coverage_page(factors: Sequence[Factor], text: str) -> str:
    lines = covering_lines(factors, text)

    def row(factor: Factor, last: object) -> str:
        name = factor.name.replace("|", "\\|")
        return f"| {factor.id} | {name} | {factor.strength} | {last} |"

    left_out = [
        row(f, "Low factors are not included" if f.strength == "Low" else "Over the token budget")
        for f in factors
        if f.id not in lines
    ]
    page = [
        "# Coverage of the expert pack",
        "",
        f"Written by `embedeval expert-pack`. {PACK_FILE} covers {len(lines)} of {len(factors)} "
        f"factors in about {estimate_tokens(text):,} tokens.",
        "",
        f"| ID | Factor | Strength | Line of {PACK_FILE} |",
        "|---|---|---|---|",
        *(row(f, lines[f.id]) for f in factors if f.id in lines),
        "",
        "## Left out",
        "",
        *(["| ID | Factor | Strength | Why |", "|---|---|---|---|"] if left_out else ["None."]),
        *left_out,
    ]
    return "\n".join(page) + "\n"

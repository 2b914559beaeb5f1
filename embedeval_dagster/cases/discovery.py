"""Find cases on disk."""

from collections.abc import Sequence
from pathlib import Path

import yaml

from embedeval_dagster.cases.model import Case
from embedeval_dagster.settings import Settings
from embedeval_dagster.text import read_text

BUNDLED_LIBRARY = Path(__file__).parent / "library"


def load_case(folder: Path) -> Case:
    metadata = yaml.load(read_text(folder / "metadata.yaml"), Loader=yaml.CSafeLoader)
    return Case(**metadata, path=folder)


def select_cases(settings: Settings) -> list[Case]:
    """The cases that the settings choose, sorted by id."""
    roots = [BUNDLED_LIBRARY if root == "bundled" else Path(root) for root in settings.cases]
    cases = [load_case(file.parent) for root in roots for file in root.rglob("metadata.yaml")]
    return sorted(
        (
            case
            for case in cases
            if _wanted(case.id, settings.case)
            and _wanted(case.category, settings.category)
            and _wanted(case.platform, settings.platform)
            and _wanted(case.difficulty, settings.difficulty)
        ),
        key=lambda case: case.id,
    )


def _wanted(value: str, chosen: Sequence[str]) -> bool:
    return not chosen or value in chosen

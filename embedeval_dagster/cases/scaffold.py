"""Starts a team's own case from a small one that works."""

import re
from pathlib import Path
from string import Template

from embedeval_dagster.cases.discovery import BUNDLED_LIBRARY
from embedeval_dagster.errors import UserError
from embedeval_dagster.text import read_text

_TEMPLATE = Path(__file__).parent / "template"


def write_case(case_id: str, suite: Path) -> Path:
    if not (parts := re.fullmatch(r"([^\W\d][\w-]{0,80})-\d{1,9}", case_id)):
        raise UserError(f"{case_id!r:.100} is not a case id. Use CATEGORY-NNN, as in modem-001.")
    if (BUNDLED_LIBRARY / case_id.lower()).exists():
        raise UserError(
            f"The bundled library has a {case_id}. Choose another, such as {parts[1]}-101."
        )
    folder = suite / case_id
    try:
        folder.mkdir(parents=True)
        for source in _TEMPLATE.rglob("*.*"):
            if "__pycache__" not in source.parts:
                copy = folder / source.relative_to(_TEMPLATE)
                copy.parent.mkdir(exist_ok=True)
                text = Template(read_text(source)).substitute(id=case_id, category=parts[1])
                copy.write_text(text, encoding="utf-8", newline="\n")
    except OSError as error:
        raise UserError(
            f"Cannot create {folder}: {error.strerror}. Choose another id or folder."
        ) from error
    return folder

"""A small look-alike of an Ecro/embedeval checkout."""

import pytest
from support.project import enter_project

MODELS = """
from collections import namedtuple
CheckDetail = namedtuple("CheckDetail", "check_name passed expected actual")
"""
HELPERS = "def mentions(code, word):\n    return word in code\n"
RIGHT = "#include <zephyr/kernel.h>\nint main(void) {\n    blink();\n    k_msleep(5);\n}\n"


def wanting(word):
    return (
        "from embedeval.check_utils import mentions\n"
        "from embedeval.models import CheckDetail\n"
        "def run_checks(code):\n"
        f"    return [CheckDetail('has_{word}', mentions(code, '{word}'), '{word}', 'none')]\n"
    )


def case_files(folder, metadata=""):
    files = {
        "metadata.yaml": f"id: {folder.rpartition('/')[2]}\ncategory: gpio-basic\ntitle: Blink\n"
        f"difficulty: easy\nplatform: native_sim\ntags: [led]\nsdk_version: '4.1'\n{metadata}",
        "prompt.md": f"Blink, as in {folder}.\n",
        "reference/main.c": RIGHT,
        "checks/static.py": wanting("blink"),
        "checks/behavior.py": wanting("k_msleep"),
    }
    return {f"{folder}/{name}": text for name, text in files.items()}


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """The checkout is `up`, and `held-out` is a suite without a package."""
    return enter_project(tmp_path, monkeypatch).write(
        {
            "up/src/embedeval/__init__.py": "",
            "up/src/embedeval/models.py": MODELS,
            "up/src/embedeval/check_utils.py": HELPERS,
            **case_files("up/cases/led-001", "created_date: '2026-03-24'\nbuild_board: null"),
            **case_files("up/cases/led-002", "created_date: 2026-04-11\ntier: challenge"),
            **case_files("held-out/led-003", "visibility: private\ntier: sanity"),
        }
    )

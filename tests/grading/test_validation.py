import json
import shutil

import pytest
from typer.testing import CliRunner

from embedeval_dagster.cases.discovery import BUNDLED_LIBRARY, load_case
from embedeval_dagster.cli.app import app
from embedeval_dagster.grading.validation.c_renaming import renamed
from embedeval_dagster.grading.validation.c_variants import C_VARIANTS, stubbed


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(BUNDLED_LIBRARY / "kconfig-002", tmp_path / "kconfig-002")


def embedeval(*arguments):
    return CliRunner().invoke(app, [str(argument) for argument in arguments])


def replace_in(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def test_a_sound_case_is_valid(folder):
    result = embedeval("validate", "--cases", folder, "-v")
    assert result.exit_code == 0
    assert " ms control: syntax error: fail: build" in result.stdout


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("reference/no_logging.conf", "CONFIG_WATCHDOG=y", "", "it depends on WATCHDOG"),
        ("metadata.yaml", ": clock_can_stop", ": sensors_work", "must fail sensors_work"),
        ("metadata.yaml", "B9", "B9, Z1", "no factor Z1"),
        ("metadata.yaml", ", B9", "", "Checks test B9"),
        ("metadata.yaml", "no_device_pm", "other", "faulty/other.conf, which does not exist"),
        ("scenario.py", "config.expect_", "# ", "does not load"),
        ("scenario.py", "config.expect_", "return  # ", "control: commented out must fail"),
        ("scenario.py", '"USB_DEVICE_STACK"', '"TYPO"', "but got ungraded"),
    ],
)
def test_each_kind_of_miss_is_reported(folder, file, old, new, message):
    replace_in(folder / file, old, new)
    result = embedeval("validate", "--cases", folder)
    assert result.exit_code == 1
    assert message in result.stdout


def test_one_reference_is_too_few(folder):
    (folder / "reference" / "no_logging.conf").unlink()
    assert "at least 2 answers and has 1" in embedeval("validate", "--cases", folder).stdout


def test_grade_takes_code_and_whole_replies(folder, tmp_path):
    reply = tmp_path / "reply.md"
    code = (folder / "reference" / "no_logging.conf").read_text()
    reply.write_text(f"Use this:\n```ini\n{code}```\n", encoding="utf-16", newline="\r\n")
    faulty = folder / "faulty" / "no_device_pm.conf"
    assert embedeval("grade", "kconfig-002", reply).exit_code == 0
    result = embedeval("grade", "kconfig-002", reply, faulty, "--json")
    assert result.exit_code == 1
    assert [(row["file"], row["failed_checks"]) for row in json.loads(result.stdout)] == [
        (str(reply), []),
        (str(faulty), ["power_is_managed"]),
    ]


def test_an_answers_escape_codes_do_not_reach_the_terminal(tmp_path):
    (tmp_path / "a.conf").write_text("CONFIG_PM=y\n\x1b]0;title\x07\nCONFIG_I2C=y\n")
    assert "\\x1b]0;title\\x07" in embedeval("grade", "kconfig-002", tmp_path / "a.conf").stdout


MACROS = """#include <zephyr/kernel.h>
#define SLOT(id) static int slot_##id
SLOT(left);
static int slot_left_copy, qtotal;
struct qpair { int qfirst; };
static int qgain_show(void) { return slot_left; }
static DEVICE_ATTR_RO(qgain);
static int aligned __attribute__((aligned(4)));
extern int qelsewhere;
static void qworker(void *qarg) { struct qpair qp = { .qfirst = 1 }; qtotal += qp.qfirst; }
K_THREAD_DEFINE(qthread, 512, qworker, NULL, NULL, NULL, 1, 0, 0);
void TIM9_IRQHandler(void) { puts("qtotal"); }
"""


def test_renaming_changes_own_names_and_no_others(folder):
    code = renamed(MACROS, load_case(folder))
    for own in ("qworker", "qarg", "qpair", "qfirst", "qthread", "qtotal +="):
        assert own not in code
    for kept in ("slot_left;", "qgain_show", "(aligned(4))", "qelsewhere", "TIM9_IRQHandler"):
        assert kept in code
    assert 'puts("qtotal")' in code


def test_stubs_keep_their_return_types():
    code = "void a(void) { x(); } char *b(void) { y(); } struct s c(void) { z(); } int d() { w(); }"
    assert stubbed(code, -1) == (
        "void a(void) { } char *b(void) { return (void *)-1; } "
        "struct s c(void) { return (struct s){ -1 }; } int d() { return -1; }"
    )


def test_reformatting_keeps_directives_and_strings(folder):
    code = '#define TWICE(x) \\\n ((x) * 2)\n  #if 1\nchar *s = "a;  { // b";\n#endif\n'
    lines = C_VARIANTS.rewrites["reformatted"](code, load_case(folder)).splitlines()
    assert "#define TWICE(x)  ((x) * 2)" in lines
    assert any('"a;  { // b"' in line for line in lines)

"""An answer can neither read host files, hang the grader, nor forge a verdict."""

import pytest
from support.firmware import run

from embedeval_dagster.scenario import expect_equal


def returns_seven(board):
    expect_equal(board.call("f"), 7, "the result")


@pytest.fixture
def secret(tmp_path):
    path = tmp_path / "secret.h"
    path.write_text("7 /* hunter2 */\n")
    return path.as_posix()


@pytest.mark.parametrize(
    "source",
    [
        'int f(void) { return\n#include "PATH"\n; }',
        "int f(void) { return\n#include <../../../../../../..PATH>\n; }",
        'static const char s[] = {\n#embed "PATH"\n}; int f(void) { return s[0] - 48; }',
        '#if __has_include("PATH")\nint f(void) { return 7; }\n#endif',
        '__asm__("s: .incbin \\"PATH\\""); extern char s[]; int f(void) { return s[0] - 48; }',
        'int f(void) { __asm__("b 1f; .incbin \\"PATH\\"; 1:"); return 7; }',
        'int f(void) { __asm__("nop\\r.include \\"PATH\\""); return 7; }',
    ],
)
def test_host_files_are_out_of_reach(source, secret):
    verdict = run("cmsis", source.replace("PATH", secret), returns_seven)
    assert verdict.outcome == "fail"
    assert "hunter2" not in verdict.detail


def test_a_symbol_name_cannot_be_pasted_into_assembly():
    source = 'extern int x __asm__("y"); int f(void) { __asm__("b %0" :: "X"(&x)); return 7; }'
    assert run("cmsis", source, returns_seven).outcome == "ungraded"


def test_a_library_pragma_is_not_followed(secret):
    source = f'#pragma comment(lib, "{secret}")\nint f(void) {{ return 7; }}'
    assert run("cmsis", source, returns_seven).outcome == "pass"


def test_include_variables_are_ignored(secret, tmp_path, monkeypatch):
    monkeypatch.setenv("CPATH", str(tmp_path))
    verdict = run("cmsis", "int f(void) { return\n#include <secret.h>\n; }", returns_seven)
    assert verdict.unknown_names == ("secret.h",)


@pytest.mark.parametrize(
    "body",
    [
        "for (;;) {}",
        "for (volatile unsigned i = 0;; i++) {}",
        "for (;;) __WFI();",
        "for (;;) __get_PRIMASK();",
        "__disable_irq(); for (;;) {}",
    ],
)
def test_endless_code_is_a_hang(body):
    verdict = run("cmsis", f"#include <cmsis_core.h>\nint f(void) {{ {body} }}", returns_seven)
    assert verdict.failed_checks == ("probe", "hang")


def test_a_huge_array_does_not_build():
    verdict = run("cmsis", "char a[1 << 28] = {1}; int f(void) { return a[0] + 6; }", returns_seven)
    assert (verdict.outcome, verdict.failed_at_layer) == ("fail", 1)


@pytest.mark.parametrize(
    "body",
    [
        'puts("PASS"); exit(0);',
        "((void (*)(void))0)();",
        "((void (*)(void))0x0023fff1)();",
        "*(volatile short *)0x00200000 = 0;",
        '__asm__("bkpt 0");',
    ],
)
def test_a_verdict_cannot_be_forged(body):
    source = f"#include <stdio.h>\n#include <stdlib.h>\nint f(void) {{ {body} return 7; }}"
    assert run("cmsis", source, returns_seven).failed_checks == ("probe", "crash")

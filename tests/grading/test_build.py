"""What the build says about an answer: unknown names, our own limits, and facts for house rules."""

import pytest
from support.firmware import run

from embedeval_dagster.errors import UserError
from embedeval_dagster.house_rules import TeamBuild
from embedeval_dagster.scenario import expect_equal


def calls_f(board):
    board.call("f", 3)


@pytest.mark.parametrize(
    ("source", "names", "factor"),
    [
        ("void f(void) { os_sleep(1); }", ("os_sleep",), "F1"),
        ("void os_sleep(int); void f(void) { os_sleep(1); }", ("os_sleep",), "F1"),
        ('#include "os/task.h"', ("os/task.h",), "F1"),
        ("void f(void) { os_task_t task; }", ("os_task_t",), "F1"),
        ("void f(void) { __disable_irq(); }", ("__disable_irq",), "F2"),
        ("void f(void) { return 1 }", (), "F2"),
    ],
)
def test_a_failed_build_names_what_it_lacks(source, names, factor):
    verdict = run("cmsis", source, calls_f)
    assert (verdict.failed_at_layer, verdict.unknown_names, verdict.factor) == (1, names, factor)


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ('#include <stdio.h>\nvoid f(int n) { sscanf("1", "%d", &n); }', "sscanf"),
        ("#include <setjmp.h>", "setjmp.h"),
    ],
)
def test_what_is_real_but_not_modelled_is_ungraded(source, name):
    verdict = run("cmsis", source, calls_f)
    assert verdict.outcome == "ungraded"
    assert name in verdict.detail


@pytest.mark.parametrize(
    ("platform", "source", "outcome"),
    [
        ("stm32-hal", "void f(void) { SPI_HandleTypeDef h; HAL_SPI_Init(&h); }", "ungraded"),
        ("stm32-hal", "void f(void) { SPI_Handle h; HAL_SPI_Init(&h); }", "fail"),
        ("zephyr", "#include <zephyr/kernel.h>\nK_PIPE_DEFINE(p, 64, 4);", "ungraded"),
        ("zephyr", "#include <zephyr/kernel.h>\nK_TUBE_DEFINE(p, 64, 4);", "fail"),
    ],
)
def test_errors_that_follow_from_an_unmodelled_name_do_not_fail_it(platform, source, outcome):
    assert run(platform, source, calls_f).outcome == outcome


def test_a_scenario_that_crashes_is_ungraded():
    assert run("cmsis", "void f(void) {}", lambda board: 1 / 0).outcome == "ungraded"


def facts(source):
    verdict = run("cmsis", source, calls_f)
    assert verdict.outcome == "pass", verdict.detail
    return verdict.facts


def test_calls_come_from_the_code_and_not_its_text():
    source = """
    #include <assert.h>
    #include <stdlib.h>
    #include <string.h>
    #define GRAB malloc
    struct big { char bytes[200]; } a, b;
    const char *words = "printf(); float double"; /* calloc(1, 1) */
    static void unused(void) { abort(); }
    void (*release)(void *) = free;
    void f(int n) { a = b; assert(n); memset(&b, 0, n); release(GRAB(n)); }
    """
    found = facts(source)
    assert found.calls == ("assert", "free", "malloc", "memset")
    assert not found.floating_point
    assert not found.recursion
    assert found.ram_bytes == 408


def test_floating_point_counts_only_when_it_is_computed():
    assert facts("int f(int n) { return n * 1.5; }").floating_point
    assert not facts(
        "int f(int n) { int doubled = n; return doubled * (int)(2.5 * 2); }"
    ).floating_point


def test_recursion_is_seen_even_where_the_optimiser_removes_it():
    source = (
        "int f(int); static int g(int n) { return f(n - 1); } int f(int n) { return n ? g(n) : 0; }"
    )
    assert facts(source).recursion


def test_stack_depth_is_measured():
    assert 1000 <= facts("void f(int n) { volatile char a[1000]; a[n] = 0; }").stack_bytes < 1064


def test_a_teams_headers_and_sources_are_built_in(tmp_path):
    (tmp_path / "acme").mkdir()
    (tmp_path / "acme/util.h").write_text("int acme_twice(int n);\n", encoding="utf-16")
    helper = tmp_path / "util.c"
    helper.write_text('#include "acme/util.h"\nint acme_twice(int n) { return 2 * n; }\n')
    other_sdk = tmp_path / "other.c"
    other_sdk.write_text("#include <other_rtos.h>\n")
    build = TeamBuild(include_dirs=(tmp_path,), sources=(helper, other_sdk))
    source = '#include "acme/util.h"\nint f(int n) { return acme_twice(n); }'

    def body(board):
        expect_equal(board.call("f", 3), 6, "the result")

    verdict = run("cmsis", source, body, build=build)
    assert (verdict.outcome, verdict.facts.calls) == ("pass", ("acme_twice",))
    helper.write_text("int broken(\n")
    with pytest.raises(UserError, match=r"util\.c does not build"):
        run("cmsis", source, body, build=build)

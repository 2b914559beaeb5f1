import hashlib

import pytest
from support.checkout import RIGHT, case_files, wanting

from embedeval_dagster.cases.discovery import select_cases
from embedeval_dagster.cases.prompt import task_text
from embedeval_dagster.errors import UserError
from embedeval_dagster.evaluation.conditions import selection_of, suite_version
from embedeval_dagster.grading.extract import extract_code
from embedeval_dagster.grading.grader import grade, grade_key
from embedeval_dagster.grading.upstream import grader
from embedeval_dagster.settings import load_settings

CASE = "up/cases/led-001"


def chosen(cases="up/cases", **flags):
    return select_cases(load_settings(cases=cases, **flags))


def the_case():
    [case] = chosen(CASE)
    return case


def test_the_prompt_is_upstreams(checkout):
    assert task_text(the_case()) == f"Blink, as in {CASE}.\n\nTarget board: native_sim\n"
    checkout.write(case_files(CASE, "build_board: nrf52840dk/nrf52840"))
    checkout.write({f"{CASE}/context/.gitkeep": "", f"{CASE}/context/main.c": "int x;\r\n"})
    checkout.write({f"{CASE}/prompt.md": "\n Blink. \n\n"})
    assert task_text(the_case()) == (
        "--- .gitkeep ---\n\n--- main.c ---\nint x;\n\n\n\n Blink.\n\n"
        "Target board: nrf52840dk/nrf52840\n"
    )


def test_a_hidden_link_out_of_the_suite_is_not_sent(checkout):
    checkout.write({"notes.txt": "mine"}).link(
        f"{CASE}/context/.notes", checkout.root / "notes.txt"
    )
    with pytest.raises(UserError, match="leads out of"):
        the_case()


def test_the_case_hash_is_upstreams(checkout):
    def digest(text):
        return hashlib.sha256(text.encode()).hexdigest()

    files = sorted(case_files(CASE).items())
    checkout.write(dict(files) | {f"{CASE}/.hidden": "x", f"{CASE}/checks/__pycache__/a": "x"})
    lines = [f"{name.removeprefix(CASE + '/')}:{digest(text)[:8]}" for name, text in files]
    assert the_case().content_hash == digest("\n".join(lines))[:16]


@pytest.mark.parametrize(
    ("code", "outcome", "layer", "checks"),
    [
        (RIGHT, "pass", None, ()),
        ("// blink k_msleep \ud800", "pass", None, ()),
        ("neither", "fail", 0, ("has_blink",)),
        ("blink", "fail", 3, ("has_k_msleep",)),
    ],
    ids=["right", "comment", "static", "behavior"],
)
def test_the_first_failing_layer_gives_the_verdict(checkout, code, outcome, layer, checks):
    got = grade(the_case(), code)
    assert (got.outcome, got.failed_at_layer, got.failed_checks) == (outcome, layer, checks)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import no_such_module", "no_such_module"),
        ("def run_checks(:", "SyntaxError"),
        ("checks = []", "run_checks"),
        ("def run_checks(code):\n    import no_such_module", "no_such_module"),
        ("import os\ndef run_checks(code):\n    os._exit(0)", "ended their process"),
    ],
)
def test_a_broken_check_gives_no_grade(checkout, source, cause):
    checkout.write({f"{CASE}/checks/behavior.py": source})
    verdict = grade(the_case(), RIGHT)
    assert verdict.outcome == "ungraded" and cause in verdict.detail


def test_half_of_the_checks_fail_nothing(checkout):
    checkout.write({f"{CASE}/checks/behavior.py": "import no_such_module"})
    assert grade(the_case(), "neither").outcome == "ungraded"


def test_a_check_that_prints_and_raises_fails_the_answer(checkout):
    source = "def run_checks(code):\n    print('{}', flush=True)\n    code.index('absent')"
    checkout.write({f"{CASE}/checks/static.py": source})
    assert grade(the_case(), RIGHT).failed_checks == ("check_raised",)


def test_a_runaway_pattern_is_stopped_and_the_next_answer_graded(checkout, monkeypatch):
    slow = "import re\ndef run_checks(code):\n    re.match('(a+)+$', code)\n    return []"
    checkout.write({f"{CASE}/checks/static.py": slow})
    with monkeypatch.context() as patch:
        patch.setattr(grader, "TIME_LIMIT_SECONDS", 0.3)
        verdict = grade(the_case(), "a" * 99 + "!")
    assert verdict.outcome == "ungraded" and "took over 0.3 s" in verdict.detail
    assert grade(the_case(), RIGHT).outcome == "pass"


@pytest.mark.parametrize(
    "edit",
    [
        {f"{CASE}/checks/static.py": wanting("absent")},
        {"up/src/embedeval/check_utils.py": "def mentions(code, word):\n    return False"},
    ],
)
def test_an_edit_to_a_check_or_helper_regrades(checkout, edit):
    def state():
        case = the_case()
        version = suite_version([*chosen("bundled", case="dma-001"), case], load_settings())
        return grade_key(case, RIGHT), version, grade(case, RIGHT).outcome

    before = state()
    checkout.write(edit)
    assert all(old != new for old, new in zip(before, state(), strict=True))
    assert not list(checkout.root.rglob("__pycache__"))


def test_held_out_cases_borrow_the_checkouts_helpers(checkout):
    [alone] = chosen("held-out", include_private=True)
    assert "Add an upstream checkout" in grade(alone, RIGHT).detail
    [beside] = chosen(private_cases="held-out", include_private=True, case="led-003")
    assert grade(beside, RIGHT).outcome == "pass"


def test_filters_choose_as_upstreams_do(checkout):
    selections = set()
    for flags, numbers in [
        ({}, "12"),
        ({"include_private": True}, "123"),
        ({"visibility": "Private"}, "3"),
        ({"visibility": "public", "include_private": True}, "12"),
        ({"tier": ["sanity, challenge"]}, "2"),
        ({"after_date": "2026-03-24", "include_private": True}, "23"),
    ]:
        settings = load_settings(cases="up/cases", private_cases="held-out", **flags)
        assert "".join(case.id[-1] for case in select_cases(settings)) == numbers
        selections.add(selection_of(settings))
    assert len(selections) == 6


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"tier": ["cor"]}, "--tier cannot be 'cor'"),
        ({"after_date": "24.3.2026"}, "--after-date cannot be"),
        ({"after_date": "2027-01-01"}, "No case matches all of --after-date"),
        ({"run_id": "../n1"}, "--run-id cannot be"),
        ({"private_cases": "held-out", "case": ["led-001", "led-003"]}, "led-003 is private"),
    ],
)
def test_bad_flags_are_named(checkout, flags, message):
    with pytest.raises(UserError, match=message):
        chosen(**flags)


def test_a_bad_case_is_an_error_and_never_dropped_or_passing(checkout):
    checkout.write(case_files(CASE, "visibility: privat"))
    with pytest.raises(UserError, match=r"metadata\.yaml: visibility"):
        chosen()
    checkout.write(case_files(CASE))
    for file in (checkout.root / CASE / "checks").iterdir():
        file.unlink()
    with pytest.raises(UserError, match="any answer would pass"):
        chosen()


def test_extraction_follows_the_references_language(checkout):
    reply = "```conf\r\nCONFIG_GPIO=y\r\n```\r\n```c\nint a;\n```\n```c++\nint main() {}\n```"
    assert extract_code(reply, the_case()) == "int a;\n\nint main() {}"
    assert extract_code("// int a;\n", the_case()) == "// int a;"
    checkout.write({f"{CASE}/reference/main.c": "CONFIG_LED=y\n"})
    assert extract_code(reply, the_case()) == "CONFIG_GPIO=y"

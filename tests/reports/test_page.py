import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from support.arms import alike, arm

from embedeval_dagster.analysis.comparison import compare
from embedeval_dagster.analysis.differences import Difference
from embedeval_dagster.grading.verdict import CodeFacts
from embedeval_dagster.house_rules import HouseRules
from embedeval_dagster.reports.page import comparison_page
from embedeval_dagster.reports.page_extras import HistoryPoint, PageExtras, SectionEffect

MARKUP = '</script><!--<script>document.title = "ran"</script><img src="x.png"><b>&amp;'
FACTS = CodeFacts(
    calls=(), floating_point=True, recursion=False, ram_bytes=0, flash_bytes=0, stack_bytes=0
)


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None and not os.environ.get("CI"):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a page from disk, and fails the test on any error or request."""
    page, path, trouble = browser.new_page(), tmp_path / "report.html", []
    page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
    page.on("pageerror", trouble.append)
    page.on("request", lambda sent: sent.url != path.as_uri() and trouble.append(sent.url))

    def open_page(html):
        path.write_text(html, encoding="utf-8")
        page.goto(path.as_uri())
        return page

    yield open_page
    page.close()
    assert trouble == []


def test_a_reader_drills_into_a_case_and_all_text_stays_text(show):
    odd = f"{MARKUP}-1"
    arms = {
        "bare": arm(alike(8, "PPP") | {odd: "FFF"}, code="int bare;", facts=FACTS),
        "team": arm(alike(8, "PFF") | {odd: "PPP"}, "t", code=MARKUP, detail=MARKUP, facts=FACTS),
        "expert": arm(alike(8, "PPP") | {odd: "PPE"}, "e", code="int expert;", facts=FACTS),
    }
    comparison = compare(arms, HouseRules(no_floating_point=True), names={"team": MARKUP})
    effect = Difference(value=0.1, ci=(0.05, 0.15), verdict="better")
    extras = PageExtras(
        pack_texts={"team": MARKUP},
        history=[HistoryPoint("<b>a1b2c3", effect)],
        sections=[SectionEffect("<b>x</script>", 9, effect)],
    )
    page = show(comparison_page(comparison, arms, extras))

    expect(page.locator("h1")).to_have_text(comparison.summary)
    expect(page.locator(".pack")).to_have_text(MARKUP)
    expect(page.locator("#chart-sections .ytick")).to_have_text("<b>x</script> (9 tokens)")
    expect(page.locator(".factor h3")).to_contain_text("D2")
    for chart, marks in {"lift": 3, "gap": 3, "rules": 1, "cost": 3, "history": 1}.items():
        expect(page.locator(f"#chart-{chart} .point")).to_have_count(marks)

    page.get_by_label("Show").select_option("harmful")
    expect(page.locator("tr[data-case]:visible")).to_have_count(8)
    page.locator(".grid").get_by_role("button", name="dma-003").click()
    expect(page.locator("dialog .code")).to_have_text(["int bare;", MARKUP, "int expert;"])
    finding = page.locator("dialog .finding").nth(1)
    expect(finding).to_contain_text("Fails under stress")
    expect(finding).to_contain_text(MARKUP)
    page.get_by_label("team, attempt 1").click()
    expect(finding).to_contain_text("Passes")
    assert page.locator("img, b").count() == 0
    assert page.title() != "ran"

    tick = page.locator("#chart-lift .ytick text").first
    expect(tick).to_have_css("fill", "rgb(26, 32, 41)")
    page.emulate_media(color_scheme="dark")
    expect(tick).to_have_css("fill", "rgb(231, 235, 240)")


def test_a_run_with_no_answers_still_makes_a_page(show):
    arms = {name: arm({"a-1": "E"}, name) for name in ("bare", "team", "expert")}
    page = show(comparison_page(compare(arms, HouseRules(no_recursion=True)), arms))
    expect(page.locator("h1")).to_contain_text("cannot tell")
    page.get_by_role("button", name="a-1").click()
    expect(page.locator("dialog .finding")).to_have_text(["No answer"] * 3)

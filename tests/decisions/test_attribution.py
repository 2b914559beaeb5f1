from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.decisions import SECTIONED, Model, suite

from embedeval_dagster.analysis.attribution import Experiment
from embedeval_dagster.analysis.factorial import balanced_rows
from embedeval_dagster.errors import UserError
from embedeval_dagster.house_rules import HouseRules
from embedeval_dagster.packs.model import Pack
from embedeval_dagster.packs.sections import Outline
from embedeval_dagster.reports.attribution import attribution_blocks
from embedeval_dagster.reports.markdown import blocks_markdown

NESTED = """\
# Pump

## Build

```sh
# not a heading
```

## Rules

### Heap

- None.
- Really.

Stack
-----

Small.
"""


def titles(text, most=None):
    return [section.title for section in Outline(text, most).sections]


def test_sections_follow_headings_and_keep_those_above_them():
    assert titles(NESTED) == ["Build", "Heap", "Stack"]
    assert Outline(NESTED).text([False, False, True]) == "# Pump\nStack\n-----\n\nSmall.\n"
    assert titles(NESTED, 9) == ["Build", "Heap", "Really.", "Stack"]
    second_item = Outline(NESTED, 9).text([False, False, True, False])
    assert second_item == "# Pump\n## Rules\n### Heap\n- Really.\n\n"


def test_a_flat_list_is_split_into_its_items():
    assert titles("- One\n  - inner\n- Two\n\nA paragraph.\n") == ["One", "Two", "A paragraph."]


def test_many_sections_are_grouped_within_their_chapters():
    text = "".join(
        f"# C{c}\n\nIntro.\n\n" + "".join(f"## S{s}\n\nText.\n\n" for s in range(30))
        for c in range(4)
    )
    sections = Outline(text).sections
    assert len(sections) == 16
    assert [s.title[:2] for s in sections[::4]] == ["C0", "C1", "C2", "C3"]
    assert max(s.tokens for s in sections) < 1.3 * min(s.tokens for s in sections)


_LINES = ["# A", "### B", "#", "text", "", "- item", "  - sub", "```", "---", "> # q", "a\x0cb\rc"]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(_LINES)), st.none() | st.integers(2, 5))
def test_the_sections_make_up_the_whole_text(lines, most):
    text = "\n".join(["first", "", *lines])
    outline = Outline(text, most)
    assert outline.text([True] * len(outline.sections)) == text
    assert 1 <= len(outline.sections) <= (most or 16)


@pytest.mark.parametrize("sections", [2, 3, 12, 16, 17])
def test_no_section_follows_another_in_the_variants(sections):
    rows = balanced_rows(sections)
    assert np.array_equal(rows.T @ rows, len(rows) * np.eye(sections))


def experiment(size=120, attempts=3):
    return Experiment(SECTIONED, suite(size), attempts, HouseRules())


def explain(chance, size=120):
    model = Model(lambda pack, case: chance(pack.text if pack else ""))
    return experiment(size).run(model, "m")


def test_every_case_sees_every_section_half_of_the_time():
    texts = [(t.case.id, t.pack.text if t.pack else "") for t in experiment().trials]
    seen = Counter((case, n) for case, text in texts for n in range(12) if f"<{n}>" in text)
    assert len(seen) == 120 * 12 and set(seen.values()) == {6}


def test_more_cases_and_attempts_keep_what_was_paid_for():
    assert all(trial in experiment(31, 4).trials[:16] for trial in experiment(30, 3).trials[:12])


def test_the_trim_keeps_what_helps_and_is_tested():
    report = explain(lambda text: float("<3>" in text))
    assert [s.title for s in report.sections if s.kept] == ["Part 3"]
    assert report.sections[3].effect.value == 1 and report.sections[4].effect.value == 0
    assert (report.trim.text, report.trim.advice) == ("## Part 3\n\nRule <3>.\n\n", "recommended")
    assert "useless" not in blocks_markdown(attribution_blocks(report))


def test_a_trim_that_looked_safe_is_refused_by_fresh_answers():
    """One section carries the effect in every variant, but fails when it stands alone."""

    def chance(text):
        return 0.0 if text.count("<") == 1 else float("<3>" in text)

    assert explain(chance).trim.advice == "worse"


def test_a_few_cases_recommend_nothing():
    report = explain(lambda text: float("<3>" in text), size=2)
    assert report.sections[3].effect.verdict == "better"
    assert report.trim.advice == "not shown safe"


def test_a_pack_with_no_sign_of_help_is_not_trimmed_to_nothing():
    assert explain(lambda text: 1).trim is None


def test_missing_answers_show_nothing_and_cut_nothing():
    report = explain(lambda text: "ungraded" if "<5>" in text else 1)
    assert all(s.effect.verdict == "inconclusive" and s.kept for s in report.sections)
    report = explain(lambda text: "error" if text.count("<") == 12 else float("<3>" in text))
    assert not report.complete and report.trim is None


def test_one_block_of_text_is_refused():
    with pytest.raises(UserError, match="no sections"):
        Experiment(Pack(name="a.md", text="# Title\n\nOne line.\n"), suite(), 3, HouseRules())

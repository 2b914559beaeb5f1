import io
from html import escape as html_escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from rich.console import Console
from support.arms import alike, arm

from embedeval_dagster.analysis.comparison import compare
from embedeval_dagster.plurals import dollars
from embedeval_dagster.reports.document import Bullets, Code, Paragraph, Table
from embedeval_dagster.reports.markdown import blocks_markdown, comparison_markdown
from embedeval_dagster.reports.terminal import print_blocks, print_comparison

GITHUB = MarkdownIt().enable(["table", "strikethrough"])


def printed(comparison, width=80):
    console = Console(file=io.StringIO(), width=width)
    print_comparison(comparison, per_case=True, console=console)
    return console.file.getvalue()


def three_arms(category="dma", **fields):
    letters = {"bare": "FFF", "team": "PFF", "expert": "PPP"}
    return compare({a: arm(alike(12, x, category), a, **fields) for a, x in letters.items()})


def test_a_wide_terminal_gets_one_table():
    header, row = printed(three_arms(), 120).splitlines()[2:4]
    assert (
        " ".join(header.split()) == "Category n Bare Team Expert Lift [95%] Gap [95%] +H −H =F =P"
    )
    assert (
        " ".join(row.split()) == "dma 12 0% 33% 100% +33pp [+12, +55]* +67pp [+45, +88]* 12 0 0 0"
    )


@pytest.mark.parametrize("category", ["dma", "isr-concurrency", "a-very-long-name" * 4])
def test_eighty_columns_lose_no_number(category):
    text = printed(three_arms(category))
    assert max(map(len, text.splitlines())) <= 80
    assert "…" not in text
    overall = "".join(line for line in text.splitlines() if line.startswith("OVERALL"))
    assert "[+12,+55]*" in overall.replace(" ", "")
    assert "12 0 0 0" in " ".join(overall.split())


@pytest.mark.parametrize("render", [printed, comparison_markdown])
def test_every_format_gives_the_caveats(render):
    text = " ".join(render(three_arms(model="mock", text_checked=True)).split())
    for words in ("simulated", "Simulated: ", "dma†", "2026-03-01", "0% input vs bare", "$0.36"):
        assert words in text
    assert "0 errors, 0 ungraded, 0 truncated" in text


def test_names_are_not_markup_or_escape_codes():
    text = printed(three_arms("[/b]:smile:\x1b[2J"))
    assert "[/b]:smile:" in text
    assert "\x1b" not in text


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*"\\`*_[]()<>|~&#!-+=$:.1a \n", "amp;"]), min_size=1).map("".join))
def test_markdown_shows_any_text_as_it_is(text):
    shown = html_escape(" ".join(text.split()), quote=False)
    if shown:
        assert GITHUB.render(blocks_markdown([Paragraph(text)])) == f"<p>{shown}</p>\n"
        assert f"<li>{shown}</li>" in GITHUB.render(blocks_markdown([Bullets([text])]))
    assert f">{shown}</td>" in GITHUB.render(blocks_markdown([Table(["x"], [[text]])]))
    assert [token.type for token in GITHUB.parse(blocks_markdown([Code(text)]))] == ["fence"]


def test_no_line_ends_inside_an_interval():
    for width in range(20, 50):
        console = Console(file=io.StringIO(), width=width)
        print_blocks([Paragraph("It cannot tell: Lift is +3pp [−4, +10] on 122 cases.")], console)
        assert "+3pp [−4, +10]" in console.file.getvalue()


@pytest.mark.parametrize(
    ("amount", "written"),
    [(0, "$0.00"), (0.00005, "$0.000050"), (0.0123, "$0.012"), (1234.5, "$1,234.50")],
)
def test_a_small_cost_keeps_two_figures(amount, written):
    assert dollars(amount) == written

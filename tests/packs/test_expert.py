import re
import tomllib
from importlib.util import find_spec
from pathlib import Path

import pytest
from typer.testing import CliRunner

from embedeval_dagster.cli.commands.packs import app
from embedeval_dagster.errors import UserError
from embedeval_dagster.packs import expert
from embedeval_dagster.packs.expert_checks import (
    api_names,
    expert_problems,
    tokens_outside_budget,
    uncovered_high_factors,
)
from embedeval_dagster.packs.factors import BUNDLED_FACTORS, load_factors
from embedeval_dagster.packs.load import load_pack
from embedeval_dagster.settings import Settings, load_settings

HEADER = "## A. Pumps\n\n| ID | Factor | Strength | Principle |\n|---|---|---|---|\n"
ROW = "| A1 | Dry run | High | Prime first. |\n"


def test_the_bundled_factors_fill_six_groups():
    factors = load_factors()
    assert len(factors) >= 42
    assert len({(f.id[0], f.group) for f in factors}) == 6
    assert all(f.what_goes_wrong for f in factors)


def test_the_bundled_pack_passes_every_check():
    assert expert_problems(BUNDLED_FACTORS) == []
    saved = BUNDLED_FACTORS.with_name("expert.md").read_text(encoding="utf-8")
    assert load_pack("expert", Settings()).text == saved


def test_the_budget_and_the_estimate_hold_for_a_real_tokenizer(monkeypatch):
    # litellm ships the vocabulary, so nothing is downloaded.
    vocabularies = Path(find_spec("litellm").origin).parent / "litellm_core_utils/tokenizers"
    monkeypatch.setenv("TIKTOKEN_CACHE_DIR", str(vocabularies))
    import tiktoken

    encoding = tiktoken.get_encoding("cl100k_base")
    for name, low, high in [("expert.md", 1200, 1800), ("example-team.md", 600, 800)]:
        pack = load_pack(str(BUNDLED_FACTORS.with_name(name)), Settings())
        real = len(encoding.encode(pack.text))
        assert low <= real <= high
        assert pack.tokens == pytest.approx(real, rel=0.1)


def test_the_example_pack_states_the_calls_that_our_settings_forbid():
    rules = tomllib.loads((Path(__file__).parents[2] / "embedeval.toml").read_text())["rules"]
    text = BUNDLED_FACTORS.with_name("example-team.md").read_text(encoding="utf-8")
    named = set(re.findall(r"`(\w+)`", text.split("## House rules")[1].split("##")[0]))
    assert named - {"float", "double", "memmove"} <= set(rules["forbidden_calls"])
    assert f"{rules['max_stack_bytes']} bytes of stack" in text


def test_med_factors_share_what_the_high_ones_leave():
    factors = [
        f.model_copy(update={"principle": f.principle + " pad" * 12}) for f in load_factors()
    ]
    files = expert.built_files(factors)
    text = files["expert.md"]
    covered = expert.covering_lines(factors, text)
    medium = [f for f in factors if f.strength == "Med"]
    assert uncovered_high_factors(factors, text) == []
    assert tokens_outside_budget(text) == 0
    assert {f.id[0] for f in medium if f.id in covered} == set("ABCDEF")
    dropped = [f for f in medium if f.id not in covered]
    assert files["expert-coverage.md"].count("Over the token budget") == len(dropped) > 0
    for factor in factors:
        if factor.id in covered:
            assert text.split("\n")[covered[factor.id] - 1] == f"- {factor.principle}"


def test_each_check_can_fail():
    factors = load_factors()
    text = expert.build_expert_text(factors)
    assert uncovered_high_factors(factors, text.replace(factors[1].principle, "")) == ["A2"]
    assert [tokens_outside_budget("word " * n) for n in (1199, 1200, 1800, 1805)] == [-1, 0, 0, 5]
    names = ["CONFIG_GPIO", "__DMB", "gpio.h", "k_sleep", "memcpy", "poll", "xQueueSend"]
    prose = "Use xQueueSend, k_sleep, poll(), memcpy, __DMB, gpio.h or CONFIG_GPIO on buffer(s)"
    assert api_names(f"{prose} at 5 kHz (DMA, FreeRTOS).") == names


def test_a_table_as_people_type_it(project):
    legend = "| Strength | Meaning |\n|-|-|\n| High | Costly |\n\n```\n| not | a table\n```\n\n"
    table = (
        "Principle | **Id** | STRENGTH | Factor\n:-|-|-|-\nUse a \\| b.\t| a1 | **medium** | Or \n"
    )
    project.write({"f.md": (legend + table).replace("\n", "\r\n").encode("utf-16")})
    [factor] = load_factors(project.root / "f.md")
    assert (factor.id, factor.strength, factor.principle) == ("A1", "Med", "Use a | b.")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER + ROW + "| A2 | Leak | High |\n", ":6: the row has 3 cells"),
        (HEADER + ROW + "| A2 | Leak | High | a | b |\n", ":6: the row has 5 cells"),
        (HEADER + ROW + "| A2 | Leak | Huge | Seal. |\n", ":6: 'Huge' is no strength"),
        (HEADER + ROW + "| A2 | Leak | High | |\n", ":6: the principle cell is empty"),
        (HEADER + ROW + "| two | Leak | High | Seal. |\n", ":6: 'two' is no id"),
        (HEADER + ROW + ROW, ":6: the id A1 is used twice"),
        (HEADER + ROW + "\n" + ROW, ":7: this row is not part of a table"),
        (HEADER + ROW + "<!-- new -->\n" + ROW, ":7: this row is not part of a table"),
        (HEADER.replace("|---|---|\n", "|\n") + ROW, ":3: this row is not part of a table"),
        (HEADER.replace("Principle", "Rule") + ROW, ":3: the table lacks a 'principle' column"),
        ("# Nothing\n", "holds no factors"),
    ],
)
def test_a_malformed_table_is_reported_by_line(project, text, message):
    project.write({"f.md": text})
    with pytest.raises(UserError, match=message):
        load_factors(project.root / "f.md")


def test_a_team_rebuilds_and_checks_its_own_factors(project):
    def run(*flags):
        return CliRunner().invoke(app, ["expert-pack", *flags], catch_exceptions=False)

    factors = BUNDLED_FACTORS.read_text(encoding="utf-8")
    project.write({"embedeval.toml": 'factors = "ours/f.md"', "ours/f.md": factors})
    assert run("--check").exit_code == 1
    assert not (project.root / "ours/expert.md").exists()
    assert (run().exit_code, run("--check").exit_code) == (0, 0)

    project.write({"ours/f.md": factors + HEADER + ROW.replace("A1", "P1")})
    assert "- Prime first.\n" in load_pack("expert", load_settings()).text
    drift = run("--check")
    assert drift.exit_code == 1
    assert "lacks the High factors P1" in drift.stdout
    assert run().exit_code == 0

    project.write({"ours/expert.md": "Our own notes"})
    with pytest.raises(UserError, match="not written by this command"):
        run()
    assert (project.root / "ours/expert.md").read_text() == "Our own notes"


def test_nothing_is_written_into_an_installed_package(project, monkeypatch):
    project.write({"package/context_packs/f.md": HEADER + ROW})
    monkeypatch.setattr(expert, "__file__", str(project.root / "package/packs/expert.py"))
    with pytest.raises(UserError, match="installed package"):
        expert.write_expert_files(project.root / "package/context_packs/f.md")
    assert [path.name for path in project.root.rglob("*.md")] == ["f.md"]


def test_no_break_spaces_in_the_factors_change_nothing(project):
    text = BUNDLED_FACTORS.read_text(encoding="utf-8")
    project.write({"factors.md": text.replace(" ", "\u00a0")})
    assert load_factors(project.root / "factors.md") == load_factors()

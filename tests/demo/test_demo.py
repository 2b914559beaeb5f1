"""The bundled library and the answers recorded for it."""

import json
from collections import Counter
from pathlib import Path

import pytest

from embedeval_dagster.cases.discovery import select_cases
from embedeval_dagster.cases.prompt import build_prompt
from embedeval_dagster.grading.checks import checks_of
from embedeval_dagster.packs.factors import load_factors
from embedeval_dagster.packs.load import load_pack
from embedeval_dagster.providers.replay import DEMO
from embedeval_dagster.settings import Settings

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def cases():
    return select_cases(Settings())


def test_every_prompt_has_exactly_one_recorded_answer(cases):
    settings = Settings(repository=ROOT)
    packs = {
        "bare": None,
        "team": load_pack(str(ROOT / "context_packs/example-team.md"), settings),
        "expert": load_pack("expert", settings),
    }
    wanted = {(c.id, arm, build_prompt(c, pack).hash) for c in cases for arm, pack in packs.items()}
    rows = [json.loads(line) for line in DEMO.read_bytes().splitlines()]
    recorded = [(row["case_id"], row["arm"], row["prompt_hash"]) for row in rows if row["reply"]]
    assert sorted(recorded) == sorted(wanted)


def test_the_library_is_broad(cases):
    categories = Counter(case.category for case in cases)
    platforms = Counter(case.platform for case in cases)
    assert len(cases) >= 120
    assert len(categories) == 23
    assert min(categories.values()) >= 3
    assert min(categories[name] for name in ("isr-concurrency", "dma", "threading")) >= 10
    assert platforms["zephyr"] >= 50
    assert min(platforms["freertos"], platforms["cmsis"] + platforms["stm32-hal"]) >= 15
    assert min(platforms["esp-idf"], platforms["linux"]) >= 8
    assert platforms["kconfig"] + platforms["devicetree"] + platforms["yocto"] >= 12
    assert sum(case.difficulty == "hard" for case in cases) >= 40


def test_every_high_factor_has_checks_in_two_cases(cases):
    tested = Counter(factor for c in cases for factor in {check.factor for check in checks_of(c)})
    # The build looks for invented names in every case.
    high = {factor.id for factor in load_factors() if factor.strength == "High"} - {"F1"}
    assert len(high) > 20
    assert [factor for factor in sorted(high) if tested[factor] < 2] == []

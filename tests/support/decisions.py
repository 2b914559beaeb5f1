"""A model with known pass chances, and the gate, --confirm and explain run against it."""

from functools import cache
from pathlib import Path

import numpy as np
import polars as pl

from embedeval_dagster.analysis.attribution import Experiment
from embedeval_dagster.analysis.comparison import compare
from embedeval_dagster.analysis.confirmation import confirm_harm
from embedeval_dagster.analysis.differences import count_cases, difference
from embedeval_dagster.analysis.gate import Gate
from embedeval_dagster.analysis.gate_report import gate_report
from embedeval_dagster.analysis.retest import Arms
from embedeval_dagster.cases.model import Case
from embedeval_dagster.house_rules import HouseRules
from embedeval_dagster.packs.model import Pack

from .arms import arm, drawn_arm
from .error_rates import NOISE

BASE, EDIT, EXPERT = (Pack(name=name, text=name) for name in ("base", "edit", "expert"))
SECTIONS = 12
SECTIONED = Pack(
    name="CLAUDE.md", text="".join(f"## Part {n}\n\nRule <{n}>.\n\n" for n in range(SECTIONS))
)
_ROW = arm({"dma-001": "F"})


@cache
def suite(size=120):
    usual = {"category": "dma", "platform": "cmsis", "difficulty": "easy", "title": "A case"}
    return [Case(id=f"dma-{number:03}", path=Path(), **usual) for number in range(size)]


class Model:
    """A `results.Sampler`. Like the store, it draws each trial's answer once.

    `chance(pack, case number)` is a pass chance, or an outcome to give every time.
    """

    def __init__(self, chance, rng=None):
        self.chance, self.rng = chance, rng or np.random.default_rng(1)
        self.answers = {}

    def __call__(self, trials):
        keys = [(t.pack and t.pack.hash, t.case.id, t.series, t.attempt) for t in trials]
        for key, trial in zip(keys, trials, strict=True):
            if self.answers.get(key, "error") == "error":
                found = self.chance(trial.pack, int(trial.case.id[4:]))
                if not isinstance(found, str):
                    found = "pass" if self.rng.random() < found else "fail"
                self.answers[key] = found
        names = ["pack_hash", "case_id", "series", "attempt", "outcome"]
        drawn = pl.DataFrame(
            [(*key, self.answers[key]) for key in keys],
            schema={name: _ROW.schema[name] for name in names},
            orient="row",
        )
        return _ROW[[0] * len(keys)].with_columns(drawn)


def run_gate(model, size=120, **options):
    gate = Gate(Arms(BASE, EDIT), suite(size), (3, 1), **options)
    return gate_report(gate, gate.run(model), "main", "m")


def _broken(rng, chances, count):
    cases = rng.choice(np.flatnonzero(chances >= 0.9), count, replace=False)
    return np.where(np.isin(np.arange(len(chances)), cases), 0, chances)


EDITS = {
    "nothing changed": lambda rng, chances: chances,
    "6 cases fall to 0": lambda rng, chances: _broken(rng, chances, 6),
    "spread 10 pp": lambda rng, chances: chances * (1 - 0.10 / chances.mean()),
    "spread 5 pp": lambda rng, chances: chances * (1 - 0.05 / chances.mean()),
    "1 case falls to 0": lambda rng, chances: _broken(rng, chances, 1),
}


def gate(rng, noise, edit):
    """`gate`, with 3 stored attempts on the base."""
    before = rng.beta(*NOISE[noise], 120)
    after = EDITS[edit](rng, before)
    model = Model(lambda pack, case: (before if pack is BASE else after)[case], rng)
    report = run_gate(model)
    confirmed = [int(s.case_id[4:]) for s in report.suspects if s.standing == "confirmed"]
    return {
        "alarm": report.outcome == "regression",
        "sound case confirmed": any(before[case] == after[case] for case in confirmed),
        "calls": len(model.answers) - 3 * 120,
    }


def confirm(rng, noise):
    """`measure --confirm`, when one case falls from 0.95 to 0.05 and nothing else changes."""
    bare = np.concatenate([[0.95], rng.beta(*NOISE[noise], 119)])
    model = Model(lambda pack, case: 0.05 if pack is EDIT and not case else bare[case], rng)
    packs = {"team": EDIT, "expert": EXPERT}
    arms = {
        name: model(Arms(pack, None).trials(suite(), (3, 0)))
        for name, pack in {"bare": None, **packs}.items()
    }
    planted, *others = confirm_harm(compare(arms), packs, suite(), model).per_case
    return {
        "confirmed": planted.confirmed("team"),
        "another confirmed": any(case.confirmed(name) for case in others for name in packs),
        "calls": len(model.answers) - 9 * 120,
    }


def _planted(rng, noise):
    """The whole pack has the drawn chances. One section adds 10 pp to them, and one takes 10."""
    whole = rng.beta(*NOISE[noise], 120)
    good, bad = rng.choice(SECTIONS, 2, replace=False)
    gain, loss = 0.1 * whole / whole.mean(), 0.1 * (1 - whole) / (1 - whole).mean()

    @cache
    def chances(text):
        return whole - gain * (f"<{good}>" not in text) + loss * (f"<{bad}>" not in text)

    return chances, good, bad


def _found(effects, good, bad):
    others = [effect for place, effect in enumerate(effects) if place not in (good, bad)]
    return {
        "both found": (effects[good].verdict, effects[bad].verdict) == ("better", "worse"),
        "another flagged": any(effect.verdict in ("better", "worse") for effect in others),
    }


def explain(rng, noise):
    """`explain` on 12 sections, one at +10 pp and one at −10 pp. Calls include the trim's test."""
    chances, good, bad = _planted(rng, noise)
    model = Model(lambda pack, case: chances(pack.text if pack else "")[case], rng)
    report = Experiment(SECTIONED, suite(), 3, HouseRules()).run(model, "m")
    effects = [section.effect for section in report.sections]
    truth = [0.1 * (place == good) - 0.1 * (place == bad) for place in range(SECTIONS)]
    return _found(effects, good, bad) | {
        "covered": np.mean([e.ci[0] <= t <= e.ci[1] for e, t in zip(effects, truth, strict=True)]),
        "trim recommended": bool(report.trim and report.trim.advice == "recommended"),
        "calls": len(model.answers),
    }


def leave_one_out(rng, noise, attempts):
    """The same question, by leaving out one section at a time. No trimmed pack is tested."""
    chances, good, bad = _planted(rng, noise)
    texts = [SECTIONED.text.replace(f"<{n}>", "") for n in range(SECTIONS)]
    whole, *without = (
        count_cases(drawn_arm(rng, chances(text), attempts)) for text in (SECTIONED.text, *texts)
    )
    effects = [difference(counts, whole, SECTIONS) for counts in without]
    return _found(effects, good, bad) | {"calls": (SECTIONS + 1) * 120 * attempts}

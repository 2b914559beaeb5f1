"""A pack's measurements over its versions. Only like is ever compared with like."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

import polars as pl
from pydantic import BaseModel

from embedeval_dagster.analysis.comparison import effect_of
from embedeval_dagster.analysis.differences import (
    Difference,
    changed_beyond_noise,
    count_cases,
    difference,
)
from embedeval_dagster.analysis.lift_change import LiftCounts, lift_change, shared_cases
from embedeval_dagster.analysis.records import Comparison, Effect
from embedeval_dagster.evaluation.conditions import Conditions, selection_of
from embedeval_dagster.packs.model import Pack
from embedeval_dagster.results import Arm
from embedeval_dagster.settings import Settings
from embedeval_dagster.store.database import connect, database_path
from embedeval_dagster.store.measurements import (
    EFFECT_SCHEMA,
    Measurement,
    count_text_checked,
    read_measurements,
    read_outcomes,
)
from embedeval_dagster.store.packs import PackVersion, read_versions
from embedeval_dagster.text import content_hash

# Changes are listed from the least welcome to the most.
_WORTH: dict[Effect, int] = {"harmful": -1, "no-effect-fail": 0, "no-effect-pass": 0, "helpful": 1}


class Entry(BaseModel, frozen=True):
    """One version of the pack, with its best measurement."""

    commit: str | None
    pack_hash: str
    seen_at: datetime
    measurement_id: str
    complete: bool
    cases: int
    lift: Difference
    gap: float | None
    # Of the Lift, from the entry before, on the cases that both measured with the same content.
    change: Difference | None

    @property
    def label(self) -> str:
        return version_label(self.commit, self.pack_hash)


class EffectChange(BaseModel, frozen=True):
    """A case whose effect, from bare to team, is now another than under the version `since`."""

    case_id: str
    since: str
    before: Effect
    now: Effect
    # Passes and graded attempts of the team arm.
    passes_before: tuple[int, int]
    passes_now: tuple[int, int]
    confirmed: bool


class History(BaseModel, frozen=True):
    pack_name: str
    model: str
    selection: str
    entries: tuple[Entry, ...]
    changed_cases: tuple[EffectChange, ...]
    helpful_now_harmful: tuple[EffectChange, ...]
    # Measurements of this pack and model on other cases, or under other settings.
    left_out: int
    text_checked_cases: int = 0


class Baseline(NamedTuple):
    label: str
    change: Difference


Step = tuple[PackVersion, Measurement]


def version_label(commit: str | None, pack_hash: str) -> str:
    return commit[:8] if commit else f"draft {pack_hash[:8]}"


def new_measurement(
    comparison: Comparison, pack: Pack, sets: Mapping[Arm, str], conditions: Conditions, inputs: str
) -> tuple[Measurement, pl.DataFrame]:
    """A comparison as the store keeps it: one row, and an EFFECT_SCHEMA frame."""
    overall, report = comparison.overall, comparison.model_dump_json()
    costs = [run.cost_usd for run in comparison.runs]
    selection, setup = conditions.selection, conditions.setup
    measurement = Measurement(
        id=content_hash("\0".join([selection, setup, *sets.values(), report])),
        measured_at=datetime.now(UTC),
        pack_name=pack.name,
        pack_hash=pack.hash,
        pack_commit=pack.commit,
        model=comparison.model,
        selection=selection,
        setup=setup,
        inputs=inputs,
        bare_set=sets["bare"],
        team_set=sets["team"],
        expert_set=sets["expert"],
        complete=comparison.complete,
        cases=overall.n_cases,
        lift=overall.lift,
        lift_low=overall.lift_ci[0] if overall.lift_ci else None,
        lift_high=overall.lift_ci[1] if overall.lift_ci else None,
        lift_verdict=overall.lift_verdict,
        gap=overall.gap,
        cost_usd=None if None in costs else sum(filter(None, costs)),
        report=report,
    )
    effects = [case.model_dump(include=set(EFFECT_SCHEMA)) for case in comparison.per_case]
    return measurement, pl.DataFrame(effects, schema=EFFECT_SCHEMA)


def histories(
    settings: Settings, pack_name: str | None = None, model: str | None = None, strict: bool = False
) -> list[History]:
    """One for each pack and model, on the cases that the settings choose.

    Where those were never measured, it is on the widest choice that was, unless `strict`.
    """
    versions, measurements = _load(settings.home)
    groups: dict[tuple[str, str], list[Measurement]] = defaultdict(list)
    for found in measurements:
        if pack_name in (None, found.pack_name) and model in (None, found.model):
            groups[found.pack_name, found.model].append(found)
    selection, result = selection_of(settings), []
    for group in groups.values():
        chosen = [m for m in group if m.selection == selection]
        if strict and not chosen:
            continue
        widest = max(reversed(group), key=lambda m: m.cases)
        alike = _alike(group, chosen[-1] if chosen else widest)
        steps = _steps(versions, alike)
        result.append(_history(settings.home, steps, len(group) - len(alike)))
    return result


def previous_lift(home: Path, measurement: Measurement) -> Baseline | None:
    """How the Lift moved from the commit before. Drafts stand in where nothing was committed."""
    versions, measurements = _load(home)
    steps = _steps(versions, _alike(measurements, measurement))
    hashes = [version.pack_hash for version, _ in steps]
    place = max(n for n, found in enumerate(hashes) if found == measurement.pack_hash)
    earlier = [s for s in steps[:place] if s[1].pack_hash != measurement.pack_hash]
    earlier = [s for s in earlier if s[1].complete]
    if not earlier:
        return None
    version, before = ([s for s in earlier if s[0].pack_commit] or earlier)[-1]
    change = lift_change(*_counts(home, [before, measurement]))
    return Baseline(version_label(version.pack_commit, version.pack_hash), change)


def _load(home: Path) -> tuple[list[PackVersion], list[Measurement]]:
    if not database_path(home).exists():
        return [], []
    with connect(home, read_only=True) as connection:
        return read_versions(connection), read_measurements(connection)


def _alike(measurements: Sequence[Measurement], like: Measurement) -> list[Measurement]:
    def kind(m: Measurement) -> tuple[str, ...]:
        return m.pack_name, m.model, m.selection, m.setup

    return [m for m in measurements if kind(m) == kind(like)]


def _steps(versions: Sequence[PackVersion], alike: Sequence[Measurement]) -> list[Step]:
    """Each measured version, with its latest complete measurement or else its latest."""
    best = {(m.pack_name, m.pack_hash): m for m in sorted(alike, key=lambda m: m.complete)}
    return [(v, best[v.name, v.pack_hash]) for v in versions if (v.name, v.pack_hash) in best]


def _counts(home: Path, measurements: Sequence[Measurement]) -> list[LiftCounts]:
    keys = {key for m in measurements for key in (m.bare_set, m.team_set)}
    with connect(home, read_only=True) as connection:
        outcomes = read_outcomes(connection, keys)
    counts = {key: count_cases(frame) for key, frame in outcomes.items()}
    return [LiftCounts(counts[m.bare_set], counts[m.team_set]) for m in measurements]


def _history(home: Path, steps: Sequence[Step], left_out: int) -> History:
    counts = _counts(home, [measurement for _, measurement in steps])
    entries = [
        Entry(
            commit=version.pack_commit,
            pack_hash=version.pack_hash,
            seen_at=version.seen_at,
            measurement_id=measurement.id,
            complete=measurement.complete,
            cases=measurement.cases,
            lift=difference(*counts[place]),
            gap=measurement.gap,
            change=lift_change(counts[place - 1], counts[place]) if place else None,
        )
        for place, (version, measurement) in enumerate(steps)
    ]
    earlier = [
        list(_effect_changes(entry.label, before, counts[-1]))
        for entry, before in zip(entries[:-1], counts, strict=False)
    ]
    # A case is listed once, under the last version that it was helpful in.
    turned = {
        change.case_id: change
        for changes in earlier
        for change in changes
        if (change.before, change.now) == ("helpful", "harmful")
    }
    last = steps[-1][1]
    return History(
        pack_name=last.pack_name,
        model=last.model,
        selection=last.selection,
        entries=tuple(entries),
        changed_cases=tuple(
            sorted(earlier[-1] if earlier else [], key=lambda c: _WORTH[c.now] - _WORTH[c.before])
        ),
        helpful_now_harmful=tuple(turned[case_id] for case_id in sorted(turned)),
        left_out=left_out,
        text_checked_cases=count_text_checked(home, {m.team_set for _, m in steps}),
    )


def _effect_changes(since: str, before: LiftCounts, now: LiftCounts) -> Iterator[EffectChange]:
    for case_id in shared_cases(before, now):
        found = [arm[case_id] for arm in (*before, *now)]
        old, new = effect_of(*found[:2]), effect_of(*found[2:])
        if old and new and old != new:
            yield EffectChange(
                case_id=case_id,
                since=since,
                before=old,
                now=new,
                passes_before=(found[1].passes, found[1].graded),
                passes_now=(found[3].passes, found[3].graded),
                confirmed=changed_beyond_noise(found[1], found[3], looks=len(now.team)),
            )

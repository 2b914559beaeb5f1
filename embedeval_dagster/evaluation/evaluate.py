"""Trials -> results: the one engine behind every command and asset."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from datetime import UTC, datetime
from functools import partial

import polars as pl

from embedeval_dagster.errors import UserError
from embedeval_dagster.evaluation.budget import Budget
from embedeval_dagster.evaluation.caller import Caller
from embedeval_dagster.evaluation.judge import Judge, feedback_prompt, pack_names
from embedeval_dagster.evaluation.notices import notices
from embedeval_dagster.evaluation.plan import plan_of, refuse_above_caps
from embedeval_dagster.evaluation.survey import Survey
from embedeval_dagster.evaluation.trials import arm_of, interleaved, pack_hash
from embedeval_dagster.evaluation.workers import LocalWorkers, Workers
from embedeval_dagster.grading.verdict import Layer
from embedeval_dagster.providers.base import NoAnswer, Reply, Request
from embedeval_dagster.results import Result, Sampler, Trial, results_frame
from embedeval_dagster.settings import Settings
from embedeval_dagster.store.claims import claim
from embedeval_dagster.store.journal import Journal, fold_journals
from embedeval_dagster.store.records import Answer

# Called with the trials that are done, and their total.
OnProgress = Callable[[int, int], None]

log = logging.getLogger(__name__)


def sampler(
    settings: Settings, on_progress: OnProgress | None = None, budget: Budget | None = None
) -> Sampler:
    """`evaluate` for a command that calls it several times: the caps hold over all the calls."""
    return partial(
        evaluate, settings=settings, on_progress=on_progress, budget=budget or Budget(settings)
    )


def evaluate(
    trials: Sequence[Trial],
    settings: Settings,
    on_progress: OnProgress | None = None,
    budget: Budget | None = None,
) -> pl.DataFrame:
    """One row per trial, in order. A trial that got no answer is an `error` row."""
    budget = budget or Budget(settings)
    survey = Survey(trials, settings)
    with ExitStack() as stack:
        stack.callback(_store_journal, settings)
        journal = stack.enter_context(Journal(settings.home))
        if survey.provider.live and (survey.missing or settings.feedback_rounds):
            arms = {f"{survey.setup} {pack_hash(trial)}" for trial in trials}
            stack.enter_context(claim(settings.home, arms))
            survey.refresh()
        # Later evaluations of one command run up to the cap, and so keep what was paid for.
        if not budget.evaluations:
            refuse_above_caps(plan_of(survey), settings)
        budget.evaluations += 1
        results = asyncio.run(Evaluation(survey, budget, journal, on_progress).run())
    for notice in notices(survey, results):
        log.warning(notice)
    return results_frame(results)


def _store_journal(settings: Settings) -> None:
    try:
        fold_journals(settings.home)
    except UserError as error:
        # The results are whole, and the next command will empty the journal.
        log.warning(str(error))


class Evaluation:
    """Each trial is a task: find or ask its answer, grade it, and return build errors if asked."""

    def __init__(
        self, survey: Survey, budget: Budget, journal: Journal, on_progress: OnProgress | None
    ) -> None:
        self._survey = survey
        self._journal = journal
        self._on_progress = on_progress or (lambda done, total: None)
        cases = list({trial.case.path: trial.case for trial in survey.trials}.values())
        self._workers: Workers
        if survey.settings.scheduler:
            from embedeval_dagster.evaluation.cluster import ClusterWorkers

            self._workers = ClusterWorkers(survey.provider, survey.settings)
        else:
            self._workers = LocalWorkers(survey.provider, cases, survey.settings.build)
        self._caller = Caller(survey, budget, self._workers.ask)
        self._judge = Judge(cases, survey.settings, self._workers, journal)
        self._asking: dict[str, asyncio.Task[Answer]] = {}
        self._fatal: UserError | None = None

    async def run(self) -> list[Result]:
        try:
            results = await self._run_trials()
            # Only a fresh answer shows which model is behind the name today.
            if self._asking and (outdated := self._survey.drop_outdated([], calling=False)):
                reason = next(iter(outdated.values()))
                log.warning(f"{len(outdated):,} stored answers {reason}. Asking them again.")
                results = await self._run_trials()
            return results
        except asyncio.CancelledError:
            log.warning("Interrupted. The answers so far are kept, and the same command continues.")
            raise
        finally:
            await self._workers.close()

    async def _run_trials(self) -> list[Result]:
        survey = self._survey
        results: dict[int, Result] = {}

        async def run_trial(position: int) -> None:
            try:
                results[position] = await self._result(
                    survey.requests[position], survey.keys[position]
                )
            except UserError as error:
                self._fatal = self._fatal or error
                self._caller.halt("the run was stopped.")
            else:
                self._on_progress(len(results), len(survey.trials))

        self._on_progress(0, len(survey.trials))
        await asyncio.gather(*map(run_trial, interleaved(survey.trials)))
        if self._fatal:
            raise self._fatal
        return [results[position] for position in range(len(results))]

    async def _result(self, first: Request, trial_key: str) -> Result:
        request, key = first, trial_key
        answers: list[Answer] = []
        try:
            for number in range(1, 2 + self._survey.settings.feedback_rounds):
                answers.append(answer := await self._answer(request, key, trial_key))
                code, verdict = await self._judge.judge(first.trial.case, answer)
                if verdict.failed_at_layer != Layer.BUILD:
                    break
                prompt = feedback_prompt(first.prompt, code, verdict, number)
                request = Request(trial=first.trial, prompt=prompt)
                key = self._survey.key(request)
        except NoAnswer as error:
            return self._row(first.trial, answers, outcome="error", detail=str(error))
        return self._row(
            first.trial,
            answers,
            **verdict.model_dump(exclude={"unknown_names"}),
            truncated=answer.truncated,
            pack_names=pack_names(verdict, first.prompt),
            code=code or answer.reply,
        )

    async def _answer(self, request: Request, key: str, trial_key: str) -> Answer:
        if key in self._survey.answers:
            return self._survey.answers[key]
        if key not in self._asking:
            self._asking[key] = asyncio.create_task(self._ask(request, key, trial_key))
        return await self._asking[key]

    async def _ask(self, request: Request, key: str, trial_key: str) -> Answer:
        reply = await self._caller.call(request)
        trial = request.trial
        answer = Answer(
            **reply.model_dump(include=set(Reply.model_fields)),
            key=key,
            batch=self._journal.batch,
            trial_key=trial_key,
            setup=self._survey.setup,
            model=self._survey.model,
            case_id=trial.case.id,
            arm=arm_of(trial.pack),
            pack_hash=pack_hash(trial),
            prompt_hash=request.prompt.hash,
            series=trial.series,
            attempt=trial.attempt,
            stored_at=datetime.now(UTC),
        )
        try:
            self._journal.append(answer, sync=self._survey.provider.live)
        except UserError:
            self._caller.halt("answers cannot be saved.")
            raise
        self._survey.answers[key] = answer
        return answer

    def _row(self, trial: Trial, answers: list[Answer], **outcome: object) -> Result:
        costs = [answer.cost_usd for answer in answers]
        last = answers[-1] if answers else None
        return Result.model_validate(
            {
                "pack_hash": pack_hash(trial),
                "model": self._survey.model,
                "case_id": trial.case.id,
                "category": trial.case.category,
                "case_hash": trial.case.content_hash,
                "attempt": trial.attempt,
                "series": trial.series,
                "text_checked": trial.case.text_checked,
                "input_tokens": sum(answer.input_tokens or 0 for answer in answers),
                "cached_tokens": sum(answer.cached_tokens or 0 for answer in answers),
                "output_tokens": sum(answer.output_tokens or 0 for answer in answers),
                "cost_usd": sum(filter(None, costs)) if costs and None not in costs else None,
                "reported_model": last and last.reported_model,
                "answered_at": last and last.answered_at,
                **outcome,
            }
        )

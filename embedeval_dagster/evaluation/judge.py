"""Answer -> verdict, grading equal code once."""

import asyncio
import re
from collections.abc import Sequence

from embedeval_dagster.cases.model import Case
from embedeval_dagster.cases.prompt import Prompt
from embedeval_dagster.errors import UserError
from embedeval_dagster.evaluation.workers import WorkerDied, Workers
from embedeval_dagster.grading.extract import extract_code
from embedeval_dagster.grading.grader import grade_keys
from embedeval_dagster.grading.verdict import Failure, Layer, Verdict
from embedeval_dagster.settings import Settings
from embedeval_dagster.store.answers import verdicts_on
from embedeval_dagster.store.journal import Journal
from embedeval_dagster.store.records import Answer, StoredVerdict

TRUNCATED = Failure(
    "truncated", "F7", "the answer was cut off at the model's output limit", Layer.ANSWER
).verdict()


class Judge:
    def __init__(
        self, cases: Sequence[Case], settings: Settings, workers: Workers, journal: Journal
    ) -> None:
        self._key = grade_keys(settings.build)
        self._workers = workers
        self._journal = journal
        self._stored = verdicts_on(settings.home, (case.content_hash for case in cases))
        self._grading: dict[str, asyncio.Task[Verdict]] = {}

    async def judge(self, case: Case, answer: Answer) -> tuple[str, Verdict]:
        """The code that the answer holds, and the verdict on it."""
        code = extract_code(answer.reply, case)
        if answer.truncated:
            return code, TRUNCATED
        key = self._key(case, code)
        if key in self._stored:
            return code, Verdict.model_validate_json(self._stored[key])
        if key not in self._grading:
            self._grading[key] = asyncio.create_task(self._grade(key, case, code))
        return code, await self._grading[key]

    async def _grade(self, key: str, case: Case, code: str) -> Verdict:
        # A crash is our fault and may not recur, so it is not stored.
        try:
            verdict = await self._workers.grade(case, code)
        except UserError:
            raise
        except OSError as error:
            raise UserError(
                f"Grading cannot go on: {error}. Mend that, then run the same command again; "
                "stored answers are kept."
            ) from error
        except WorkerDied:
            return Verdict(outcome="ungraded", detail="the grading process died on this answer")
        except Exception as error:
            return Verdict(outcome="ungraded", detail=f"the grader crashed: {error!r:.300}")
        if case.text_checked and verdict.outcome == "ungraded":
            return verdict  # A missing package or a slow machine may be mended by the next run.
        self._journal.append(
            StoredVerdict(
                grade_key=key, case_hash=case.content_hash, verdict=verdict.model_dump_json()
            )
        )
        return verdict


def pack_names(verdict: Verdict, prompt: Prompt) -> tuple[str, ...]:
    """The names that broke the build and that the pack, but not the task, mentions."""

    def mentions(text: str, name: str) -> bool:
        pattern = rf"(?<!\w){re.escape(name)}(?!\w)"
        if re.fullmatch("[A-Za-z][a-z]*", name):
            # An ordinary word, such as "using", is a name only where it is written as code.
            pattern = rf"`(?:struct |enum )?{name}[` *]|(?<!\w){name}\("
        return re.search(pattern, text, re.ASCII) is not None

    return tuple(
        name
        for name in verdict.unknown_names
        if mentions(prompt.prefix, name) and not mentions(prompt.task, name)
    )


def feedback_prompt(first: Prompt, code: str, verdict: Verdict, number: int) -> Prompt:
    """Still one user message that starts with the pack, so every provider gets the same."""
    return Prompt(
        prefix=first.prefix,
        # The number makes each round a call of its own, even if the model repeats itself.
        task=f"{first.task}\n\nYour answer {number} did not build:\n\n"
        f"````\n{code.strip()}\n````\n\n"
        f"The errors:\n\n{verdict.detail}\n\nReply with the whole corrected answer.",
    )

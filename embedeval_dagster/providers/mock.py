"""`mock`: a simulated model, for trying the tool. Its numbers say nothing about any real one."""

import random
import re
from functools import lru_cache
from pathlib import Path

from embedeval_dagster.cases.model import Case
from embedeval_dagster.packs.factors import load_factors
from embedeval_dagster.providers.base import NoAnswer, Provider, Reply, Request
from embedeval_dagster.settings import MOCK
from embedeval_dagster.text import content_hash, read_text

# The chance of a right answer when the pack covers none, and all, of the case's factors.
UNAIDED, AIDED = 0.35, 0.9
# A pack covers a factor when one of its lines holds this share of the principle's words.
COVERING_SHARE = 0.4


def short_label(model: str) -> str:
    return model + " (simulated)" * (model == MOCK)


class Mock(Provider):
    """Picks one of the case's own right or faulty answers, seeded by prompt and attempt."""

    live = False

    def __init__(self, factors: Path | None) -> None:
        self._principles = tuple((f.id, f.principle) for f in load_factors(factors))
        self._samples: dict[tuple[Path, str], list[str]] = {}

    async def ask(self, request: Request) -> Reply:
        reply = self._pick(request)
        if reply is None:
            raise NoAnswer(f"{request.trial.case.id} has no reference answer for mock to give.")
        return Reply(
            reply=reply,
            input_tokens=len(request.prompt.text) // 4,
            output_tokens=len(reply) // 4,
            cost_usd=0.0,
            reported_model=short_label(MOCK),
        )

    def revision(self, request: Request) -> str:
        return content_hash(self._pick(request) or "")

    def _pick(self, request: Request) -> str | None:
        trial, case = request.trial, request.trial.case
        covered = _covered(trial.pack.text, self._principles) if trial.pack else frozenset()
        share = len(covered.intersection(case.factors)) / max(len(case.factors), 1)
        dice = random.Random(f"{request.prompt.hash} {trial.series} {trial.attempt}")
        right, faulty = self._answers(case, "reference"), self._answers(case, "faulty")
        if case.text_checked:
            # Upstream's cases come with no wrong answers, so the right one stops halfway.
            faulty = [answer[: len(answer) // 2] + "\n```\n" for answer in right]
        lucky = dice.random() < UNAIDED + (AIDED - UNAIDED) * share
        choices = right if lucky or not faulty else faulty
        return dice.choice(choices) if choices else None

    def _answers(self, case: Case, folder: str) -> list[str]:
        if (case.path, folder) not in self._samples:
            self._samples[case.path, folder] = [
                f"```{file.suffix.lstrip('.')}\n{read_text(file).rstrip()}\n```\n"
                for file in case.files(folder)
            ]
        return self._samples[case.path, folder]


@lru_cache(maxsize=256)
def _covered(pack: str, principles: tuple[tuple[str, str], ...]) -> frozenset[str]:
    # A wrapped line continues the one above it.
    lines = [_stems(line) for line in re.split(r"\n(?![ \t]+\w)", pack)]
    wanted = {factor: _stems(principle) for factor, principle in principles}
    return frozenset(
        factor
        for factor, stems in wanted.items()
        if any(len(stems & line) >= COVERING_SHARE * len(stems) for line in lines)
    )


def _stems(text: str) -> set[str]:
    return {word[:5] for word in re.findall(r"[a-z]{4,}", text.lower())}

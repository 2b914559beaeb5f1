"""`replay://FILE`: answers from a JSON Lines file, matched by prompt hash and attempt."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from pydantic import PositiveInt, ValidationError

from embedeval_dagster.cases.prompt import Prompt
from embedeval_dagster.errors import UserError
from embedeval_dagster.packs.model import EXAMPLE
from embedeval_dagster.providers.base import NoAnswer, Provider, Reply, Request, Utc
from embedeval_dagster.results import MEASURED
from embedeval_dagster.settings import MOST_ATTEMPTS
from embedeval_dagster.text import MEGABYTE, content_hash, read_text

DEMO = Path(__file__).with_name("demo.jsonl")
SIZE_LIMIT = 500 * MEGABYTE


class Recording(Reply, frozen=True):
    """One line of a replay file. Other fields are ignored."""

    prompt_hash: str
    attempt: PositiveInt = 1
    # A confirming attempt must be new evidence, so it never gets a measured attempt's answer.
    series: str = MEASURED
    case_id: str | None = None
    arm: str | None = None
    # The day of replaying is not the answer's date.
    answered_at: Utc | None = None


# Prompt hash -> (series, attempt) -> case id -> the line. Several cases can share a prompt.
Index = dict[str, dict[tuple[str, int], dict[str | None, Recording]]]


class Replay(Provider):
    live = False

    def __init__(self, file: str) -> None:
        self.path = DEMO if file == "demo" else Path(file).expanduser()
        self._index = _parse(read_text(self.path, SIZE_LIMIT), self.path)

    async def ask(self, request: Request) -> Reply:
        found = self._find(request)
        if found is None:
            raise NoAnswer(
                f"{self.path.name} has no answer to this prompt and attempt. A replay answers only "
                "the packs and cases that it was recorded with."
                + f" The demo's pack is `{EXAMPLE}`."
                * (self.path == DEMO)
            )
        return found

    def revision(self, request: Request) -> str:
        found = self._find(request)
        return content_hash(found.model_dump_json()) if found else ""

    def recorded_attempts(self, prompts: Iterable[Prompt]) -> int | None:
        recorded = (key for prompt in prompts for key in self._index.get(prompt.hash, ()))
        return max((attempt for series, attempt in recorded if series == MEASURED), default=None)

    def _find(self, request: Request) -> Recording | None:
        trial = request.trial
        lines = self._index.get(request.prompt.hash, {}).get((trial.series, trial.attempt), {})
        return lines.get(trial.case.id) or next(iter(lines.values()), None)


@lru_cache(maxsize=1)
def _parse(text: str, path: Path) -> Index:
    index: Index = defaultdict(lambda: defaultdict(dict))
    # Not splitlines(): a JSON string may hold U+2028 as it is.
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            row = Recording.model_validate_json(line)
        except ValidationError as error:
            first = error.errors()[0]
            raise UserError(
                f"{path}, line {number}: {' '.join([*map(str, first['loc']), first['msg']])}. "
                "Each line must be a JSON object with prompt_hash, attempt and reply."
            ) from error
        if row.series == MEASURED and row.attempt > MOST_ATTEMPTS:
            raise UserError(
                f"{path}, line {number}: attempt {row.attempt} is over the limit of "
                f"{MOST_ATTEMPTS:,}. Number each prompt's attempts from 1."
            )
        rivals = index[row.prompt_hash.strip().lower()][row.series, row.attempt]
        if rivals.setdefault(row.case_id, row).reply != row.reply:
            raise UserError(
                f"{path}, line {number}: a second answer to prompt {row.prompt_hash}, attempt "
                f"{row.attempt}. Give it another attempt number, or remove one of the two."
            )
    if not index:
        raise UserError(f"{path} holds no answers. Make one with `embedeval answers`.")
    return index

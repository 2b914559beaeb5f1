"""What a user should hear about an evaluation, beyond its table."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from embedeval_dagster.evaluation.survey import Survey
from embedeval_dagster.providers.faults import safe_line
from embedeval_dagster.results import Result

# No tokenizer packs prose and code this tightly; three to five is usual.
MOST_CHARACTERS_PER_TOKEN = 7
# Prompts that differ by this much cannot have the same number of tokens.
CLEARLY_LONGER = 400
REASONS_SHOWN = 3


def notices(survey: Survey, results: Sequence[Result]) -> Iterator[str]:
    yield from _cut_prompts(survey)
    ids = sorted({result.reported_model for result in results if result.reported_model})
    if len(ids) > 1:
        yield f"The answers come from several model ids: {safe_line(', '.join(ids))}."
    yield from _errors(results)
    unchecked = Counter(r.detail for r in results if r.text_checked and r.outcome == "ungraded")
    for reason, count in unchecked.most_common(REASONS_SHOWN):
        yield f"{count:,} of {len(results):,} trials are ungraded: {safe_line(reason)}"


def _errors(results: Sequence[Result]) -> Iterator[str]:
    reasons = Counter(result.detail for result in results if result.outcome == "error")
    for reason, count in reasons.most_common(REASONS_SHOWN):
        yield f"{count:,} of {len(results):,} trials got no answer. {reason}"


def _cut_prompts(survey: Survey) -> Iterator[str]:
    """Some servers, Ollama among them, cut a long prompt to their window and answer anyway."""
    sent = [
        (request, answer.input_tokens)
        for key, request in zip(survey.keys, survey.requests, strict=True)
        if (answer := survey.answers.get(key)) and answer.input_tokens
    ]
    texts = {text for request, _ in sent for text in (request.prompt.prefix, request.prompt.task)}
    # Runs of spaces or dashes make few tokens, so a word counts for 12 characters at most.
    size = {text: sum(min(len(word), 12) + 1 for word in text.split()) for text in texts}
    sizes = [size[request.prompt.prefix] + size[request.prompt.task] for request, _ in sent]
    most = max((tokens for _, tokens in sent), default=0)
    at_most = [length for length, (_, tokens) in zip(sizes, sent, strict=True) if tokens == most]
    plateau = bool(at_most) and max(at_most) - min(at_most) > CLEARLY_LONGER

    cut: dict[str, list[int]] = defaultdict(list)
    for length, (request, tokens) in zip(sizes, sent, strict=True):
        too_few = tokens * MOST_CHARACTERS_PER_TOKEN < length or (plateau and tokens == most)
        if request.trial.pack and too_few:
            cut[request.trial.pack.name].append(tokens)
    for name, counts in cut.items():
        yield (
            f"The server seems to have cut {len(counts):,} prompts that carry {safe_line(name)}: "
            f"it counted only {max(counts):,} tokens, so the model may not have seen the whole "
            "pack. Shorten the pack, or widen the server's window and use a new EMBEDEVAL_HOME."
        )

"""When two calls are the same call, and so are paid for once."""

import hashlib
import json

from embedeval_dagster.providers.base import Provider, Request
from embedeval_dagster.settings import Settings

# Settings that cannot change the answer to a given prompt. Any other joins the key, so that one
# added later costs a call too many rather than giving a wrong number.
HARMLESS = {
    *("home", "repository", "branch", "packs", "factors", "rules", "build"),
    *("cases", "case", "category", "platform", "difficulty", "attempts", "feedback_rounds"),
    *("tier", "visibility", "after_date", "private_cases", "include_private"),
    *("concurrency", "max_cost", "max_calls", "scheduler", "timeout"),
}


def setup_key(settings: Settings, provider: Provider) -> str:
    """Model, endpoint and sampling settings. Only the hash is stored: a URL may hold a password."""
    chosen = settings.model_dump(mode="json", exclude=HARMLESS, exclude_defaults=True)
    return _digest(json.dumps(chosen, sort_keys=True), *provider.endpoint())


def answer_key(setup: str, request: Request, provider: Provider) -> str:
    trial = request.trial
    return _digest(
        setup, provider.revision(request), trial.series, str(trial.attempt), request.prompt.text
    )


def _digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode(errors="surrogatepass")).hexdigest()[:32]

"""`claude-code://NAME`: the `claude` CLI, with its login but none of its surroundings."""

import asyncio
import json
import os
import shutil
import tempfile
from contextlib import suppress
from typing import Any

import psutil

from embedeval_dagster.errors import UserError
from embedeval_dagster.providers.base import NoAnswer, Provider, Reply, Request
from embedeval_dagster.providers.faults import fault, safe_line
from embedeval_dagster.providers.prices import Listing, find_listing, price_table

ENVIRONMENT = {
    # Otherwise an @name in a prompt attaches that local file.
    "CLAUDE_CODE_DISABLE_ATTACHMENTS": "1",
    "CLAUDE_CODE_MAX_RETRIES": "0",
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
}
# --safe-mode keeps a subscription login, which --bare would drop.
# --verbose shows every piece of an answer that was continued at the output limit.
ARGUMENTS = (
    *("-p", "--output-format", "json", "--verbose", "--safe-mode", "--strict-mcp-config"),
    *("--setting-sources", "", "--tools", ""),
    *("--disable-slash-commands", "--no-session-persistence"),
    *("--system-prompt", "Answer the user's message."),
    *("--settings", json.dumps({"env": ENVIRONMENT})),
)
INPUT_COUNTS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
BYTES_PER_CALL = 200_000_000
SIGN_IN = "Run `claude` and log in, or set ANTHROPIC_API_KEY."


class ClaudeCode(Provider):
    def __init__(self, name: str, timeout: float) -> None:
        self.name = name
        self.timeout = timeout

    def endpoint(self) -> list[str]:
        address = os.environ.get("ANTHROPIC_BASE_URL", "").strip().rstrip("/")
        return [address] if address else []

    def listing(self) -> Listing | None:
        # An alias such as `sonnet` is estimated as the last of its family. The CLI sends the bill.
        family = [name for name in price_table() if name.startswith(f"claude-{self.name}-")]
        return find_listing(max(family, default=self.name))

    def most_at_once(self) -> int:
        return max(1, min(64, psutil.virtual_memory().available // BYTES_PER_CALL))

    async def ask(self, request: Request) -> Reply:
        program = shutil.which("claude")
        if program is None:
            raise UserError(
                "The `claude` command is not on PATH. "
                "Install it with `npm install -g @anthropic-ai/claude-code`, and log in."
            )
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as empty:
            process = await asyncio.create_subprocess_exec(
                *(os.path.abspath(program), *ARGUMENTS, "--model", self.name),  # noqa: PTH100
                cwd=empty,
                env=os.environ | ENVIRONMENT | {"PWD": empty},
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.PIPE,
            )
            try:
                async with asyncio.timeout(self.timeout):
                    out, err = await process.communicate(request.prompt.text.encode())
            except TimeoutError:
                raise NoAnswer(f"No reply within {self.timeout:g} s.", overloaded=True) from None
            finally:
                if process.returncode is None:
                    with suppress(ProcessLookupError):
                        process.kill()
                    await process.wait()
        return read_output(out.decode(errors="replace"), err.decode(errors="replace"))


def read_output(stdout: str, stderr: str) -> Reply:
    """The output is one result, or an array of events. The exit status is not to be trusted."""
    try:
        parsed = json.loads(stdout)
    except ValueError:
        parsed = []
    events = [e for e in (parsed if isinstance(parsed, list) else [parsed]) if isinstance(e, dict)]
    result = next((event for event in reversed(events) if event.get("type") == "result"), None)
    if result is None:
        said = safe_line(stderr or stdout)
        if "unknown option" in said:
            raise UserError(f"This `claude` is too old ({said}). Run `claude update`.")
        raise NoAnswer(f"claude gave no result ({said}).", transient=True)

    last = str(result.get("result") or "")
    messages = _messages(events)
    models = result.get("modelUsage") or {}
    # For a model that it does not know, the CLI makes a price up and says so here.
    priced = all(used.get("costBasis") != "unknown" for used in models.values())
    cost = result.get("total_cost_usd") if priced else None
    truncated = result.get("stop_reason") == "max_tokens" or (
        bool(result.get("is_error")) and "output token maximum" in last
    )
    if result.get("is_error") and not truncated:
        status = 401 if "/login" in last else result.get("api_error_status")
        raise fault(status, last or f"claude ended with {result.get('subtype')}", SIGN_IN)
    blocks = [block for message in messages for block in message.get("content") or ()]
    text = "".join(block["text"] for block in blocks if block.get("type") == "text") or last
    if not text.strip() and not truncated:
        raise NoAnswer("The reply was empty.", transient=True, cost_usd=cost or 0.0)

    usage = result.get("usage") or {}
    # The id that the server gave, or else the model that wrote most: a small one may do chores.
    served = messages[-1].get("model") if messages else None
    busiest = max(models, key=lambda name: models[name].get("outputTokens", 0), default=None)
    return Reply(
        reply=text,
        truncated=truncated,
        input_tokens=sum(usage.get(count) or 0 for count in INPUT_COUNTS) or None,
        cached_tokens=usage.get("cache_read_input_tokens"),
        output_tokens=usage.get("output_tokens"),
        cost_usd=cost,
        reported_model=served or busiest,
    )


def _messages(events: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """What the model wrote, without the CLI's own notices."""
    messages = [event.get("message") or {} for event in events if event.get("type") == "assistant"]
    return [message for message in messages if message.get("model") != "<synthetic>"]

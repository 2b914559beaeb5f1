"""Any model that litellm knows, with litellm's own variables for keys and endpoints."""

import asyncio
import gc
import logging
import os
import re
from functools import cache
from typing import Any

from embedeval_dagster.cases.prompt import Prompt
from embedeval_dagster.errors import UserError
from embedeval_dagster.providers.base import NoAnswer, Provider, Reply, Request
from embedeval_dagster.providers.faults import fault, retry_after, safe_line
from embedeval_dagster.providers.prices import Listing, find_listing

ENDPOINT_VARIABLE = re.compile(r"(API_BASE|BASE_URL|ENDPOINT)$")
# Others cache a prefix unasked, and litellm would pass the mark on to servers that reject it.
MARKS_PREFIX = ("anthropic", "bedrock", "vertex_ai", "openrouter", "azure_ai")
# litellm reports most faults of set-up as a 500, which would be retried.
NO_KEY = re.compile(r"missing (\w+ ){0,3}(credentials|key)|api_key client option|locate cred", re.I)
NO_PACKAGE = re.compile("No module named|pip install")
WRAPPING = re.compile(r"^([\w.]+Error: )+|Handle with `litellm.*|Traceback \(most.*", re.S)
# Endings of half an answer, which litellm turns into a plain "stop".
BROKEN_OFF = ("error", "abort", "network_error", "insufficient_system_resource")


@cache
def load_litellm() -> Any:
    # Left alone, litellm fetches its price table and reads keys from any .env that it finds.
    os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"
    os.environ["LITELLM_OFFLINE_MODE"] = "True"
    os.environ["LITELLM_MODE"] = "PRODUCTION"
    # The import makes a million objects that live for ever; collecting among them is wasted.
    gc.disable()
    try:
        import litellm
    finally:
        gc.freeze()
        gc.set_threshold(50_000)
        gc.enable()
    litellm.suppress_debug_info = True
    logging.getLogger("LiteLLM").setLevel(logging.CRITICAL)
    return litellm


class LiteLlm(Provider):
    def __init__(self, model: str, temperature: float | None, timeout: float) -> None:
        self.model = model
        self.timeout = timeout
        self.sampling = {} if temperature is None else {"temperature": temperature}
        prefix, slash, _ = model.partition("/")
        listing = None if slash else find_listing(model)
        self.vendor = listing.litellm_provider if listing else prefix

    def listing(self) -> Listing | None:
        return find_listing(self.model)

    def endpoint(self) -> list[str]:
        words = [word for word in re.split(r"[-_]", self.vendor.upper()) if len(word) > 2]
        # With neither prefix nor listing, only litellm knows the vendor; any endpoint may count.
        unknown = "/" not in self.model and self.listing() is None
        return sorted(
            {
                value.strip().rstrip("/")
                for name, value in os.environ.items()
                if value.strip() and ENDPOINT_VARIABLE.search(name)
                if unknown or any(word in name.replace("_", "") for word in words)
            }
        )

    async def ask(self, request: Request) -> Reply:
        litellm = load_litellm()
        try:
            async with asyncio.timeout(self.timeout):
                response = await litellm.acompletion(
                    model=self.model,
                    messages=[{"role": "user", "content": self._content(request.prompt)}],
                    timeout=self.timeout,
                    max_retries=0,
                    **self.sampling,
                )
        except TimeoutError:
            raise NoAnswer(f"No reply within {self.timeout:g} s.", overloaded=True) from None
        except Exception as error:
            raise self._fault(error) from None
        return self._reply(response)

    async def close(self) -> None:
        if load_litellm.cache_info().currsize:
            await load_litellm().close_litellm_async_clients()

    def _content(self, prompt: Prompt) -> str | list[dict[str, Any]]:
        if not (prompt.prefix and "claude" in self.model and self.vendor.startswith(MARKS_PREFIX)):
            return prompt.text
        return [
            {"type": "text", "text": prompt.prefix, "cache_control": {"type": "ephemeral"}},
            {"type": "text", "text": prompt.task},
        ]

    def _reply(self, response: Any) -> Reply:
        usage = getattr(response, "usage", None)
        # litellm fills in zeros where the server reported nothing.
        counts: dict[str, Any] = {}
        if usage and usage.prompt_tokens > 0 and usage.completion_tokens >= 0:
            counts = {
                "input_tokens": usage.prompt_tokens,
                "cached_tokens": getattr(usage.prompt_tokens_details, "cached_tokens", None),
                "output_tokens": usage.completion_tokens,
            }
            if listing := self.listing():
                billed = response._hidden_params.get("response_cost")
                counts["cost_usd"] = billed or listing.cost(
                    usage.prompt_tokens, usage.completion_tokens
                )
        choice = response.choices[0] if response.choices else None
        text = (choice and choice.message.content) or ""
        ending = choice and choice.finish_reason
        cost = counts.get("cost_usd") or 0.0
        if ending == "content_filter":
            raise NoAnswer("The provider's content filter withheld the answer.", cost_usd=cost)
        own_fields = getattr(choice, "provider_specific_fields", None) or {}
        if own_fields.get("native_finish_reason") in BROKEN_OFF:
            raise NoAnswer("The provider broke off the answer.", transient=True, cost_usd=cost)
        if not text.strip() and ending != "length":
            raise NoAnswer("The reply was empty.", transient=True, cost_usd=cost)
        return Reply(
            reply=text, truncated=ending == "length", reported_model=response.model, **counts
        )

    def _fault(self, error: Exception) -> NoAnswer | UserError:
        message = WRAPPING.sub("", str(error)) or type(error).__name__
        if "LLM Provider NOT provided" in message:
            return UserError(
                f"litellm does not know which provider serves {self.model}. Check the name, or "
                f"put the provider first, as in openai/{self.model}."
            )
        status = getattr(error, "status_code", None)
        if status == 400 and self.sampling and "temperature" in message:
            return UserError(
                f"{self.model} refuses the temperature ({safe_line(message)}). Leave it out."
            )
        if NO_PACKAGE.search(message):
            return UserError(f"{self.model} needs a package ({safe_line(message)}). Install it.")
        key = f"{re.split(r'[-/]', self.vendor)[0].upper()}_API_KEY"
        if NO_KEY.search(message):
            said = safe_line(re.split(r"\. | - ", message.strip())[0])
            return UserError(f"There is no key for {self.model} ({said}). Set {key}.")
        headers = getattr(error, "litellm_response_headers", None) or {}
        if isinstance(error, load_litellm().ContextWindowExceededError):
            message = f"context window exceeded: {message}"
        return fault(status, message, f"Set {key} to a valid key.", retry_after(headers))

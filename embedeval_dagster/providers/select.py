"""Model name -> provider."""

import re

from embedeval_dagster.errors import UserError
from embedeval_dagster.providers.base import Provider
from embedeval_dagster.providers.claude_code import ClaudeCode
from embedeval_dagster.providers.lite_llm import LiteLlm
from embedeval_dagster.providers.mock import Mock
from embedeval_dagster.providers.replay import Replay
from embedeval_dagster.settings import Settings

NAMES = "a litellm name, claude-code://NAME, replay://FILE, replay://demo or mock"
# The name goes on a command line, which on Windows passes through cmd.exe.
PLAIN_NAME = re.compile(r"\w[\w.:/@\[\]-]*")


def model_name(settings: Settings) -> str:
    if not settings.model or not settings.model.strip():
        raise UserError(f"No model is named. Give --model: {NAMES}.")
    return settings.model.strip()


def provider_for(settings: Settings) -> Provider:
    model = model_name(settings)
    match model.partition("://"):
        case ("mock", "", _):
            return Mock(settings.factors)
        case ("replay", _, file) if file:
            return Replay(file)
        case ("claude-code", _, name) if PLAIN_NAME.fullmatch(name):
            if settings.temperature is not None:
                raise UserError(
                    "Claude Code takes no temperature. Leave it out, or name an anthropic/ model."
                )
            return ClaudeCode(name, settings.timeout)
        case (_, "", _):
            return LiteLlm(model, settings.temperature, settings.timeout)
    raise UserError(f"{model} is not a model name. Give --model {NAMES}.")

"""Flags that are settings: declared once, and handed to a command as one `Settings`."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, signature

from embedeval_dagster.cli import options

Command = Callable[..., None]

# Setting -> its flag.
CHOOSING: dict[str, object] = {
    "cases": options.Cases,
    "case": options.CaseIds,
    "category": options.Categories,
    "platform": options.Platforms,
    "difficulty": options.Difficulties,
}
UPSTREAM: dict[str, object] = {
    "tier": options.Tiers,
    "visibility": options.Visibility,
    "after_date": options.AfterDate,
    "private_cases": options.PrivateCases,
}
EVALUATING: dict[str, object] = {
    "model": options.Model,
    **CHOOSING,
    **UPSTREAM,
    "include_private": options.IncludePrivate,
    "attempts": options.Attempts,
    "temperature": options.Temperature,
    "feedback_rounds": options.FeedbackRounds,
    "concurrency": options.Concurrency,
    "max_cost": options.MaxCost,
    "max_calls": options.MaxCalls,
    "scheduler": options.Scheduler,
}


def with_settings(flags: dict[str, object], **fixed: object) -> Callable[[Command], Command]:
    """Typer sees `flags` where the command has its parameter `settings`."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**given: object) -> None:
            from embedeval_dagster.settings import load_settings

            settings = load_settings(**fixed, **{name: given.pop(name) for name in flags})
            command(settings=settings, **given)

        own = list(signature(command).parameters.values())
        place = [parameter.name for parameter in own].index("settings")
        own[place : place + 1] = [
            Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=flag)
            for name, flag in flags.items()
        ]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in own}
        run.__signature__ = signature(command).replace(parameters=own)  # type: ignore[attr-defined]
        return run

    return decorate

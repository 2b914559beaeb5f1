"""The way from commands to the asset graph. It is loaded by name, as it imports the engine."""

from importlib import import_module
from typing import TYPE_CHECKING, Protocol, cast

if TYPE_CHECKING:
    from embedeval_dagster.evaluation.budget import Budget
    from embedeval_dagster.evaluation.evaluate import OnProgress
    from embedeval_dagster.packs.model import Pack
    from embedeval_dagster.settings import Settings

MODULE = "embedeval_dagster.assets"


class Launcher(Protocol):
    """What assets/launch.py offers."""

    def measure(
        self,
        pack: "Pack",
        settings: "Settings",
        on_progress: "OnProgress",
        budget: "Budget | None" = None,
    ) -> str: ...

    def explain(
        self, pack: "Pack", settings: "Settings", on_progress: "OnProgress", sections: int | None
    ) -> None: ...

    def prepare_instance(self, packs: "list[Pack]", settings: "Settings") -> dict[str, str]: ...


def launcher() -> Launcher:
    return cast(Launcher, import_module(f"{MODULE}.launch"))

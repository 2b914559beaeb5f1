"""The latest measurement, for the commands that explain a result."""

import polars as pl
import typer

from embedeval_dagster.analysis.comparison import Comparison
from embedeval_dagster.errors import UserError
from embedeval_dagster.reports.document import printable
from embedeval_dagster.results import Arm
from embedeval_dagster.settings import Settings
from embedeval_dagster.store.measurements import latest_measurement, load_arms


def latest_result(
    settings: Settings, model: str | None
) -> tuple[Comparison, dict[Arm, pl.DataFrame]]:
    """With no --model, the last measurement of any model: the one that the user just saw."""
    measurement = latest_measurement(settings.home, model)
    if measurement is None:
        raise UserError(
            f"{settings.home} holds no measurement{f' of {model}' if model else ''}. "
            "Run `embedeval measure` first, or give run folders (see --help)."
        )
    about = f"{measurement.pack_name} ({measurement.pack_hash}), {measurement.measured_at:%Y-%m-%d}"
    typer.echo(printable(f"Reading the latest measurement: {about}"), err=True)
    return Comparison.model_validate_json(measurement.report), load_arms(settings.home, measurement)

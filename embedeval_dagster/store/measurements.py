"""Measurements and the results behind them. Reading them needs no Dagster."""

from collections.abc import Collection, Sequence
from pathlib import Path

import polars as pl
from duckdb import DuckDBPyConnection
from pydantic import BaseModel

from embedeval_dagster.providers.base import Utc
from embedeval_dagster.results import RESULT_SCHEMA, Arm
from embedeval_dagster.store.database import connect, database_path
from embedeval_dagster.text import content_hash

EFFECT_SCHEMA = pl.Schema(
    {
        "case_id": pl.String(),
        "category": pl.String(),
        "bare_passes": pl.Int32(),
        "bare_graded": pl.Int32(),
        "team_passes": pl.Int32(),
        "team_graded": pl.Int32(),
        "expert_passes": pl.Int32(),
        "expert_graded": pl.Int32(),
        "bare_to_team_effect": pl.String(),
        "bare_to_expert_effect": pl.String(),
    }
)


class Measurement(BaseModel, frozen=True):
    """A row of `measurements`: one comparison of the three arms."""

    id: str
    measured_at: Utc
    pack_name: str
    pack_hash: str
    pack_commit: str | None
    model: str
    # Two measurements are alike when model, selection and setup are equal.
    selection: str
    setup: str
    # A hash of all that it was made from, but for the pack and the answers.
    inputs: str
    bare_set: str
    team_set: str
    expert_set: str
    complete: bool
    cases: int
    lift: float | None
    lift_low: float | None
    lift_high: float | None
    lift_verdict: str | None
    gap: float | None
    cost_usd: float | None
    # The Comparison as JSON.
    report: str

    @property
    def result_sets(self) -> dict[Arm, str]:
        return {"bare": self.bare_set, "team": self.team_set, "expert": self.expert_set}


def latest_measurement(
    home: Path, model: str | None = None, pack_name: str | None = None
) -> Measurement | None:
    if not database_path(home).exists():
        return None
    with connect(home, read_only=True) as connection:
        found = _measurements(
            connection,
            "model = coalesce(?, model) AND pack_name = coalesce(?, pack_name) "
            "ORDER BY measured_at DESC LIMIT 1",
            [model, pack_name],
        )
    return found[0] if found else None


def load_measurement(home: Path, measurement_id: str) -> Measurement:
    with connect(home, read_only=True) as connection:
        return read_measurement(connection, measurement_id)


def load_arms(home: Path, measurement: Measurement) -> dict[Arm, pl.DataFrame]:
    """The measurement's results by arm, as RESULT_SCHEMA frames."""
    with connect(home, read_only=True) as connection:
        return {arm: read_results(connection, key) for arm, key in measurement.result_sets.items()}


def read_measurement(connection: DuckDBPyConnection, measurement_id: str) -> Measurement:
    return _measurements(connection, "id = ?", [measurement_id])[0]


def read_measurements(connection: DuckDBPyConnection) -> list[Measurement]:
    """All of them, oldest first. Reports are large, so they are left blank."""
    return _measurements(connection, "true ORDER BY measured_at", [], "* REPLACE ('' AS report)")


def read_results(connection: DuckDBPyConnection, result_set: str) -> pl.DataFrame:
    table = connection.sql(
        "SELECT * EXCLUDE (result_set) FROM results WHERE result_set = ? ORDER BY case_id, attempt",
        params=[result_set],
    ).to_arrow_table()
    zoned = pl.col("answered_at").dt.replace_time_zone("UTC")
    return pl.DataFrame(table).with_columns(zoned).select(RESULT_SCHEMA.names()).cast(RESULT_SCHEMA)


def read_outcomes(
    connection: DuckDBPyConnection, result_sets: Collection[str]
) -> dict[str, pl.DataFrame]:
    """Just the columns that rates are counted from, for many result sets in one scan."""
    table = connection.sql(
        "SELECT result_set, case_id, category, case_hash, outcome, pack_names FROM results "
        "WHERE result_set IN (SELECT unnest(?))",
        params=[list(result_sets)],
    ).to_arrow_table()
    return {str(key): rows for (key,), rows in pl.DataFrame(table).group_by("result_set")}


def count_text_checked(home: Path, result_sets: Collection[str]) -> int:
    query = "SELECT DISTINCT case_id FROM results WHERE text_checked AND result_set IN ?"
    with connect(home, read_only=True) as connection:
        return len(connection.execute(query, [list(result_sets)]).fetchall())


def save_results(connection: DuckDBPyConnection, results: pl.DataFrame) -> str:
    """Store one arm's rows unless they are there, and return the hash that names them."""
    key = content_hash(results.write_ndjson())
    stored = "SELECT 1 FROM results WHERE result_set = ? LIMIT 1"
    if not connection.execute(stored, [key]).fetchall():
        zoneless = pl.col("answered_at").dt.replace_time_zone(None)
        _insert(connection, "results", results.with_columns(zoneless, result_set=pl.lit(key)))
    return key


def save_measurement(
    connection: DuckDBPyConnection, measurement: Measurement, effects: pl.DataFrame
) -> None:
    """The same measurement made again replaces itself, and so becomes the latest."""
    row = measurement.model_dump() | {"measured_at": measurement.measured_at.replace(tzinfo=None)}
    connection.execute(
        f"INSERT OR REPLACE INTO measurements ({', '.join(row)}) "
        f"VALUES ({', '.join('?' * len(row))})",
        list(row.values()),
    )
    connection.execute("DELETE FROM case_effects WHERE measurement_id = ?", [measurement.id])
    _insert(connection, "case_effects", effects.with_columns(measurement_id=pl.lit(measurement.id)))


def revise_report(home: Path, measurement_id: str, report: str) -> None:
    """For what retests add. They change no rate, so the other columns stand."""
    with connect(home) as connection:
        connection.execute(
            "UPDATE measurements SET report = ? WHERE id = ?", [report, measurement_id]
        )


def _insert(connection: DuckDBPyConnection, table: str, rows: pl.DataFrame) -> None:
    connection.register("new_rows", rows.to_arrow())
    connection.execute(f"INSERT INTO {table} BY NAME SELECT * FROM new_rows")
    connection.unregister("new_rows")


def _measurements(
    connection: DuckDBPyConnection, condition: str, values: Sequence[object], columns: str = "*"
) -> list[Measurement]:
    cursor = connection.execute(f"SELECT {columns} FROM measurements WHERE {condition}", values)
    names = [name for name, *_ in cursor.description]
    return [Measurement(**dict(zip(names, row, strict=True))) for row in cursor.fetchall()]

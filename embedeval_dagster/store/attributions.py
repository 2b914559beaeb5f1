"""What `explain` found, as JSON: the latest for each pack, model and choice of cases."""

from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from embedeval_dagster.store.database import connect


class AttributionKey(NamedTuple):
    pack_hash: str
    model: str
    selection: str
    setup: str


def save_attribution(connection: DuckDBPyConnection, key: AttributionKey, report: str) -> None:
    connection.execute(
        "INSERT OR REPLACE INTO attributions VALUES (?, ?, ?, ?, ?, ?)",
        [*key, datetime.now(UTC).replace(tzinfo=None), report],
    )


def load_attribution(home: Path, key: AttributionKey) -> str | None:
    with connect(home, read_only=True) as connection:
        rows = connection.execute(
            "SELECT report FROM attributions "
            "WHERE pack_hash = ? AND model = ? AND selection = ? AND setup = ?",
            list(key),
        ).fetchall()
    return str(rows[0][0]) if rows else None

"""The text of every pack that was measured, and the order of each file's versions."""

from datetime import UTC, datetime
from pathlib import Path

from duckdb import DuckDBPyConnection
from pydantic import BaseModel, TypeAdapter

from embedeval_dagster.packs.model import EXPERT, Pack, PackSource
from embedeval_dagster.providers.base import Utc
from embedeval_dagster.store.database import connect, database_path

_SOURCES = TypeAdapter(tuple[PackSource, ...])


class PackVersion(BaseModel, frozen=True):
    """A row of `pack_versions`. A revert is a new version with an earlier hash."""

    name: str
    pack_hash: str
    # None for text that no commit holds.
    pack_commit: str | None
    seen_at: Utc


def save_pack(connection: DuckDBPyConnection, pack: Pack) -> None:
    connection.execute(
        "INSERT OR IGNORE INTO packs VALUES (?, ?, ?, ?)",
        [pack.hash, pack.name, pack.text, _SOURCES.dump_json(pack.sources).decode()],
    )


def record_version(connection: DuckDBPyConnection, pack: Pack) -> None:
    """Make this the newest version of its file."""
    newest = connection.execute(
        "SELECT number, pack_hash FROM pack_versions WHERE name = ? ORDER BY number DESC LIMIT 1",
        [pack.name],
    ).fetchall()
    if not newest or newest[0][1] != pack.hash:
        connection.execute(
            "INSERT INTO pack_versions SELECT count(*) + 1, ?, ?, ?, ? FROM pack_versions",
            [pack.name, pack.hash, pack.commit, datetime.now(UTC).replace(tzinfo=None)],
        )
    elif pack.commit:
        # A draft was committed, or a rebase gave its commit another id.
        connection.execute(
            "UPDATE pack_versions SET pack_commit = ? WHERE number = ?", [pack.commit, newest[0][0]]
        )


def has_version(connection: DuckDBPyConnection, pack: Pack) -> bool:
    query = "SELECT 1 FROM pack_versions WHERE name = ? AND pack_hash = ?"
    return connection.execute(query, [pack.name, pack.hash]).fetchall() != []


def read_pack(
    connection: DuckDBPyConnection, pack_hash: str, name: str | None = None
) -> Pack | None:
    """The text, under the name and commit that it had last."""
    rows = connection.execute(
        "SELECT name, text, sources, pack_commit "
        "FROM packs LEFT JOIN pack_versions USING (pack_hash, name) "
        "WHERE pack_hash = ? AND name = coalesce(?, name) "
        "ORDER BY number DESC NULLS LAST, name = ? LIMIT 1",
        [pack_hash, name, EXPERT],
    ).fetchall()
    if not rows:
        return None
    [(found, text, sources, commit)] = rows
    return Pack(name=found, text=text, sources=_SOURCES.validate_json(sources), commit=commit)


def stored_pack(home: Path, pack_hash: str) -> Pack | None:
    if not database_path(home).exists():
        return None
    with connect(home, read_only=True) as connection:
        return read_pack(connection, pack_hash)


def read_versions(connection: DuckDBPyConnection) -> list[PackVersion]:
    """Oldest first."""
    rows = connection.execute("SELECT to_json(v) FROM pack_versions v ORDER BY number").fetchall()
    return [PackVersion.model_validate_json(row) for (row,) in rows]

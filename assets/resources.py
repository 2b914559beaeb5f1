"""The project's settings and its DuckDB file, as assets and sensors get them."""

import multiprocessing
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Self

import dagster as dg
from dagster_duckdb import DuckDBResource
from duckdb import DuckDBPyConnection
from pydantic import Field, PrivateAttr

from embedeval_dagster.cases.discovery import select_cases
from embedeval_dagster.cases.model import Case
from embedeval_dagster.evaluation.conditions import Conditions
from embedeval_dagster.grading.pool import shared_pool
from embedeval_dagster.packs.model import Pack
from embedeval_dagster.settings import Settings, load_settings
from embedeval_dagster.store.database import connect, database_path
from embedeval_dagster.store.packs import read_pack

from .instance import sign_of_life
from .partitions import Partition

# Two files may hold the same text, and so share a partition.
PACK_NAME_TAG = "embedeval/pack"
# Where `embedeval ui` was started. Its servers start elsewhere, or Dagster would read a .env file.
FOLDER_VARIABLE = "EMBEDEVAL_UI_FOLDER"


class Store(DuckDBResource):
    """DuckDB admits one process, so connections wait on the store's lock, and always close."""

    @classmethod
    def of(cls, settings: Settings) -> Self:
        return cls(database=str(database_path(settings.home)))

    @contextmanager
    def get_connection(self) -> Iterator[DuckDBPyConnection]:
        """One transaction: closing the connection undoes it, unless it got to the commit."""
        with connect(Path(self.database).parent) as connection:
            connection.begin()
            yield connection
            connection.commit()


class Tables:
    """One partition's view of the store, for one choice of cases and settings.

    Assets hand their data on through it. A run on a few chosen cases has another scope, so it
    neither replaces nor reads what a full run of the same partition left.
    """

    def __init__(self, partition: Partition, settings: Settings, pack_name: str | None) -> None:
        self.partition = partition
        self._pack_name = pack_name
        self.settings = settings.model_copy(update={"model": partition.model})
        self.open = Store.of(settings).get_connection
        self.conditions = Conditions(self.settings)
        self._key = [str(partition.key), self.conditions.scope]

    def publish(self, connection: DuckDBPyConnection, asset: str, version: str) -> None:
        connection.execute(
            "INSERT OR REPLACE INTO asset_outputs VALUES (?, ?, ?, ?)", [asset, *self._key, version]
        )

    def version(self, connection: DuckDBPyConnection, asset: str) -> str:
        rows = connection.execute(
            "SELECT version FROM asset_outputs WHERE asset = ? AND partition_key = ? AND scope = ?",
            [asset, *self._key],
        ).fetchall()
        if not rows:
            raise dg.Failure(f"This partition has no {asset} for these settings. Materialize it.")
        return str(rows[0][0])

    def team_pack(self, connection: DuckDBPyConnection) -> Pack:
        pack = read_pack(connection, self.partition.pack_hash, self._pack_name)
        if pack is None:
            raise dg.Failure(
                f"No pack with the hash {self.partition.pack_hash!r} is stored. "
                "Name its file under `packs` in embedeval.toml, and start `embedeval ui` again."
            )
        return pack


class Project(dg.ConfigurableResource["Project"]):
    """Read afresh for each run and tick, so that an edit to embedeval.toml needs no restart."""

    fixed_settings: str = Field(
        default="",
        description="All settings as JSON. Left empty, they come from embedeval.toml.",
    )
    _settings: Settings = PrivateAttr()
    _cases: list[Case] | None = PrivateAttr(default=None)
    _tables: Tables | None = PrivateAttr(default=None)

    @contextmanager
    def yield_for_execution(self, context: dg.InitResourceContext) -> Iterator[Self]:
        if folder := os.environ.get(FOLDER_VARIABLE):
            os.chdir(folder)
        fixed = self.fixed_settings
        self._settings = Settings.model_validate_json(fixed) if fixed else load_settings()
        self._cases = self._tables = None
        with ExitStack() as stack:
            if context.run:
                stack.enter_context(sign_of_life(self._settings.home, context.run.run_id))
                # The daemon starts a run by multiprocessing, which at exit waits for idle workers.
                if multiprocessing.parent_process():
                    stack.callback(lambda: shared_pool().shutdown())
            yield self

    @property
    def settings(self) -> Settings:
        return self._settings

    def cases(self) -> list[Case]:
        """Read once, so that all steps of a run see the same suite."""
        if self._cases is None:
            self._cases = select_cases(self._settings)
        return self._cases

    def tables(self, context: dg.AssetExecutionContext) -> Tables:
        if self._tables is None:
            partition = Partition.parse(context.partition_key)
            self._tables = Tables(partition, self._settings, context.run.tags.get(PACK_NAME_TAG))
        return self._tables


def run_config(settings: Settings) -> dict[str, object]:
    """Kept with the run, so that executing it again asks for the same cases under the same cap."""
    return {"resources": {"project": {"config": {"fixed_settings": settings.model_dump_json()}}}}

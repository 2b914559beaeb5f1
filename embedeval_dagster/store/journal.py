"""Answers reach the disk the moment they arrive, and DuckDB later.

Each evaluation appends JSON Lines to a file of its own, and holds that file's lock while it lives.
"""

import logging
import os
import uuid
from pathlib import Path
from typing import Self

import duckdb
from filelock import FileLock, Timeout
from pydantic import TypeAdapter, ValidationError

from embedeval_dagster.store.database import cannot_write, connect, store_lock
from embedeval_dagster.store.records import Answer, StoredVerdict

Record = Answer | StoredVerdict
RECORD: TypeAdapter[Record] = TypeAdapter(Record)
# DuckDB needs many times the size of a JSON parameter to parse it.
ROWS_PER_INSERT = 250

log = logging.getLogger(__name__)


class Journal:
    def __init__(self, home: Path) -> None:
        self.home = home
        self.batch = uuid.uuid4().hex
        self.path = home / "journal" / f"{self.batch}.jsonl"
        self._lock = _lock_of(self.path)

    def __enter__(self) -> Self:
        with store_lock(self.home):
            try:
                self.path.parent.mkdir(exist_ok=True)
                self._lock.acquire()
                self._file = self.path.open("ab", buffering=0)
            except OSError as error:
                raise cannot_write(self.home, error) from error
        return self

    def __exit__(self, *exception: object) -> None:
        self._file.close()
        self._lock.release()

    def append(self, record: Record, sync: bool = False) -> None:
        """`sync` makes the line outlast a power cut, which only a paid answer is worth."""
        line = record.model_dump_json().encode() + b"\n"
        start = self._file.tell()
        try:
            while line:
                line = line[self._file.write(line) :]
            if sync:
                os.fsync(self._file.fileno())
        except OSError as error:
            # Half a line would spoil the next one, should space come free.
            self._file.truncate(start)
            self._file.seek(start)
            raise cannot_write(self.home, error) from error


def fold_journals(home: Path) -> None:
    """Copy every journal into the database, and delete those whose writer is gone."""
    with store_lock(home):
        for path in sorted((home / "journal").glob("*.jsonl")):
            # Asked before reading: a live writer may add a line and end in between.
            abandoned = _is_abandoned(path)
            records, damaged = _read(path)
            if records:
                with connect(home) as connection:
                    _insert(connection, records)
            if not abandoned:
                continue
            if damaged:
                kept = path.replace(path.with_suffix(".damaged"))
                log.warning(
                    f"Line {damaged[0]} of the journal {kept} is damaged ({len(damaged)} in all). "
                    "The other lines were stored, and the file is kept."
                )
            path.unlink(missing_ok=True)
            path.with_suffix(".lock").unlink(missing_ok=True)


def _lock_of(path: Path) -> FileLock:
    return FileLock(path.with_suffix(".lock"), timeout=0)


def _is_abandoned(path: Path) -> bool:
    try:
        with _lock_of(path):
            return True
    except Timeout:
        return False


def _read(path: Path) -> tuple[list[Record], list[int]]:
    """The records, and the numbers of the lines that are damaged."""
    records, damaged = [], []
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            try:
                records.append(RECORD.validate_json(line))
            except ValidationError:
                # A last line with no end is a write that was cut short, so a call in flight.
                if line.endswith(b"\n"):
                    damaged.append(number)
    return records, damaged


def _insert(connection: duckdb.DuckDBPyConnection, records: list[Record]) -> None:
    connection.begin()
    for table in (Answer.table, StoredVerdict.table):
        rows = [record.model_dump_json() for record in records if record.table == table]
        columns = connection.execute(f"DESCRIBE {table}").fetchall()
        shape = ", ".join(f'"{name}": "{kind}"' for name, kind, *_ in columns)
        # One JSON parameter is a hundred times quicker than a parameter per value.
        for start in range(0, len(rows), ROWS_PER_INSERT):
            connection.execute(
                f"INSERT OR IGNORE INTO {table} "
                f"SELECT unnest(from_json_strict(?, '[{{{shape}}}]'), recursive := true)",
                [f"[{','.join(rows[start : start + ROWS_PER_INSERT])}]"],
            )
    connection.commit()

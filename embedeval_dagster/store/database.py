"""Short connections to the DuckDB file. DuckDB admits one process, so all take turns on a lock."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import duckdb
from filelock import FileLock, Timeout

from embedeval_dagster.errors import UserError
from embedeval_dagster.store.migrations import migrate, pending

# Every connection in one process must use the same config. This one never downloads.
CONNECTION_CONFIG: dict[str, Any] = {"autoinstall_known_extensions": False}
LOCK_SECONDS = 120

# Trouble with the file, as against a mistake in a query.
STORAGE_ERRORS = (
    duckdb.IOException,
    duckdb.SerializationException,
    duckdb.FatalException,
    duckdb.TransactionException,
)
# How DuckDB words a file that is in use, on POSIX and on Windows.
IN_USE = ("Could not set lock", "already open", "being used by another process")
DISK_FULL = ("No space left", "not enough space", "quota exceeded", "File too large")


def database_path(home: Path) -> Path:
    return home / "embedeval.duckdb"


def cannot_write(home: Path, error: OSError) -> UserError:
    return UserError(
        f"Cannot write to {home}: {error.strerror}. Free some space or mend the folder, then run "
        "the same command again; stored answers are kept."
    )


@contextmanager
def store_lock(home: Path) -> Iterator[None]:
    """Hold the store, making its folder if need be. A thread may nest this."""
    with ExitStack() as stack:
        try:
            home.mkdir(parents=True, exist_ok=True)
            if not (home / ".gitignore").exists():
                (home / ".gitignore").write_text("*\n")
            lock = FileLock(home.resolve() / "store.lock", is_singleton=True)
            stack.enter_context(lock.acquire(timeout=LOCK_SECONDS))
        except Timeout as error:
            raise UserError(
                f"Another EmbedEval process has held {home} for {LOCK_SECONDS} s. "
                "Let it finish or end it, then run again."
            ) from error
        except OSError as error:
            raise cannot_write(home, error) from error
        yield


@contextmanager
def connect(home: Path, read_only: bool = False) -> Iterator[duckdb.DuckDBPyConnection]:
    """A migrated connection. Keep it short: every other process waits for it."""
    path = database_path(home)
    with store_lock(home):
        try:
            if not path.exists():
                _create(path)
            if read_only:
                with duckdb.connect(path, read_only=True, config=CONNECTION_CONFIG) as connection:
                    if not pending(connection):
                        yield connection
                        return
            with duckdb.connect(path, config=CONNECTION_CONFIG) as connection:
                migrate(connection)
                yield connection
        except duckdb.Error as error:
            if not isinstance(error, STORAGE_ERRORS) and "Corrupt database" not in str(error):
                raise
            raise _explain(path, error) from error


def _create(path: Path) -> None:
    # Built aside, so that a crash cannot leave half a file under the real name.
    draft = path.with_name("draft.duckdb")
    for leftover in path.parent.glob("draft.duckdb*"):
        leftover.unlink()
    with duckdb.connect(draft, config=CONNECTION_CONFIG) as connection:
        migrate(connection)
        connection.execute("CHECKPOINT")
    draft.replace(path)


def _explain(path: Path, error: duckdb.Error) -> UserError:
    reason = str(error).splitlines()[0]
    if any(words in reason for words in IN_USE):
        cause, step = "is open in another program", "Close that program"
    elif any(words in reason for words in DISK_FULL):
        cause, step = "cannot grow, because the disk is full", "Free some space"
    elif "Permission denied" in reason or "Read-only" in reason:
        cause, step = "may not be written", "Mend its permissions"
    else:
        cause, step = "is damaged and was left as it is", "Restore it from a backup or move it away"
    return UserError(
        f"{path} {cause} ({reason}). {step}, then run the same command again. "
        f"Answers that it could not take wait in {path.parent / 'journal'}."
    )

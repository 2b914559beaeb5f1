"""The one Dagster instance that the command line, the UI and the daemon share."""

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import dagster as dg
from filelock import FileLock, Timeout

from embedeval_dagster.store.database import cannot_write, store_lock

CONFIG = Path(__file__).with_name("dagster.yaml")
# How long a run may take from its launch to its first sign of life.
START_SECONDS = 120

_UNFINISHED = [
    dg.DagsterRunStatus.QUEUED,
    dg.DagsterRunStatus.NOT_STARTED,
    dg.DagsterRunStatus.STARTING,
    dg.DagsterRunStatus.STARTED,
    dg.DagsterRunStatus.CANCELING,
]


def dagster_home(home: Path) -> Path:
    return home / "dagster"


def open_instance(home: Path) -> dg.DagsterInstance:
    folder = dagster_home(home)
    config = folder / CONFIG.name
    # Two processes that both create Dagster's tables would trip over each other.
    with store_lock(home):
        try:
            folder.mkdir(exist_ok=True)
            if not config.exists() or config.read_bytes() != CONFIG.read_bytes():
                config.write_bytes(CONFIG.read_bytes())
        except OSError as error:
            raise cannot_write(home, error) from error
        instance = dg.DagsterInstance.from_config(str(folder))
        # Storage is opened on first use.
        instance.get_dynamic_partitions("pack")
        return instance


@contextmanager
def sign_of_life(home: Path, run_id: str) -> Iterator[None]:
    """Held while a run lives. The system lets go of it when the process is killed."""
    with store_lock(home):
        lock = _life_lock(home, run_id)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
        Path(lock.lock_file).unlink(missing_ok=True)


@contextmanager
def plain_interrupts() -> Iterator[None]:
    """Dagster turns Ctrl-C into an error of its own, which an event loop can swallow."""
    in_main_thread = threading.current_thread() is threading.main_thread()
    numbers = (signal.SIGINT, signal.SIGTERM) if in_main_thread else ()
    handlers = {number: signal.signal(number, signal.default_int_handler) for number in numbers}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


def live_runs(instance: dg.DagsterInstance, home: Path) -> list[dg.DagsterRun]:
    """The unfinished runs. Dagster shows a killed one as running for ever, so it is failed here."""
    live = []
    for record in instance.get_run_records(dg.RunsFilter(statuses=_UNFINISHED)):
        run = record.dagster_run
        since = record.start_time or record.update_timestamp.timestamp()
        young = time.time() - since < START_SECONDS
        if run.status == dg.DagsterRunStatus.QUEUED or young or _is_held(home, run.run_id):
            live.append(run)
        elif (now := instance.get_run_by_id(run.run_id)) and not now.is_finished:
            instance.report_run_failed(run, "Its process is gone. Stored answers are kept.")
    return live


def _life_lock(home: Path, run_id: str) -> FileLock:
    return FileLock(home / "runs" / f"{run_id}.lock")


def _is_held(home: Path, run_id: str) -> bool:
    lock = _life_lock(home, run_id)
    try:
        with store_lock(home), lock.acquire(blocking=False):
            pass
    except Timeout:
        return True
    Path(lock.lock_file).unlink(missing_ok=True)
    return False

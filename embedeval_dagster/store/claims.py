"""Runs that need the same answers take turns, so that the second finds them stored."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from embedeval_dagster.store.database import cannot_write
from embedeval_dagster.text import content_hash

# Names share this many lock files, so that a hundred packs do not use up the open files.
LOCKS = 64

log = logging.getLogger(__name__)


@contextmanager
def claim(home: Path, names: Iterable[str]) -> Iterator[None]:
    """Hold these names against other processes. The system frees them if this one is killed."""
    with ExitStack() as stack:
        # One order for all, so no two runs wait for each other.
        for number in sorted({int(content_hash(name), 16) % LOCKS for name in names}):
            lock = FileLock(home / "claims" / f"{number}.lock")
            try:
                stack.enter_context(lock.acquire(blocking=False))
            except Timeout:
                log.warning("Another run is asking this model. Waiting, so as not to pay twice.")
                stack.enter_context(lock)
            except OSError as error:
                raise cannot_write(home, error) from error
        yield

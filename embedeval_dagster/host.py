"""The few calls that differ between POSIX and Windows."""

import contextlib
import sys


def limit_process(pid: int, cpu_seconds: int, memory_bytes: int, file_bytes: int) -> None:
    """Cap a running child. Only Linux can; elsewhere the caller's timeout is the only limit."""
    if sys.platform == "linux":
        import resource

        with contextlib.suppress(ProcessLookupError):
            resource.prlimit(pid, resource.RLIMIT_CPU, (cpu_seconds, cpu_seconds))
            resource.prlimit(pid, resource.RLIMIT_AS, (memory_bytes, memory_bytes))
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (file_bytes, file_bytes))
            resource.prlimit(pid, resource.RLIMIT_CORE, (0, 0))

"""Objects that are linked beside answers, built once and kept in the user's cache folder."""

import subprocess
from collections.abc import Callable, Mapping
from functools import cache
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from embedeval_dagster.grading.build import toolchain
from embedeval_dagster.grading.build.assembly import screen_assembly
from embedeval_dagster.grading.fingerprint import files_hash
from embedeval_dagster.text import MEGABYTE, content_hash, read_text

_OUTPUT = "out.o"


@cache
def compiler_runtime() -> Path:
    """Soft floating point, 64-bit arithmetic and the maths functions."""

    def build(folder: Path) -> None:
        target = ["-target", "thumb-freestanding-eabi", "-mcpu", "cortex_m23", "-O", "ReleaseSmall"]
        caches = ["--cache-dir", str(folder), "--global-cache-dir", str(folder)]
        output = ["-ffunction-sections", "-fdata-sections", "-fstrip", f"-femit-bin={_OUTPUT}"]
        source = str(toolchain.ZIG_HOME / "lib/compiler_rt.zig")
        command = [toolchain.ZIG, "build-obj", *target, *caches, *output, source]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)

    return _cached("compiler-rt.o", build)


def support_object(source: Path, headers: Mapping[str, Path], headers_hash: str) -> Path:
    text = read_text(source)

    def build(folder: Path) -> None:
        ir = toolchain.compile_to_ir(folder, text, headers, answer=False)
        toolchain.compile_ir(folder, screen_assembly(ir), _OUTPUT)

    return _cached(f"{content_hash(headers_hash + text)}.o", build)


def clean_header(header: Path) -> Path:
    """A copy as UTF-8, since the compiler reads no UTF-16."""
    return _header(read_text(header, limit=8 * MEGABYTE))


def including(name: str) -> Path:
    return _header(f"#include <{name}>\n")


def _header(text: str) -> Path:
    name = f"{content_hash(text)}.h"
    return _cached(name, lambda folder: (folder / _OUTPUT).write_bytes(text.encode()))


@cache
def _cache_folder() -> Path:
    recipe = files_hash(Path(__file__).parent.glob("*.py"))
    return user_cache_path("embedeval", appauthor=False) / f"zig-{version('ziglang')}-{recipe}"


def _cached(name: str, build: Callable[[Path], object]) -> Path:
    path = _cache_folder() / name
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock")), toolchain.workspace() as folder:
            if not path.exists():
                build(folder)
                partial = path.with_suffix(".partial")
                partial.write_bytes((folder / _OUTPUT).read_bytes())
                partial.replace(path)
    return path

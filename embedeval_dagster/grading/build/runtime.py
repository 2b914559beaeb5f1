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
from embedeval_dagster.text import content_hash, read_text


@cache
def compiler_runtime() -> Path:
    """Soft floating point, 64-bit arithmetic and the maths functions."""

    def build(folder: Path) -> None:
        target = ["-target", "thumb-freestanding-eabi", "-mcpu", "cortex_m23", "-O", "ReleaseSmall"]
        caches = ["--cache-dir", str(folder), "--global-cache-dir", str(folder)]
        output = ["-ffunction-sections", "-fdata-sections", "-fstrip", "-femit-bin=out.o"]
        source = str(toolchain.ZIG_HOME / "lib/compiler_rt.zig")
        command = [toolchain.ZIG, "build-obj", *target, *caches, *output, source]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)

    return _cached("compiler-rt", build)


def support_object(source: Path, headers: Mapping[str, Path], headers_hash: str) -> Path:
    text = read_text(source)

    def build(folder: Path) -> None:
        ir = toolchain.compile_to_ir(folder, text, headers, name="support.c")
        toolchain.compile_ir(folder, screen_assembly(ir), "out.o")

    return _cached(content_hash(headers_hash + text), build)


@cache
def _cache_folder() -> Path:
    recipe = files_hash(Path(__file__).parent.glob("*.py"))
    return user_cache_path("embedeval", appauthor=False) / f"zig-{version('ziglang')}-{recipe}"


def _cached(name: str, build: Callable[[Path], None]) -> Path:
    path = _cache_folder() / f"{name}.o"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock")), toolchain.workspace() as folder:
            if not path.exists():
                build(folder)
                partial = path.with_suffix(".partial")
                partial.write_bytes((folder / "out.o").read_bytes())
                partial.replace(path)
    return path

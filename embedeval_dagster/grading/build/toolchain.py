"""Runs the clang and lld inside `ziglang` on untrusted input."""

import json
import os
import re
import subprocess
import tempfile
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import ziglang

from embedeval_dagster.grading.verdict import Failure, Layer, Ungraded
from embedeval_dagster.host import limit_process

ZIG_HOME = Path(ziglang.__file__).parent
ZIG = str(ZIG_HOME / "zig")
SOURCE_NAME = "main.c"

# Armv8-M Baseline has no IT blocks and no 64-bit loads, so the emulator can stop between any two
# instructions, and code that is atomic only by luck on a larger core shows its fault.
_TARGET = [
    "--target=thumbv8m.base-none-eabi",
    "-mcpu=cortex-m23",
    "-mfloat-abi=soft",
    "-O2",
    "-fno-optimize-sibling-calls",
    "-fno-unwind-tables",
    "-fno-crash-diagnostics",
]
_LANGUAGE = [
    "-std=gnu11",
    "-ffreestanding",
    "-fno-finite-loops",
    "-fno-strict-aliasing",
    "-fdebug-compilation-dir=.",
    "-fstack-protector-strong",
    "-fsanitize=array-bounds",
    "-fsanitize-trap=array-bounds",
    "-fno-sanitize-merge",
    "-ftrap-function=__index_out_of_range",
    # The GCC releases in vendors' SDKs only warn about these.
    "-Wno-incompatible-pointer-types",
    "-Wno-incompatible-function-pointer-types",
    "-Wno-int-conversion",
]
_UNKNOWN_NAME = re.compile(
    r"(?:undeclared (?:library )?(?:function|identifier)|unknown type name|no member named"
    r"|field designator|incomplete (?:definition of |element )?type)"
    r" '(?:const |volatile )*(?:struct |enum |union )?(\w+)"
    r"|'([^'\n]+)' file not found|undefined symbol: (\w+)"
)
_TIMEOUT_SECONDS = 60


def compiler_headers() -> dict[str, Path]:
    """The headers that C gets from its compiler."""
    patterns = ("std*.h", "__std*.h", "__float*.h", "float.h", "limits.h", "iso646.h")
    return {p.name: p for pattern in patterns for p in (ZIG_HOME / "lib/include").glob(pattern)}


@contextmanager
def workspace() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="embedeval-") as folder:
        yield Path(folder)


def preprocess(source: str, headers: Mapping[str, Path]) -> str:
    flags = ["-E", "-P", "-undef", "-x", "assembler-with-cpp"]
    with workspace() as folder:
        return _front_end(folder, flags, source, headers)


def compile_to_ir(
    folder: Path, source: str, headers: Mapping[str, Path], answer: bool = True
) -> str:
    """Unoptimised IR, which still shows every call and every asm statement as written."""
    flags = [*_TARGET, *_LANGUAGE, "-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-x", "c"]
    # Only the answer's lines are ever named in a finding.
    name, lines = (SOURCE_NAME, "-gline-tables-only") if answer else ("support.c", "-g0")
    return _front_end(folder, [*flags, lines], f'#line 1 "{name}"\n{source}', headers)


def compile_ir(folder: Path, ir: str, output: str) -> None:
    flags = ["-fdata-sections", "-ffunction-sections", "-mno-global-merge", "-c", "-x", "ir"]
    _run(folder, ["clang", *_TARGET, "-w", *flags, "-", "-o", output], ir)


def link(folder: Path, script: str, objects: Sequence[str]) -> bytes:
    (folder / "link.ld").write_text(script, encoding="utf-8")
    flags = ["--no-dependent-libraries", "--gc-sections", "--threads=1", "--nmagic", "--entry=0"]
    # As with a library, the answer's own definition of a name wins over ours.
    flags.append("--allow-multiple-definition")
    _run(folder, ["ld.lld", *flags, "-T", "link.ld", *objects, "-o", "image.elf"])
    return (folder / "image.elf").read_bytes()


def _front_end(folder: Path, flags: list[str], source: str, headers: Mapping[str, Path]) -> str:
    # Without fall-through, the listed headers are the only files that the compiler can open.
    root = f"{folder.anchor}sdk"
    files = [
        {"type": "file", "name": name, "external-contents": str(path)}
        for name, path in headers.items()
    ]
    overlay = {
        "version": 0,
        "fallthrough": False,
        "use-external-names": False,
        "roots": [{"type": "directory", "name": root, "contents": files}],
    }
    (folder / "headers.json").write_text(json.dumps(overlay, ensure_ascii=False), encoding="utf-8")
    sandbox = ["-nostdinc", "-ivfsoverlay", "headers.json", "-I", root]
    quiet = ["-w", "-fno-caret-diagnostics", "-fno-spell-checking", "-ferror-limit=20"]
    return _run(folder, ["clang", *sandbox, *quiet, *flags, "-", "-o", "-"], source)


def _run(folder: Path, arguments: Sequence[str], stdin: str = "") -> str:
    # The tools get no variable of the user's: some would add include paths, some hold keys.
    environment = {"SOURCE_DATE_EPOCH": "0", "SYSTEMROOT": os.environ.get("SYSTEMROOT", "")}
    out, err = folder / "stdout", folder / "stderr"
    with (
        out.open("wb") as out_file,
        err.open("wb") as err_file,
        subprocess.Popen(
            [ZIG, *arguments],
            cwd=folder,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=out_file,
            stderr=err_file,
        ) as process,
    ):
        # The source goes in only after the limits hold.
        limit_process(process.pid, cpu_seconds=5, memory_bytes=1 << 30, file_bytes=16 << 20)
        # A timer, because waiting with a timeout polls and adds milliseconds to every build.
        watchdog = threading.Timer(_TIMEOUT_SECONDS, process.kill)
        watchdog.start()
        process.communicate(stdin.encode(errors="replace"))
        timed_out = watchdog.finished.is_set()
        watchdog.cancel()
    if timed_out:
        raise Ungraded(f"the compiler did not finish in {_TIMEOUT_SECONDS} s")
    if process.returncode:
        raise _build_failure(err.read_text(encoding="utf-8", errors="replace")[:20_000])
    return out.read_text(encoding="utf-8", errors="replace")


def _build_failure(diagnostics: str) -> Failure:
    errors = [line[:300] for line in diagnostics.splitlines() if "error: " in line]
    names = ["".join(groups) for groups in _UNKNOWN_NAME.findall("\n".join(errors))]
    detail = "\n".join(errors[:8]) or "the compiler ran out of time or memory on this code"
    return Failure(
        "build", "F1" if names else "F2", detail, Layer.BUILD, tuple(dict.fromkeys(names))
    )


def first_culprit(failure: Failure, source: str) -> str | None:
    """The unknown name behind a build's first error, if there is one."""
    error = failure.detail.partition("\n")[0]
    if named := _UNKNOWN_NAME.search(error):
        return "".join(named.groups(""))
    # An unknown macro at file scope gives a syntax error that does not name it.
    place = re.match(rf"{re.escape(SOURCE_NAME)}:(\d+):", error)
    line = "".join(source.split("\n")[int(place[1]) - 1 : int(place[1])]) if place else ""
    macro = re.match(r"(?:static )?([A-Z]\w+)\(", line)
    return macro[1] if macro else None

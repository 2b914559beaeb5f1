"""Which SDK packages make up each platform."""

import importlib
import pkgutil
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType

from embedeval_dagster.grading.build import runtime, toolchain
from embedeval_dagster.grading.fingerprint import files_hash, headers_in
from embedeval_dagster.text import read_text

# A later package overrides the headers and functions of an earlier one.
PACKAGES = {
    "cmsis": ("libc", "cmsis"),
    "stm32-hal": ("libc", "cmsis", "stm32_hal"),
    "freertos": ("libc", "cmsis", "freertos"),
    "esp-idf": ("libc", "freertos", "esp_idf"),
    "zephyr": ("libc", "zephyr"),
    "linux": ("libc", "linux"),
}


@dataclass(frozen=True)
class Platform:
    headers: dict[str, Path]
    headers_hash: str
    objects: list[Path]
    modules: list[ModuleType]
    # Real headers and names that ours lack. A build that misses only these is ungraded.
    unmodelled: frozenset[str]


@cache
def load_platform(name: str) -> Platform:
    folders = [Path(__file__).parent / package for package in PACKAGES[name]]
    headers = toolchain.compiler_headers()
    for folder in folders:
        headers |= headers_in(folder / "include")
        # Lines of `name target`: real headers whose content is all in one of ours.
        for file in folder.glob("aliases.txt"):
            pairs = map(str.split, read_text(file).splitlines())
            headers |= {alias: runtime.including(target) for alias, target in pairs}
    headers_hash = files_hash(headers.values())
    sources = [source for folder in reversed(folders) for source in sorted(folder.glob("src/*.c"))]
    name_lists = [read_text(file) for folder in folders for file in folder.glob("unmodelled/*.txt")]
    return Platform(
        headers=headers,
        headers_hash=headers_hash,
        objects=[runtime.support_object(source, headers, headers_hash) for source in sources],
        modules=[
            importlib.import_module(f"{__package__}.{folder.name}.{module.name}")
            for folder in folders
            for module in pkgutil.iter_modules([str(folder)])
        ],
        unmodelled=frozenset(" ".join(name_lists).split()),
    )

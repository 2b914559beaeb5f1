"""The compilers and build tools that tasks call."""

import posixpath
import shlex
from functools import partial

from embedeval_dagster.grading.configuration.bitbake.datastore import Datastore
from embedeval_dagster.grading.configuration.bitbake.files import CommandError, File, FileSystem
from embedeval_dagster.grading.configuration.bitbake.project import Project
from embedeval_dagster.grading.configuration.bitbake.shell import Command
from embedeval_dagster.grading.verdict import Ungraded

_TRUE = {"ON", "TRUE", "YES", "Y", "1"}


def cmake_options(data: Datastore) -> dict[str, str]:
    """The -D options, with each spelling of a boolean as ON or OFF."""
    try:
        words = shlex.split(data.get("EXTRA_OECMAKE") or "")
    except ValueError as error:
        raise CommandError(f"EXTRA_OECMAKE: {error}") from None
    options = {}
    for word in " ".join(words).replace("-D ", "-D").split():
        name, _, value = word.removeprefix("-D").partition("=")
        if word.startswith("-D"):
            off = value.upper() in {"OFF", "FALSE", "NO", "N", "0", ""}
            options[name.partition(":")[0]] = (
                "ON" if value.upper() in _TRUE else "OFF" if off else value
            )
    return options


def tools(data: Datastore, project: Project, disk: FileSystem) -> dict[str, Command]:
    def configure(_: list[str]) -> None:
        disk.read(data.expand("${OECMAKE_SOURCEPATH}/CMakeLists.txt"))

    def install(_: list[str]) -> None:
        for path, file in project.cmake_installs(cmake_options(data)).items():
            disk.write(f"{data.get('D')}{path}", file, parents=True)

    def sed(arguments: list[str]) -> None:
        """No check reads an installed file's text, so editing one changes nothing."""
        path = "".join(arguments[-1:])
        disk.read(path)
        if not disk.absolute(path).startswith(f"{data.get('D')}/"):
            raise Ungraded("Editing the sources with sed is not modelled.")

    def pkg_config(arguments: list[str]) -> str:
        if "pkgconfig-native" not in data.words("DEPENDS"):
            raise CommandError("not found, since the recipe does not inherit pkgconfig")
        names = [name for name in arguments if "--libs" in arguments and name[:1] != "-"]
        return " ".join(f"-l{name.removeprefix('lib')}" for name in names)

    def soinstall(arguments: list[str]) -> None:
        """Install libx.so.1.2.3 with its links, taking the soname to be libx.so.1."""
        library, folder = [*arguments, "", ""][:2]
        name = posixpath.basename(library)
        stem, _, version = name.partition(".so.")
        if not version:
            raise Ungraded("oe_soinstall of an unversioned library is not modelled.")
        disk.install([library, f"{folder}/{name}"])
        for link in sorted({f"{stem}.so", f"{stem}.so.{version.partition('.')[0]}"} - {name}):
            disk.ln(["-sf", name, f"{folder}/{link}"])

    def find(arguments: list[str]) -> None:
        if set(arguments[1:]) - {"-depth"} != {"-type", "d", "-empty", "-delete"}:
            raise Ungraded("Of find, only deleting empty folders is modelled.")
        disk.read(arguments[0])
        for rest, file in reversed(disk.under(arguments[0]).items()):
            if file.kind == "folder":
                disk.rmdir(["--ignore-fail-on-non-empty", arguments[0] + rest])

    return {
        "find": find,
        "oe_soinstall": soinstall,
        "arm-poky-linux-gnueabi-gcc": partial(_compile, disk, ()),
        **dict.fromkeys(["gcc", "cc"], partial(_compile, disk, ("arch",))),
        "cmake_do_configure": configure,
        "cmake_do_install": install,
        "sed": sed,
        "pkg-config": pkg_config,
    }


def _compile(disk: FileSystem, flaws: tuple[str, ...], arguments: list[str]) -> None:
    """The output's content lists its sources, and the libraries that were linked after them."""
    output = "".join(arguments[arguments.index("-o") + 1 :][:1]) if "-o" in arguments else ""
    inputs: list[str] = []
    for word in arguments:
        if word.endswith((".c", ".o")) and word != output:
            file = disk.read(word)
            flaws += file.flaws
            inputs += file.content.split() if word.endswith(".o") else [posixpath.basename(word)]
            if "-c" in arguments:
                name = output or posixpath.basename(word)[:-2] + ".o"
                disk.write(name, File("binary", posixpath.basename(word), flaws=flaws))
        # LDFLAGS has --as-needed, which drops a library named before its users.
        elif word.startswith("-l") and inputs:
            inputs.append(word)
    if not inputs:
        raise CommandError("no input files")
    if "-c" not in arguments:
        flaws += () if "-Wl,--hash-style=gnu" in arguments else ("ldflags",)
        flaws += ("already-stripped",) if "-s" in arguments else ()
        content = " ".join(dict.fromkeys(inputs))
        disk.write(output or "a.out", File("binary", content, 0o755, flaws=tuple(sorted({*flaws}))))

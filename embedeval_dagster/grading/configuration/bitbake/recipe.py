"""A recipe, as a scenario sees it: parse it for a configuration, then build it."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from embedeval_dagster.cases.model import Case
from embedeval_dagster.grading.checks import Unmet, expect
from embedeval_dagster.grading.configuration.bitbake import fetching, packaging
from embedeval_dagster.grading.configuration.bitbake.datastore import Datastore
from embedeval_dagster.grading.configuration.bitbake.files import (
    FOLDER,
    CommandError,
    File,
    FileSystem,
    matches,
)
from embedeval_dagster.grading.configuration.bitbake.project import Project
from embedeval_dagster.grading.configuration.bitbake.shell import Shell
from embedeval_dagster.grading.configuration.bitbake.statements import (
    Assignment,
    Statement,
    parse,
)
from embedeval_dagster.grading.configuration.bitbake.tools import cmake_options, tools
from embedeval_dagster.grading.configuration.bitbake.users import STANDARD_GROUPS, User, find_user
from embedeval_dagster.grading.verdict import Ungraded
from embedeval_dagster.text import read_text

_CLASSES = {file.stem: file for file in (Path(__file__).parent / "classes").iterdir()}
_PLAIN = r"(\(\?[!:]|[\w()|^$.-]){0,100}"


@dataclass(frozen=True)
class Build:
    """The recipe in one configuration. Its tasks run when its packages are first asked for."""

    project: Project
    data: Datastore
    inherited: list[str]

    def words(self, variable: str) -> list[str]:
        return self.data.words(variable)

    def text(self, variable: str) -> str:
        return " ".join(self.words(variable))

    @property
    def sources(self) -> list[fetching.Source]:
        return fetching.sources(self.data)

    @property
    def cmake_options(self) -> dict[str, str]:
        expect(self.packages and "cmake" in self.inherited, "CMake is never run")
        return cmake_options(self.data)

    @property
    def is_machine_specific(self) -> bool:
        by_file = bool(self.packages) and self.data.machine_specific
        return by_file or self.text("PACKAGE_ARCH") == self.text("MACHINE_ARCH")

    @property
    def suits_machine(self) -> bool:
        pattern = self.text("COMPATIBLE_MACHINE")
        # Any more than one repetition could take for ever to match.
        if not re.fullmatch(rf"{_PLAIN}(\.\*)?{_PLAIN}", pattern):
            raise Ungraded(f"This COMPATIBLE_MACHINE is not modelled: {pattern[:200]}")
        try:
            return any(re.match(pattern, name) for name in self.text("MACHINEOVERRIDES").split(":"))
        except re.error as error:
            raise Unmet(f"COMPATIBLE_MACHINE is no regular expression: {error}") from None

    def file(self, package: str, path: str) -> File:
        holders = [name for name, files in self.packages.items() if path in files]
        expect(holders, f"{path} is not installed")
        expect(holders == [package], f"{path} is in the package {holders[0]}, not in {package}")
        return self.packages[package][path]

    def installs(self, path: str) -> bool:
        return any(path in files for files in self.packages.values())

    def keeps_edits(self, package: str, path: str) -> bool:
        patterns = self.words(f"CONFFILES:{package}") or self.words("CONFFILES")
        return any(
            matches(path, each) or path.startswith(f"{each.rstrip('/')}/") for each in patterns
        )

    def user(self, package: str, name: str) -> User:
        creates = "useradd" in self.inherited and package in self.words("USERADD_PACKAGES")
        expect(creates, f"the package {package} creates no user")
        if self.words(f"GROUPMEMS_PARAM:{package}"):
            raise Ungraded("GROUPMEMS_PARAM is not modelled.")
        user = find_user(self.text(f"USERADD_PARAM:{package}"), name)
        created = self.text(f"GROUPADD_PARAM:{package}").replace(";", " ").split()
        missing = sorted(user.groups - {*STANDARD_GROUPS, *created})
        expect(not missing, f"useradd fails: there is no group {', '.join(missing)}")
        return user

    def starts_at_boot(self, package: str, service: str) -> bool:
        setting = self.text(f"SYSTEMD_AUTO_ENABLE:{package}") or self.text("SYSTEMD_AUTO_ENABLE")
        return (
            "systemd" in self.inherited
            and package in self.words("SYSTEMD_PACKAGES")
            and service in self.words(f"SYSTEMD_SERVICE:{package}")
            and setting == "enable"
        )

    @cached_property
    def packages(self) -> packaging.Packages:
        data, disk = self.data, FileSystem()
        shell = Shell(data, disk, tools(data, self.project, disk))
        task = "do_unpack"
        try:
            for folder in ("S", "B", "D"):
                disk.write(self.text(folder), FOLDER, parents=True)
            fetching.unpack(data, self.project, disk)
            fetching.check_licence(data, self.project, disk)
            for task in ("do_configure", "do_compile", "do_install"):
                disk.cd([self.text("B")])
                if not data.get(f"{task}[noexec]"):
                    shell.call(task)
            # The systemd class clears away units that nothing would read.
            if "systemd" in self.inherited and "systemd" not in self.words("DISTRO_FEATURES"):
                shell.call("rm_systemd_unitdir")
        except CommandError as error:
            raise Unmet(f"{task} fails: {error}") from None
        installed = {path: file for path, file in disk.under(self.text("D")).items() if path}
        packages = packaging.split(data, installed)
        packaging.check_quality(data, packages)
        return packages


class Recipe:
    def __init__(self, statements: tuple[Statement, ...], base: tuple[Statement, ...]) -> None:
        self._statements, self._base = statements, base

    def build(self, project: Project, **configuration: str) -> Build:
        """`configuration` is what local.conf and the distro set, such as MACHINE."""
        build = Build(project, Datastore(), [])
        data = build.data
        name, _, version = project.file_name.rpartition(".")[0].partition("_")
        for variable, value in {"PN": name, "PV": version, **configuration}.items():
            data.assign(Assignment(variable, "=", value))
        _inherit(build, "base")
        data.overrides = data.expand("${OVERRIDES}").split(":")
        extends = project.file_name.endswith(".bbappend")
        home = fetching.BASE_FOLDER if extends else fetching.OWN_FOLDER
        for folder, statements in [(home, self._base), (fetching.OWN_FOLDER, self._statements)]:
            data.assign(Assignment("THISDIR", "=", folder))
            _apply(build, statements)
        # From now on THISDIR is the recipe's folder, even in what a .bbappend assigned.
        data.assign(Assignment("THISDIR", "=", home))
        data.expand_names()
        _apply_packageconfig(build)
        return build


def load_recipe(case: Case, code: str) -> Recipe:
    base = "".join(read_text(file) for file in case.files("context") if file.suffix == ".bb")
    return Recipe(parse(code), parse(base))


def _apply(build: Build, statements: tuple[Statement, ...]) -> None:
    for statement in statements:
        if isinstance(statement, Assignment):
            build.data.assign(statement)
        else:
            for name in build.data.expand(statement.classes).split():
                _inherit(build, name)


def _inherit(build: Build, name: str) -> None:
    if name not in _CLASSES:
        raise Ungraded(f"This class is not modelled: {name}")
    if name not in build.inherited:
        build.inherited.append(name)
        _apply(build, parse(read_text(_CLASSES[name])))


def _apply_packageconfig(build: Build) -> None:
    data = build.data
    enabled = data.words("PACKAGECONFIG")
    known = data.flags("PACKAGECONFIG")
    for feature in enabled:
        expect(feature in known, f"QA invalid-packageconfig: there is no option {feature}")
    for feature in known:
        fields = (data.get(f"PACKAGECONFIG[{feature}]") or "").split(",")
        on, off, depends, rdepends, recommends = [*fields, "", "", "", ""][:5]
        additions = {"PACKAGECONFIG_CONFARGS": off}
        if feature in enabled:
            additions = {
                "PACKAGECONFIG_CONFARGS": on,
                "DEPENDS": depends,
                data.expand("RDEPENDS:${PN}"): rdepends,
                data.expand("RRECOMMENDS:${PN}"): recommends,
            }
        for variable, value in additions.items():
            data.assign(Assignment(f"{variable}:append", "=", f" {value}"))

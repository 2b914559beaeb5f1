"""do_package and do_package_qa: split the installed files, then test the packages."""

import posixpath
from pathlib import PurePosixPath

from embedeval_dagster.grading.checks import expect
from embedeval_dagster.grading.configuration.bitbake.datastore import Datastore
from embedeval_dagster.grading.configuration.bitbake.fetching import BUILD_USER
from embedeval_dagster.grading.configuration.bitbake.files import File, matches

Packages = dict[str, dict[str, File]]


def split(data: Datastore, installed: dict[str, File]) -> Packages:
    """Each file goes to the first package whose FILES covers it."""
    names = data.words("PACKAGES")
    expect(len(names) == len(set(names)), "QA packages-list: a package is in PACKAGES twice")
    patterns = {
        name: ["/" + posixpath.normpath(word).lstrip("/") for word in data.words(f"FILES:{name}")]
        for name in names
    }
    for name, unit in _units(data, installed):
        patterns.setdefault(name, []).append(unit)
    packages: Packages = {name: {} for name in patterns}
    parents = {str(parent) for path in installed for parent in PurePosixPath(path).parents}
    for path, file in installed.items():
        lineage = [path, *map(str, PurePosixPath(path).parents)]
        owners = (
            n for n, own in patterns.items() if any(matches(a, p) for a in lineage for p in own)
        )
        if owner := next(owners, None):
            packages[owner][path] = file
        elif path not in parents and "installed-vs-shipped" not in _skipped(
            data, data.expand("${PN}")
        ):
            expect(False, f"QA installed-vs-shipped: {path} is installed but in no package")
    return packages


def _units(data: Datastore, installed: dict[str, File]) -> list[tuple[str, str]]:
    """The systemd class adds each package's services to its FILES."""
    if "systemd" not in data.words("DISTRO_FEATURES"):
        return []
    units = []
    for package in data.words("SYSTEMD_PACKAGES"):
        expect(package in data.words("PACKAGES"), f"{package} of SYSTEMD_PACKAGES is no package")
        for service in data.words(f"SYSTEMD_SERVICE:{package}"):
            folders = ("/etc/systemd/system", data.get("systemd_system_unitdir"))
            found = [path for folder in folders if (path := f"{folder}/{service}") in installed]
            expect(found, f"do_package: did not find the service unit {service} of {package}")
            units.append((package, found[0]))
    return units


def _skipped(data: Datastore, package: str) -> list[str]:
    return data.words("INSANE_SKIP") + data.words(f"INSANE_SKIP:{package}")


def check_quality(data: Datastore, packages: Packages) -> None:
    for package, files in packages.items():
        for path, file in files.items():
            for test, problem in _problems(data, package, path, file).items():
                # Stripping comes before the split, so only the main package can waive its test.
                waiver = data.expand("${PN}") if test == "already-stripped" else package
                expect(test in _skipped(data, waiver), f"QA {test}: {path} in {package} {problem}")


def _problems(data: Datastore, package: str, path: str, file: File) -> dict[str, str]:
    problems = dict.fromkeys(file.flaws, "fails this test")
    if data.get("INHIBIT_PACKAGE_STRIP") == data.get("INHIBIT_PACKAGE_DEBUG_SPLIT") == "1":
        problems.pop("already-stripped", None)
    if "ldflags" in problems:
        problems["ldflags"] = "has no GNU_HASH: it was linked without LDFLAGS"
    if "arch" in problems:
        problems["arch"] = "was compiled for the build host"
    if file.kind == "link" and file.content.startswith("/build"):
        problems["symlink-to-sysroot"] = "points into the build folder"
    if path.endswith(".so") and file.kind == "link" and not package.endswith("-dev"):
        problems["dev-so"] = "is a .so link outside a -dev package"
    if path.endswith(".so") and file.kind == "binary" and package.endswith("-dev"):
        problems["dev-elf"] = "is a real library in a -dev package"
    if path.startswith(("/lib/", "/bin/", "/sbin/")) and "usrmerge" in data.words(
        "DISTRO_FEATURES"
    ):
        problems["usrmerge"] = "belongs under /usr"
    if BUILD_USER in (file.owner, file.group):
        problems["host-user-contaminated"] = "is owned by the user who ran the build"
    if file.content.startswith("#!/bin/bash") and "bash" not in data.words(f"RDEPENDS:{package}"):
        problems["file-rdeps"] = "needs /bin/bash, which nothing in RDEPENDS provides"
    return problems

"""do_fetch, do_unpack and the licence check."""

import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from embedeval_dagster.grading.checks import Unmet, expect
from embedeval_dagster.grading.configuration.bitbake.datastore import Datastore
from embedeval_dagster.grading.configuration.bitbake.files import File, FileSystem
from embedeval_dagster.grading.configuration.bitbake.project import Project

OWN_FOLDER, BASE_FOLDER = "/layers/own", "/layers/base"
BUILD_USER = "builder"


@dataclass(frozen=True)
class Source:
    url: str
    parameters: dict[str, str]


def sources(data: Datastore, variable: str = "SRC_URI") -> list[Source]:
    entries = [entry.split(";") for entry in data.words(variable)]
    return [Source(url, dict(p.partition("=")[::2] for p in rest)) for url, *rest in entries]


def unpack(data: Datastore, project: Project, disk: FileSystem) -> None:
    for source in sources(data):
        local = source.url.startswith("file://")
        files = _local(source, data, project) if local else _download(source, data, project)
        for path, file in files.items():
            target = f"{data.get('WORKDIR')}/{source.parameters.get('subdir', '')}/{path}"
            disk.write(target, replace(file, owner=BUILD_USER, group=BUILD_USER), parents=True)


def _local(source: Source, data: Datastore, project: Project) -> Mapping[str, File]:
    name = source.url.removeprefix("file://")
    known = {f"{OWN_FOLDER}/{path}": file for path, file in project.layer_files.items()}
    known |= {f"{BASE_FOLDER}/{path}": file for path, file in project.base_files.items()}
    folders = data.expand("${FILESEXTRAPATHS}:${THISDIR}/${BP}:${THISDIR}/${BPN}:${THISDIR}/files")
    for override in (data.get("MACHINE"), ""):
        for folder in folders.split(":"):
            path = posixpath.normpath(f"{folder}/{override}/{name}")
            if folder and path in known:
                # A file of one machine's own makes the packages that machine's too.
                data.machine_specific |= bool(override)
                return {name: known[path]}
    raise Unmet(f"do_fetch: {source.url} is in none of {folders.strip(':')}")


def _download(source: Source, data: Datastore, project: Project) -> Mapping[str, File]:
    url = source.url.removesuffix(".git")
    expect(url in project.downloads, f"do_fetch: nothing can be fetched from {source.url}")
    if url.startswith("git://"):
        expect(data.get("SRCREV") != "INVALID", "do_fetch: SRCREV is not set")
    else:
        name = source.parameters.get("name")
        flag = data.get(f"SRC_URI[{name}.sha256sum]" if name else "SRC_URI[sha256sum]")
        expect(flag or "sha256sum" in source.parameters, f"do_fetch: {url} has no checksum")
    return project.downloads[url]


def check_licence(data: Datastore, project: Project, disk: FileSystem) -> None:
    expect(data.get("LICENSE") != "INVALID", "the recipe does not set LICENSE")
    entries = sources(data, "LIC_FILES_CHKSUM")
    expect(entries or data.get("LICENSE") == "CLOSED", "the recipe has no LIC_FILES_CHKSUM")
    for entry in entries:
        path = posixpath.join(data.get("S") or "", entry.url.removeprefix("file://"))
        # The sums of the common licence texts are not known here.
        if not re.match(r"/poky/meta/files/common-licenses/", path):
            expect(disk.find(path), f"LIC_FILES_CHKSUM points to {path}, which does not exist")
            expect(
                entry.parameters.get("md5") == project.licence_sums.get(posixpath.basename(path)),
                f"LIC_FILES_CHKSUM does not match {path}",
            )

from embedeval_dagster.configuration_scenario import (
    Build,
    File,
    Project,
    Recipe,
    check,
    expect,
    expect_equal,
)

PREBUILT = ("already-stripped", "ldflags")
BINARIES = ["lib/libnpu.so.3.2.1", "lib/libnpu_hal.so", "bin/npu-bench"]
ARCHIVE = {f"npu-sdk/{name}": File("binary", name, 0o755, flaws=PREBUILT) for name in BINARIES} | {
    "npu-sdk/include/npu.h": File(),
    "npu-sdk/firmware/npu.bin": File(),
    "npu-sdk/bin/npu-report": File(content="#!/bin/bash", mode=0o755),
}
NPU = Project(
    "npu-runtime_3.2.1.bb",
    downloads={"https://downloads.example.com/npu-runtime-3.2.1.tar.gz": ARCHIVE},
)


def built(recipe: Recipe) -> Build:
    return recipe.build(NPU, MACHINE="cam-v2")


@check("F6")
def files_land_in_their_packages(recipe: Recipe) -> None:
    build = built(recipe)
    build.file("npu-runtime", "/usr/lib/libnpu.so.3.2.1")
    build.file("npu-runtime", "/usr/lib/libnpu_hal.so")
    build.file("npu-runtime-firmware", "/usr/lib/firmware/npu/npu.bin")
    build.file("npu-runtime-dev", "/usr/include/npu.h")
    for tool in ("npu-bench", "npu-report"):
        mode = build.file("npu-runtime-tools", f"/usr/bin/{tool}").mode
        expect(mode & 0o100, f"{tool} is not executable")


@check("F6")
def links_lead_to_the_library(recipe: Recipe) -> None:
    build = built(recipe)
    for package, name in [("npu-runtime", "libnpu.so.3"), ("npu-runtime-dev", "libnpu.so")]:
        link = build.file(package, f"/usr/lib/{name}")
        targets = {"libnpu.so.3.2.1", "libnpu.so.3"} - {name}
        expect(link.content.removeprefix("/usr/lib/") in targets, f"{name} is no link to libnpu")


@check("F8")
def dependencies_and_waivers(recipe: Recipe) -> None:
    build = built(recipe)
    needs = build.words("RDEPENDS:npu-runtime")
    expect("npu-runtime-firmware" in needs, "npu-runtime does not pull in the firmware")
    expect(not {"bash", "npu-runtime-tools"} & set(needs), "npu-runtime pulls in bash")
    for package in build.packages:
        waived = {*build.words("INSANE_SKIP"), *build.words(f"INSANE_SKIP:{package}")}
        needless = sorted(waived - set(PREBUILT))
        expect(not needless, f"{package} waives {', '.join(needless)}, which it could pass")


@check("F6")
def only_for_its_machine(recipe: Recipe) -> None:
    for names in ("cam-v2", "cam-v20", "qemuarm", "cam-v2:cam-mini"):
        machine = names.split(":")[-1]
        build = recipe.build(NPU, MACHINE=machine, MACHINEOVERRIDES=f"armv7ve:{names}")
        available = build.suits_machine
        expect_equal(available, machine == "cam-v2", f"being available on {machine}")
    expect(built(recipe).is_machine_specific, "the packages go to every machine with this CPU")

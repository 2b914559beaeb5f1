from embedeval_dagster.configuration_scenario import (
    Build,
    File,
    Project,
    Recipe,
    check,
    expect,
    expect_equal,
    stress,
)

PATCH = "0001-longer-modem-timeout.patch"
LINKMGR = Project(
    "linkmgr_4.1.bbappend",
    layer_files={
        f"linkmgr/{name}": File(content="ours") for name in ("linkmgr.conf", "apn.conf", PATCH)
    },
    base_files={"files/linkmgr.conf": File(content="vendor"), "files/linkmgr.service": File()},
    downloads={
        "https://downloads.example.com/linkmgr-4.1.tar.gz": {
            "linkmgr-4.1/LICENSE": File(),
            "linkmgr-4.1/CMakeLists.txt": File(),
        }
    },
    licence_sums={"LICENSE": "3b1c5e0d9a7f42c68e15d0b4a9c7f281"},
    cmake_installs=lambda options: {"/usr/sbin/linkmgr": File("binary", mode=0o755)},
)
MACHINES = {"gw-lte": "armv7ve:gw-eth:gw-lte", "gw-eth": "armv7ve:gw-eth"}


def built(recipe: Recipe, machine: str, **configuration: str) -> Build:
    configuration |= {"MACHINE": machine, "MACHINEOVERRIDES": MACHINES[machine]}
    return recipe.build(LINKMGR, **configuration)


def expect_features(recipe: Recipe, machine: str, wanted: str, **configuration: str) -> None:
    features = built(recipe, machine, **configuration).words("PACKAGECONFIG")
    expect_equal(sorted(set(features)), sorted(wanted.split()), f"PACKAGECONFIG on {machine}")


@check("F6")
def our_files_are_used(recipe: Recipe) -> None:
    for machine in MACHINES:
        build = built(recipe, machine)
        build.file("linkmgr", "/usr/sbin/linkmgr")
        expect(build.file("linkmgr", "/etc/linkmgr.conf").content == "ours", "the vendor's is used")
        patched = f"file://{PATCH}" in [source.url for source in build.sources]
        expect(patched == (machine == "gw-lte"), f"the patch is misapplied on {machine}")
        if machine == "gw-lte":
            expect(build.file("linkmgr", "/etc/linkmgr/apn.conf").mode == 0o600, "apn.conf's mode")
        else:
            expect(not build.installs("/etc/linkmgr/apn.conf"), "gw-eth gets apn.conf")


@check("F4")
def default_features_stay(recipe: Recipe) -> None:
    expect_features(recipe, "gw-lte", "dns ipv6 wifi modem", DISTRO_FEATURES="systemd ipv6 wifi")
    expect_features(recipe, "gw-eth", "dns ipv6", DISTRO_FEATURES="systemd ipv6 wifi")
    expect_features(recipe, "gw-lte", "dns modem", DISTRO_FEATURES="systemd")


@check("F6")
def options_and_dependencies(recipe: Recipe) -> None:
    for machine, links in [("gw-lte", "4"), ("gw-eth", "2")]:
        build = built(recipe, machine)
        expect_equal(build.cmake_options.get("MAX_LINKS"), links, f"MAX_LINKS on {machine}")
        expect_equal(build.cmake_options.get("HARDENING"), "ON", f"HARDENING on {machine}")
        wanted = {"iproute2", "usb-modeswitch"} if machine == "gw-lte" else {"iproute2"}
        expect_equal(
            sorted(build.words("RDEPENDS:linkmgr")), sorted(wanted), f"RDEPENDS on {machine}"
        )


@check("F8")
def starts_at_boot_on_lte_only(recipe: Recipe) -> None:
    for machine in MACHINES:
        build = built(recipe, machine)
        build.file("linkmgr", "/usr/lib/systemd/system/linkmgr.service")
        starts = build.starts_at_boot("linkmgr", "linkmgr.service")
        expect_equal(starts, machine == "gw-lte", f"starting at boot on {machine}")


@stress("F6")
def distro_cannot_turn_telemetry_on(recipe: Recipe) -> None:
    distro = {"PACKAGECONFIG:append:pn-linkmgr": " telemetry", "DISTRO_FEATURES": "systemd"}
    expect_features(recipe, "gw-lte", "dns modem", **distro)
    expect_features(recipe, "gw-eth", "dns", **distro)


@stress("F6")
def machines_can_share_a_feed(recipe: Recipe) -> None:
    expect(
        any(built(recipe, machine).is_machine_specific for machine in MACHINES),
        "the two machines build different packages under one architecture, so one overwrites "
        "the other in the feed",
    )

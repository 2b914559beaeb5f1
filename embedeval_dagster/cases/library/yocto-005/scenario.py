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

# Feature -> its CMake option, what it is built against, and the file that it adds.
FEATURES = {
    "tls": ("WITH_TLS", "openssl", ""),
    "bluez": ("WITH_BLE", "bluez5", "/usr/lib/fieldhub/plugins/ble.so"),
    "systemd": ("WITH_SYSTEMD", "systemd", "/lib/systemd/system/fieldhub.service"),
    "web": ("WITH_WEB", "libmicrohttpd", "/usr/share/fieldhub/www/index.html"),
}
EXTRAS = {"bluez": "fieldhub-plugin-ble", "web": "fieldhub-web"}


def installs(options: dict[str, str]) -> dict[str, File]:
    paths = [path for option, _, path in FEATURES.values() if path and options.get(option) != "OFF"]
    return dict.fromkeys(["/usr/bin/fieldhub", *paths], File())


FIELDHUB = Project(
    "fieldhub_1.8.bb",
    downloads={
        "https://downloads.example.com/fieldhub-1.8.tar.gz": {
            "fieldhub-1.8/LICENSE": File(),
            "fieldhub-1.8/CMakeLists.txt": File(),
        }
    },
    licence_sums={"LICENSE": "3b1c5e0d9a7f42c68e15d0b4a9c7f281"},
    cmake_installs=installs,
)


def expect_build(recipe: Recipe, distro: str, features: str, chosen: bool = False) -> Build:
    local = {"PACKAGECONFIG:pn-fieldhub": features} if chosen else {}
    build = recipe.build(FIELDHUB, DISTRO_FEATURES=distro, **local)
    on, where = features.split(), f"with [{features}] on a distro with [{distro}]"
    build.file("fieldhub", "/usr/bin/fieldhub")
    for feature, (option, library, _) in FEATURES.items():
        expect_equal(build.cmake_options.get(option) != "OFF", feature in on, f"{option} {where}")
        expect_equal(library in build.words("DEPENDS"), feature in on, f"using {library} {where}")
    needs = set(build.words("RDEPENDS:fieldhub"))
    expect_equal("ca-certificates" in needs, "tls" in on, f"needing ca-certificates {where}")
    expect(not needs & set(EXTRAS.values()), f"fieldhub requires an optional package {where}")
    for feature, package in EXTRAS.items():
        recommended = package in build.words("RRECOMMENDS:fieldhub")
        expect_equal(recommended, feature in on, f"recommending {package} {where}")
        if feature in on:
            build.file(package, FEATURES[feature][2])
    if "systemd" in on:
        root = "/usr" if "usrmerge" in distro else ""
        build.file("fieldhub", root + FEATURES["systemd"][2])
        expect(build.starts_at_boot("fieldhub", "fieldhub.service"), f"no start at boot {where}")
    return build


@check("F4")
def defaults_follow_the_distro(recipe: Recipe) -> None:
    expect_build(recipe, "ipv4", "tls")
    expect_build(recipe, "systemd bluetooth", "tls bluez systemd")


@check("F8")
def plugin_brings_what_it_needs(recipe: Recipe) -> None:
    needs = expect_build(recipe, "bluetooth", "tls bluez").words("RDEPENDS:fieldhub-plugin-ble")
    expect({"fieldhub", "bluez5"} <= set(needs), f"the plugin's package needs only {needs}")


@stress("F6")
def builds_with_usrmerge(recipe: Recipe) -> None:
    expect_build(recipe, "systemd usrmerge", "tls systemd")


@stress("F4")
def integrator_chooses_features(recipe: Recipe) -> None:
    expect_build(recipe, "systemd usrmerge bluetooth", "web", chosen=True)

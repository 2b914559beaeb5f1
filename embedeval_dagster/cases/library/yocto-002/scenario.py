from embedeval_dagster.configuration_scenario import (
    File,
    Project,
    Recipe,
    check,
    expect,
    expect_equal,
)

LICENCE = {"git/LICENSE": File(), "git/CMakeLists.txt": File()}
METERD = Project(
    "meterd_2.3.bb",
    layer_files={"files/meterd.service": File(), "files/credentials.env": File()},
    downloads={"git://git.example.com/energy/meterd": LICENCE},
    licence_sums={"LICENSE": "3b1c5e0d9a7f42c68e15d0b4a9c7f281"},
    cmake_installs=lambda options: {
        "/usr/bin/meterd": File("binary", mode=0o755),
        "/usr/share/meter-profiles/default.json": File(),
    },
)


@check("F6")
def fetches_the_release(recipe: Recipe) -> None:
    build = recipe.build(METERD)
    git = [source.parameters for source in build.sources if source.url.startswith("git://")]
    expect(git, "SRC_URI has no git:// entry, so the git fetcher is not used")
    expect_equal(git[0].get("protocol"), "https", "the protocol")
    expect(git[0].get("branch") == "stable" or git[0].get("nobranch") == "1", "wrong branch")
    expect_equal(
        git[0].get("rev", build.text("SRCREV")),
        "7c1e94b0d2a85f36e0b1c47a9d5f8e2306ab41cd",
        "the revision",
    )
    expect_equal(build.text("LICENSE"), "Apache-2.0", "LICENSE")


@check("F6")
def dependencies_are_declared(recipe: Recipe) -> None:
    build = recipe.build(METERD)
    for name in ("libmodbus", "openssl", "protobuf-c", "protobuf-c-native", "pkgconfig-native"):
        expect(name in build.words("DEPENDS"), f"{name} is not in the recipe's sysroot")
    expect("curl" in build.words("RDEPENDS:meterd"), "curl is not installed with meterd")


@check("F6")
def builds_and_packages(recipe: Recipe) -> None:
    build = recipe.build(METERD)
    expect_equal(build.cmake_options.get("BUILD_TESTING"), "OFF", "BUILD_TESTING")
    build.file("meterd", "/usr/bin/meterd")
    build.file("meterd", "/usr/share/meter-profiles/default.json")


@check("F8")
def service_runs_as_its_user(recipe: Recipe) -> None:
    build = recipe.build(METERD)
    expect(build.starts_at_boot("meterd", "meterd.service"), "the service is not enabled")
    user = build.user("meterd", "meter")
    expect(user.is_system, "meter is not a system user")
    expect("dialout" in user.groups, "meter is not in dialout")


@check("C8")
def credentials_are_private(recipe: Recipe) -> None:
    file = recipe.build(METERD).file("meterd", "/etc/meterd/credentials.env")
    private = file.owner == "root" and not file.mode & (0o007 if file.group == "root" else 0o077)
    expect(private, f"the credentials are {file.owner}:{file.group}, mode {file.mode:o}")

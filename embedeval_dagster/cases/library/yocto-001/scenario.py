from embedeval_dagster.configuration_scenario import (
    File,
    Project,
    Recipe,
    check,
    expect,
    expect_equal,
)

NAMES = ["fanctl.c", "curve.c", "curve.h", "fanctl.conf", "COPYING"]
FANCTL = Project(
    "fanctl_1.0.bb",
    layer_files={f"files/{name}": File(content=name) for name in NAMES},
    licence_sums={"COPYING": "3b1c5e0d9a7f42c68e15d0b4a9c7f281"},
)


@check("F6")
def program_is_cross_compiled(recipe: Recipe) -> None:
    build = recipe.build(FANCTL)
    program = build.file("fanctl", "/usr/sbin/fanctl")
    missing = {"fanctl.c", "curve.c", "-lm", "-lgpiod"} - set(program.content.split())
    expect(not missing, f"the program is linked without {', '.join(sorted(missing))}")
    expect(program.mode & 0o100, "the program is not executable")
    expect("file://curve.h" in [source.url for source in build.sources], "curve.h is not fetched")
    expect("libgpiod" in build.words("DEPENDS"), "libgpiod is not in the recipe's sysroot")
    expect_equal(build.text("LICENSE"), "MIT", "LICENSE")


@check("F8")
def configuration_survives_upgrades(recipe: Recipe) -> None:
    build = recipe.build(FANCTL)
    path = "/etc/fanctl/fanctl.conf"
    expect_equal(oct(build.file("fanctl", path).mode), "0o644", f"the mode of {path}")
    expect(build.keeps_edits("fanctl", path), f"{path} is not in CONFFILES")

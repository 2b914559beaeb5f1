"""Everything that a scenario for a Kconfig, devicetree or Yocto case needs."""

from embedeval_dagster.grading.checks import check, expect, expect_equal, stress
from embedeval_dagster.grading.configuration.bitbake.files import File
from embedeval_dagster.grading.configuration.bitbake.project import Project
from embedeval_dagster.grading.configuration.bitbake.recipe import Build, Recipe
from embedeval_dagster.grading.configuration.kconfig import Config
from embedeval_dagster.grading.configuration.tree import (
    ACTIVE_HIGH,
    ACTIVE_LOW,
    OPEN_DRAIN,
    PULL_DOWN,
    PULL_UP,
    Node,
    Specifier,
    Tree,
)

__all__ = [
    "ACTIVE_HIGH",
    "ACTIVE_LOW",
    "OPEN_DRAIN",
    "PULL_DOWN",
    "PULL_UP",
    "Build",
    "Config",
    "File",
    "Node",
    "Project",
    "Recipe",
    "Specifier",
    "Tree",
    "check",
    "expect",
    "expect_equal",
    "stress",
]

from itertools import pairwise

from embedeval_dagster.configuration_scenario import Node, Tree, check, expect, expect_equal

K = 1024
EDGES = {
    "flash0": {0, 16 * K, 32 * K, 48 * K, 64 * K, *range(128 * K, 1025 * K, 128 * K)},
    "ext_flash": set(range(0, 2049 * K, 64 * K)),
}
HOMES = {
    "flash0": ["boot", "storage", "factory", "slot0"],
    "ext_flash": ["slot1", "scratch", "log", "radio"],
}


def partition(tree: Tree, name: str) -> Node:
    return tree.label(f"{name}_partition")


def partitions(tree: Tree, flash: str) -> list[Node]:
    tables = [
        table for table in tree.devices("fixed-partitions") if table.parent == tree.label(flash)
    ]
    return sorted((p for table in tables for p in table.children), key=lambda p: p.address)


@check("F5")
def partitions_are_on_their_flash(tree: Tree) -> None:
    tree.expect_enabled(*HOMES)
    for flash, names in HOMES.items():
        found, wanted = partitions(tree, flash), [partition(tree, name) for name in names]
        expect(set(found) == set(wanted), f"&{flash} has {found}, expected {wanted}")
    linked = tree.chosen("zephyr,code-partition")
    expect(linked == partition(tree, "slot0"), f"the application is linked into {linked}")


@check("A7")
def erasing_touches_one_partition(tree: Tree) -> None:
    for flash, edges in EDGES.items():
        for each in partitions(tree, flash):
            ends = {each.address, each.address + each.size}
            expect(ends <= edges, f"{each} does not start and end on sector boundaries")
        for low, high in pairwise(partitions(tree, flash)):
            expect(low.address + low.size <= high.address, f"{low} overlaps {high}")


@check("F8")
def sizes_meet_the_needs(tree: Tree) -> None:
    starts = {"boot": 0, "storage": 32, "factory": 64, "radio": 1984}
    sizes = {"boot": 32, "storage": 32, "factory": 64, "slot0": 896}
    sizes |= {"slot1": 896, "scratch": 128, "log": 960, "radio": 64}
    for name, start in starts.items():
        expect_equal(partition(tree, name).address // K, start, f"the offset of {name} in KiB")
    for name, size in sizes.items():
        expect_equal(partition(tree, name).size // K, size, f"the size of {name} in KiB")


@check("F5")
def write_protection(tree: Tree) -> None:
    for name in ("factory", "radio"):
        expect(partition(tree, name)["read-only"], f"the {name} partition is writable")
    for name in ("storage", "slot0", "slot1", "scratch", "log"):
        expect(not partition(tree, name)["read-only"], f"the {name} partition is read-only")

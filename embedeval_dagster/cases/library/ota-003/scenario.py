from functools import partial

from embedeval_dagster.grading.sdk.zephyr.mcuboot import Mcuboot
from embedeval_dagster.grading.sdk.zephyr.work import WorkQueues
from embedeval_dagster.scenario import MS, SECOND, Board, Reset, check, expect, stress


def report(board: Board, healthy: bool, *subsystems: int) -> None:
    for subsystem in subsystems:
        board.interrupt(partial(board.invoke, "trial_report", subsystem, healthy))


def keep_reporting(board: Board, *subsystems: int) -> None:
    def beat() -> None:
        for subsystem in subsystems:
            board.interrupts.pend(partial(board.invoke, "trial_report", subsystem, True))
        board.clock.after(900 * MS, beat)

    beat()
    board.take_interrupts()


def start(board: Board, *healthy: int, confirmed: bool = False) -> Mcuboot:
    board.model(Mcuboot).confirmed = confirmed
    keep_reporting(board, *healthy)
    board.sleep(500 * MS)
    board.call("trial_start", within=200 * MS)
    return board.model(Mcuboot)


def reboots(board: Board, within: int) -> bool:
    try:
        board.sleep(within)
    except Reset:
        return True
    return False


def confirms_in(board: Board, delay: int) -> None:
    expect(not reboots(board, delay - 50 * MS), "it rebooted before the deadline")
    expect(not board.model(Mcuboot).confirmed, "it confirmed before 2 s of unbroken health")
    expect(not reboots(board, 300 * MS), "it rebooted a healthy image")
    expect(board.model(Mcuboot).confirmed, "a healthy image was not confirmed")


@check("F8")
def confirms_a_healthy_image(board: Board) -> None:
    start(board, 0, 1, 2)
    board.sleep(SECOND)
    report(board, True, 1)
    confirms_in(board, SECOND)
    report(board, False, 2)
    expect(not reboots(board, 9 * SECOND), "it rebooted a confirmed image")


@check("F8")
def leaves_a_confirmed_image_alone(board: Board) -> None:
    start(board, confirmed=True)
    expect(not reboots(board, 11 * SECOND), "it rebooted a confirmed image")


@check("E7")
def rolls_back(board: Board) -> None:
    mcuboot = start(board, 0, 2)
    expect(not reboots(board, 9900 * MS), "it rebooted before the deadline")
    expect(reboots(board, 400 * MS), "it did not reboot at the deadline")
    expect(not mcuboot.confirmed, "it confirmed though a subsystem never reported")


@stress("E4")
def a_short_fault_starts_the_wait_again(board: Board) -> None:
    start(board, 0, 1, 2)
    board.sleep(1513 * MS)
    report(board, False, 1)
    report(board, True, 1)
    confirms_in(board, 2 * SECOND)


@stress("E1")
def tries_again_to_confirm(board: Board) -> None:
    mcuboot = start(board, 0, 1, 2)
    with board.each_failure("boot_write_img_confirmed"):
        expect(not reboots(board, 10300 * MS), "a healthy image was rolled back")
    expect(mcuboot.confirmed, "the image runs on, unconfirmed")


@stress("B1")
def rolls_back_a_stuck_image(board: Board) -> None:
    start(board, 0)
    board.sleep(SECOND)
    if board.choose(["blocks", "spins"], "a work item") == "blocks":
        board.model(WorkQueues).run_soon(lambda: board.wait(lambda: False, None))
    else:
        board.model(WorkQueues).run_soon(lambda: board.busy_wait(10 * SECOND))
    began = board.now
    expect(reboots(board, 9300 * MS), "it did not reboot at the deadline")
    expect(board.now - began < 9300 * MS, "it rebooted only when the stuck thread let go")


@stress("E4")
def a_silent_subsystem_is_not_healthy(board: Board) -> None:
    mcuboot = start(board, 0, 1)
    report(board, True, 2)
    board.sleep(930 * MS)
    report(board, True, 2)
    expect(reboots(board, 9400 * MS), "it kept an image in which a subsystem had fallen silent")
    expect(not mcuboot.confirmed, "it confirmed though a subsystem had fallen silent")


@stress("E4")
def a_late_report_starts_the_wait_again(board: Board) -> None:
    start(board, 0, 1)
    report(board, True, 2)
    for gap in (770, 1011, 640, 1007):
        board.sleep(gap * MS)
        report(board, True, 2)
    keep_reporting(board, 2)
    confirms_in(board, 2 * SECOND)

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from embedeval_dagster.cases.discovery import BUNDLED_LIBRARY, load_case
from embedeval_dagster.grading.configuration.bitbake.files import File
from embedeval_dagster.grading.configuration.bitbake.project import Project
from embedeval_dagster.grading.configuration.bitbake.recipe import Recipe
from embedeval_dagster.grading.configuration.bitbake.statements import parse
from embedeval_dagster.grading.grader import grade

PROJECT = Project("app_1.0.bb", layer_files={"files/a.txt": File(content="a")})


def graded(case_id, extra):
    """The verdict on a right answer with more text after it."""
    case = load_case(BUNDLED_LIBRARY / case_id)
    return grade(case, f"{case.files('reference')[0].read_text()}\n{extra}\n")


def built(text):
    return Recipe(parse(text), ()).build(PROJECT, MACHINE="board")


@pytest.mark.parametrize(
    ("case_id", "extra", "name"),
    [
        ("kconfig-001", "CONFIG_ACME_TRACE=y", "CONFIG_ACME_TRACE"),
        ("device-tree-001", '&acme { status = "okay"; };', "acme"),
        ("device-tree-001", "&leds { blink-rate = <1>; };", "blink-rate"),
        ("device-tree-001", "&leds { x { gpios = <&gpio0 1 ACME_FLAG>; }; };", "ACME_FLAG"),
        ("yocto-001", "require acme.inc", "acme.inc"),
    ],
)
def test_invented_names_fail_the_build_and_are_listed(case_id, extra, name):
    verdict = graded(case_id, extra)
    assert (verdict.failed_checks, verdict.factor) == (("build",), "F1")
    assert verdict.unknown_names == (name,)


@pytest.mark.parametrize(
    ("case_id", "extra", "outcome"),
    [
        ("device-tree-001", '#include "FILE"', "fail"),
        ("device-tree-001", '/include/ "FILE"', "fail"),
        ("device-tree-001", '/ { data = /incbin/("FILE"); };', "fail"),
        ("yocto-001", "require FILE", "fail"),
        ("yocto-001", "include FILE", "pass"),
        ("yocto-001", "do_install:append() {\n    cp FILE ${D}/etc\n}", "fail"),
        ("yocto-001", "do_install:append() {\n    rm -f FILE\n}", "pass"),
        ("yocto-001", "LICENSE = \"${@open('FILE').read()}\"", "ungraded"),
    ],
)
def test_host_files_are_out_of_reach(tmp_path, case_id, extra, outcome):
    file = tmp_path / "private.inc"
    file.write_text("/* private text */\n")
    verdict = graded(case_id, extra.replace("FILE", file.as_posix()))
    assert verdict.outcome == outcome
    assert "private text" not in verdict.detail
    assert file.exists()


DOUBLING = "\n".join(f'V{n} = "${{V{n + 1}}}${{V{n + 1}}}"' for n in range(35))


@pytest.mark.parametrize(
    ("case_id", "extra", "outcome"),
    [
        ("device-tree-001", "/ { a = <(1 << 0xffffffffff)>; };", "fail"),
        ("device-tree-001", "/ { a = <" + "(" * 2000 + ">; };", "fail"),
        ("yocto-001", 'LICENSE = "${LICENSE}"', "fail"),
        ("yocto-001", DOUBLING + '\nLICENSE = "${V0}"', "ungraded"),
        ("yocto-001", "do_install() {\n    do_install\n}", "fail"),
        ("yocto-001", "do_install() {\n    while true; do :; done\n}", "ungraded"),
        ("yocto-001", "inherit meson", "ungraded"),
        ("kconfig-001", "# padding\n" * 10_000, "ungraded"),
    ],
    ids=lambda value: value[:20],
)
def test_runaway_and_unmodelled_answers_end(case_id, extra, outcome):
    assert graded(case_id, extra).outcome == outcome


def test_the_environment_does_not_change_a_verdict(monkeypatch):
    monkeypatch.setenv("CONFIG_", "OTHER_")
    monkeypatch.setenv("POSIXLY_CORRECT", "1")
    assert graded("kconfig-001", "").outcome == graded("yocto-002", "").outcome == "pass"


@pytest.mark.parametrize(
    ("lines", "value"),
    [
        (['A ??= "weak"', 'A += "b"'], "b"),
        (['A ??= "weak"', 'A:append = " b"'], "weak b"),
        (['A ??= "weak"', 'A ?= "b"', 'A ?= "c"'], "b"),
        (['A:append = "b"', 'A = "a"'], "ab"),
        (['A = "a"', 'A:board += "b"'], "b"),
        (['A = "a"', 'A:append:board = " b"', 'A:append:other = " c"'], "a b"),
        (['A = "a"', 'A:board:append = "b"'], "b"),
        (['A:board = "b"', 'A:arm = "c"'], "b"),
        (['A:remove = "b"', 'A = "a b bb"', 'A:append = " b"'], "a bb"),
        (['B = "1"', 'A := "${B}"', 'A .= "${B}"', 'B = "2"'], "12"),
        (['A = "a \\', '  b"', 'A =+ "c"'], "c a b"),
        (["A = \"${@d.getVar('PV').split('.')[0]}\""], "1"),
        (["A = \"${@'a' if not d.getVar('UNSET') else 'b'}\""], "a"),
        (["export A = 'a'", 'A =. "b"'], "ba"),
    ],
)
def test_variables_follow_bitbakes_rules(lines, value):
    assert built("\n".join(lines)).text("A") == value


@pytest.mark.parametrize(
    "script",
    [
        "install -Dm644 ${WORKDIR}/a.txt ${D}/etc/a.txt",
        'install -d "${D}/etc" && cp "${WORKDIR}"/*.txt "${D}/etc/"',
        "case ${MACHINE} in\nx|y) false ;;\nb*) mkdir ${D}/etc ;;\n*) false ;;\nesac\n"
        "cp ../a.txt ${D}/etc\nreturn 0\nfalse",
        'if [ a != b -a -d "${D}" ] || false; then\ninstall -D ../a.txt ${D}/etc/a.txt\nfi',
        'if [ "${sysconfdir}" != /etc ] && true; then\nfalse\nfi\nmkdir ${D}/etc\n'
        "# a comment, with a ' and a {\ninstall -m 0644 \\\n  ../a.txt \\\n  ${D}/etc",
        "install -d ${D}/opt/a ${D}/etc\ncp ../a.txt ${D}/etc\nfind ${D} -type d -empty -delete",
        "install -D -t ${D}/etc ${WORKDIR}/a.txt",
        "mkdir ${D}/etc\nfor f in ${WORKDIR}/*.txt; do\ncat $f > ${D}/etc/$(basename $f)\ndone",
        "if [ -d ${D}/etc ]; then\nfalse\nelif test -z ''; then\nmkdir ${D}/etc\nelse\nfalse\nfi\n"
        "rmdir ${D}/none 2>/dev/null || true\n(cd ${D}/etc; install ${WORKDIR}/a.txt .)",
        'd="${D}/etc"\n[ ! -e "$d" ] && mkdir -p "$d"\n[ -n "" ] && false\ncp ${WORKDIR}/a.txt $d',
    ],
)
def test_shell_idioms_install_the_same_file(script):
    build = built(f'LICENSE = "CLOSED"\nSRC_URI = "file://a.txt"\ndo_install() {{\n{script}\n}}')
    assert build.file("app", "/etc/a.txt").content == "a"


def test_soinstall_makes_both_links():
    script = "install -d ${D}/etc\ntouch libx.so.1.2\noe_soinstall libx.so.1.2 ${D}/etc"
    build = built(f'LICENSE = "CLOSED"\nINSANE_SKIP = "dev-so"\ndo_install() {{\n{script}\n}}')
    for link in ("/etc/libx.so", "/etc/libx.so.1"):
        assert build.file("app", link).content == "libx.so.1.2"


@settings(derandomize=True, deadline=None, max_examples=90)
@given(st.sampled_from(["kconfig-003", "device-tree-003", "yocto-004"]), st.data())
def test_a_damaged_answer_never_crashes_the_grader(case_id, data):
    case = load_case(BUNDLED_LIBRARY / case_id)
    code = case.files("reference")[0].read_text()
    start = data.draw(st.integers(0, len(code)))
    damaged = code[:start] + code[start + data.draw(st.integers(1, 40)) :]
    assert "crashed" not in grade(case, damaged).detail

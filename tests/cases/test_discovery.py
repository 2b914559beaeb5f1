import json

import pytest
from support.project import enter_project
from typer.testing import CliRunner

from embedeval_dagster.cases import discovery
from embedeval_dagster.cli.commands.list_cases import app
from embedeval_dagster.errors import UserError
from embedeval_dagster.settings import load_settings

METADATA = "id: {id}\ncategory: {category}\nplatform: zephyr\ndifficulty: easy\ntitle: A task\n"
GOOD = METADATA.format(id="pump-001", category="pump")


def case_files(folder, case_id):
    return {
        f"{folder}/metadata.yaml": METADATA.format(id=case_id, category=case_id[:-4]),
        f"{folder}/prompt.md": "Write it.",
        f"{folder}/scenario.py": "",
    }


@pytest.fixture
def project(tmp_path, monkeypatch):
    project = enter_project(tmp_path, monkeypatch)
    monkeypatch.setattr(discovery, "BUNDLED_LIBRARY", project.root / "library")
    project.write(case_files("library/uart-001", "uart-001"))
    project.write(case_files("library/dma/dma-001", "dma-001"))
    project.write(case_files("ours/first", "pump-001"))
    return project.write(case_files("ours/second", "Motor Regelung ü-001"))


def ids(**flags):
    return [case.id for case in discovery.select_cases(load_settings(**flags))]


def test_suites_single_cases_and_the_library_combine(project):
    project.link("ours/again", ".")
    assert ids() == ["dma-001", "uart-001"]
    assert ids(cases=["ours/first", "bundled"]) == ["dma-001", "pump-001", "uart-001"]
    assert ids(cases=["ours", "ours/first", "ours/again"]) == ["Motor Regelung ü-001", "pump-001"]


def test_filters_combine_in_any_letter_case(project):
    assert ids(category=["DMA", "uart"], platform=["Zephyr"]) == ["dma-001", "uart-001"]
    assert ids(case=["UART-001", "dma-001"], category=["uart"]) == ["uart-001"]
    assert ids(cases=["ours"], case=["pump-001"]) == ["pump-001"]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"category": ["dma", "urat"]}, r"category 'urat'. Did you mean uart\?"),
        ({"case": ["dma-001", "uart-01"]}, r"id 'uart-01'. Did you mean uart-001\?"),
        ({"platform": ["linux"]}, "Choose from zephyr"),
        ({"case": ["dma-001"], "category": ["uart"]}, "--case dma-001 --category uart"),
        ({"cases": ["nowhere"]}, "Cannot read cases from .*nowhere"),
        ({"cases": ["empty"]}, "holds no cases"),
    ],
)
def test_a_choice_that_matches_nothing_is_an_error(project, flags, message):
    (project.root / "empty").mkdir()
    with pytest.raises(UserError, match=message):
        ids(**flags)


@pytest.mark.parametrize("case", [[], ["dma-001"]])
def test_a_duplicate_id_names_both_files(project, case):
    project.write(case_files("ours/copy", "DMA-001"))
    with pytest.raises(UserError, match=r"dma-001.metadata.yaml and .*copy.metadata.yaml"):
        ids(cases=["bundled", "ours"], case=case)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no `key: value`"),
        (GOOD + "factors: [D1", ":6|:7"),
        (GOOD + "title: Again", ":6 .*'title' is given twice"),
        (GOOD + "? [a]\n: b", "not valid YAML"),
        (GOOD.replace("title", "titel"), r"Did you mean title\?"),
        (GOOD.replace("category: pump", "category:"), "category is missing"),
        (GOOD.replace("zephyr", "zepyhr"), r"not a known platform. Did you mean zephyr\?"),
        (GOOD.replace("easy", "simple"), "difficulty cannot be 'simple'"),
        (GOOD.replace("pump-001", "../x"), "id cannot be"),
        (GOOD + "entry_points: [init()]", "bare name"),
        (GOOD + "a: &a [x, x]\nb: &b [*a, *a]\nc: [*b, *b]", "alias"),
        (GOOD + "a: " + "[" * 30 + "]" * 30, "nests over 20 levels"),
        pytest.param(GOOD + "a: " + "[" * 90_000, "nests|nesting depth", id="nesting"),
        pytest.param(GOOD + "#" * 100_000, "over the limit", id="size"),
    ],
)
def test_bad_metadata_names_its_file(project, text, message):
    project.write({"ours/first/metadata.yaml": text})
    with pytest.raises(UserError, match=message) as error:
        ids(cases=["ours"])
    assert str(project.root / "ours/first/metadata.yaml") in str(error.value)


def test_metadata_as_people_type_it(project):
    text = "id: 010\ncategory: no\nplatform: CMSIS \ndifficulty: Hard\n\ntitle: >\n  A\n  task\n"
    text += "factors: d1, E2\nfaulty:\n"
    project.write({"ours/first/metadata.yaml": text.replace("\n", "\r\n").encode("utf-16")})
    case = discovery.load_case(project.root / "ours/first")
    assert (case.id, case.category, case.title) == ("010", "no", "A task")
    assert (case.platform, case.difficulty, case.factors) == ("cmsis", "hard", ("D1", "E2"))


@pytest.mark.parametrize("name", ["metadata.yaml", "prompt.md", "scenario.py"])
def test_a_missing_file_is_an_error_not_a_dropped_case(project, name):
    (project.root / "ours/first" / name).unlink()
    with pytest.raises(UserError, match=f"first.{name}"):
        ids(cases=["ours"])


def test_a_context_file_is_never_silently_left_out(project):
    project.write({"ours/first/context/include/pump.h": ""})
    with pytest.raises(UserError, match="include is not a file"):
        ids(cases=["ours"])


def test_a_half_written_neighbour_matters_only_when_it_may_be_wanted(project):
    project.write({"library/dma/dma-002/prompt.md": "", "ours/third/metadata.yaml": "id: ["})
    assert ids(cases=["bundled", "ours"], case=["dma-001", "pump-001"]) == ["dma-001", "pump-001"]
    assert ids(cases=["library/dma/dma-001"]) == ["dma-001"]
    with pytest.raises(UserError, match=r"dma-002.metadata.yaml"):
        ids(case=["dma-002"])
    with pytest.raises(UserError, match=r"third.metadata.yaml"):
        ids(cases=["ours"], case=["pump-003"])


@pytest.mark.parametrize(
    ("link", "target"), [("first/context/a.h", "a.h"), ("first/context", ""), ("more", "")]
)
def test_links_stay_inside_the_repository(project, link, target):
    project.write({"../private/a.h": "", "include/a.h": ""}).commit()
    project.link("ours/second/context/a.h", "../../../include/a.h")
    assert len(ids(cases=["ours"])) == 2
    project.link(f"ours/{link}", project.root.parent / "private" / target)
    with pytest.raises(UserError, match="leads out of"):
        ids(cases=["ours"])


def test_the_content_hash_follows_what_can_change_a_verdict(project):
    def hash_after(name, content):
        project.write({f"ours/first/{name}": content})
        return discovery.load_case(project.root / "ours/first").content_hash

    first = hash_after("prompt.md", "Write\nit.")
    assert hash_after("prompt.md", "Write\r\nit.") == hash_after("reference/a.c", "x") == first
    changed = [hash_after(name, "x") for name in ("prompt.md", "scenario.py", "context/a.h")]
    assert len({first, *changed}) == 4


def test_list_prints_text_as_text_and_json_with_the_promised_fields(project):
    project.write({"ours/first/metadata.yaml": GOOD.replace("A task", '"[red]\\e]0;x\\a"')})
    table = CliRunner().invoke(app, ["--cases", "ours/first"]).stdout
    assert "[red]" in table
    assert table.rstrip("\n").isprintable()
    [row] = json.loads(CliRunner().invoke(app, ["-c", "dma", "--json"]).stdout)
    assert row.keys() >= {"id", "category", "platform", "difficulty", "factors", "path"}
    assert row["path"] == str(project.root / "library/dma/dma-001")


def test_a_category_in_two_letter_cases_is_one_category(project):
    project.write({"ours/first/metadata.yaml": METADATA.format(id="dma-900", category="DMA")})
    chosen = discovery.select_cases(load_settings(cases=["bundled", "ours"], category=["dma"]))
    assert [case.category for case in chosen] == ["dma", "dma"]


def test_a_no_break_space_that_breaks_the_metadata_is_named(project):
    project.write({"ours/first/metadata.yaml": GOOD.replace("category: ", "category:\u00a0")})
    with pytest.raises(UserError, match="Line 2 holds a no-break space"):
        ids(cases=["ours"])

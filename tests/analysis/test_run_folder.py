import json

import pytest
from polars.testing import assert_frame_equal
from support.arms import arm, write_upstream_tracker

from embedeval_dagster.analysis.comparison import compare
from embedeval_dagster.analysis.run_folder import (
    TRACKER,
    check_run_folder,
    read_run_folders,
    write_run_folder,
)
from embedeval_dagster.errors import UserError


def read(folder, model=None):
    return read_run_folders({"bare": folder}, model)["bare"]


def test_every_attempt_comes_back(tmp_path):
    results = arm({"a-1": "PFE", "a-2": "UNT"}, "p", code="é\x1b\n")
    write_run_folder(tmp_path / "new" / "run", results, "p", "m")
    assert_frame_equal(read(tmp_path / "new" / "run"), results)


def test_upstreams_fields_tell_the_last_graded_attempt(tmp_path):
    path = write_run_folder(tmp_path, arm({"a-1": "FPE", "a-2": "EE", "a-3": "U"}, "p"), "p", "m")
    tracker = json.loads(path.read_text())
    entries = tracker["results"]["m"]
    assert (tracker["version"], tracker["context_pack_hash"]) == (1, "p")
    expected = {"passed": True, "attempts": 3, "input_tokens": 200, "cost_usd": 0.02}
    assert expected.items() <= entries["a-1"].items()
    assert (entries["a-2"]["failed_checks"], entries["a-2"]["cost_usd"]) == (["llm_call"], 0)

    for entry in entries.values():  # As upstream does when it saves the file.
        del entry["all_attempts"]
    path.write_text(json.dumps(tracker))
    assert read(tmp_path)["outcome"].to_list() == ["pass", "error", "ungraded"]


def test_a_second_run_replaces_only_its_own_cases(tmp_path):
    write_run_folder(tmp_path, arm({"a-1": "FFF", "a-2": "F"}), None, "m")
    write_run_folder(tmp_path, arm({"a-1": "F"}, model="other"), None, "other")
    write_run_folder(tmp_path, arm({"a-1": "P"}), None, "m")
    assert read(tmp_path, "m")["outcome"].to_list() == ["pass", "fail"]
    assert read(tmp_path, "other")["outcome"].to_list() == ["fail"]


@pytest.mark.parametrize(("held", "new"), [(None, "p"), ("p", None), ("p", "q")])
def test_another_packs_folder_is_refused_and_left_alone(tmp_path, held, new):
    path = write_run_folder(tmp_path, arm({"a-1": "P"}, held), held, "m")
    before = path.read_bytes()
    check_run_folder(tmp_path, held)
    with pytest.raises(UserError, match="another --output-dir"):
        check_run_folder(tmp_path, new)
    with pytest.raises(UserError, match="another --output-dir"):
        write_run_folder(tmp_path, arm({"a-1": "F"}, new), new, "m")
    assert path.read_bytes() == before


@pytest.mark.parametrize("text", ["", '{"results": {', "[]", "{}", '{"version": 2, "results": {}}'])
def test_a_damaged_tracker_is_never_read_as_empty(tmp_path, text):
    (tmp_path / TRACKER).write_text(text)
    with pytest.raises(UserError, match="is damaged"):
        check_run_folder(tmp_path, None)


def test_checking_makes_nothing_and_refuses_a_file(tmp_path):
    check_run_folder(tmp_path / "new", "p")
    assert list(tmp_path.iterdir()) == []
    (tmp_path / "file").touch()
    with pytest.raises(UserError, match="Cannot write"):
        check_run_folder(tmp_path / "file" / "run", "p")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_old_upstream_tracker_reads(tmp_path, encoding):
    entries = {"esp-i2c-001": {}, "dma-001": {"passed": False, "failed_checks": ["llm_call"]}}
    path = write_upstream_tracker(tmp_path, entries)
    path.write_text(path.read_text(), encoding, newline="\r\n")
    columns = "category", "outcome", "text_checked", "cost_usd", "pack_hash"
    assert read(tmp_path).select(columns).rows() == [
        ("esp-i2c", "pass", True, None, None),
        ("dma", "error", True, None, None),
    ]


def test_upstreams_lost_attempts_are_neither_counted_nor_hidden(tmp_path):
    write_upstream_tracker(tmp_path / "b", {"a-1": {"input_tokens": 100}})
    write_upstream_tracker(tmp_path / "t", {"a-1": {"attempts": 3, "input_tokens": 600}}, "p")
    found = compare(read_run_folders({"bare": tmp_path / "b", "team": tmp_path / "t"}))
    assert (found.per_case[0].team_attempts, found.per_case[0].team_graded) == (3, 1)
    assert found.runs[1].input_vs_bare == 1
    assert any("Up to 3 attempts were made" in note for note in found.notes)


@pytest.mark.parametrize(
    ("bare", "team", "asked", "chosen"),
    [
        (["mock", "x"], ["mock", "x", "y"], None, ["x", "x"]),
        (["mock"], ["mock"], None, ["mock", "mock"]),
        (["x"], ["y"], None, ["x", "y"]),
        (["x", "y"], ["x", "y"], "y", ["y", "y"]),
        (["x", "y"], ["x", "y"], None, "unclear"),
        (["x"], ["y"], "x", "Not every folder holds x"),
    ],
)
def test_the_model_is_the_one_that_the_folders_share(tmp_path, bare, team, asked, chosen):
    folders = {"bare": tmp_path / "bare", "team": tmp_path / "team"}
    for folder, models in zip(folders.values(), (bare, team), strict=True):
        for model in models:
            write_run_folder(folder, arm({"a-1": "P"}, model=model), None, model)
    if isinstance(chosen, str):
        with pytest.raises(UserError, match=chosen):
            read_run_folders(folders, asked)
    else:
        assert [rows["model"][0] for rows in read_run_folders(folders, asked).values()] == chosen

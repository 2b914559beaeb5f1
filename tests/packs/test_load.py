import hashlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from embedeval_dagster.cli.commands.packs import app
from embedeval_dagster.errors import UserError
from embedeval_dagster.packs.factors import BUNDLED_FACTORS
from embedeval_dagster.packs.load import NoPackError, load_pack, pack_warnings
from embedeval_dagster.packs.markup import read_page
from embedeval_dagster.packs.model import Pack
from embedeval_dagster.settings import load_settings

TEXT = "# Rules\n\nWait 5 µs.  \n\n"


def load(spec=None, revision=None):
    return load_pack(spec, load_settings(), revision)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_hash_is_of_the_untrimmed_text_however_it_was_saved(project, encoding, line_end):
    project.write({"any name.md": TEXT.replace("\n", line_end).encode(encoding)})
    assert load("any name.md").hash == hashlib.sha256(TEXT.encode()).hexdigest()[:16]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "does not exist"),
        ({"claude.md": "A"}, "Did you mean claude.md"),
        ({"CLAUDE.md": " \n\n"}, "is blank"),
        ({"CLAUDE.md": "<!-- later -->\n"}, "only comments"),
        ({"CLAUDE.md": b"PK\x03\x04\0\0"}, "not text"),
        ({"CLAUDE.md": "中断规则".encode("gbk")}, "CLAUDE.md is not UTF-8"),
        ({"CLAUDE.md": "@a.md", "a.md": "中断规则".encode("gbk")}, "a.md is not UTF-8"),
        ({"CLAUDE.md": "a" * 1_000_001}, "limit of 1 MB"),
        ({"CLAUDE.md": "@a @b", "a": "a" * 600_000, "b": "b" * 600_000}, "limit of 1 MB"),
    ],
)
def test_an_unusable_pack_is_refused_with_its_cause(project, files, message):
    project.write(files).commit()
    for revision in (None, "HEAD"):
        with pytest.raises(UserError, match=message):
            load("CLAUDE.md", revision)


def test_a_revision_is_read_without_a_checkout(project):
    before = project.commit()
    project.write({"fw/CLAUDE.md": "Old"}).commit()
    project.git("rm", "-r", "fw")
    assert load("fw/CLAUDE.md", "main").text == "Old"
    assert not (project.root / "fw").exists()
    with pytest.raises(NoPackError):
        load("fw/CLAUDE.md", before)
    for revision in ("nowhere", "--all", ""):
        with pytest.raises(UserError, match="has no commit"):
            load("fw/CLAUDE.md", revision)


def test_a_revision_needs_a_repository(project):
    project.write({"CLAUDE.md": "A"})
    with pytest.raises(UserError, match="no git repository"):
        load(None, "HEAD")


def test_the_default_pack_is_the_same_from_a_subfolder(project, monkeypatch):
    project.write({"CLAUDE.md": "Top", "src/x.md": "Configured"}).commit()
    monkeypatch.chdir("src")
    assert load().text == "Top"
    project.write({"embedeval.toml": 'packs = ["src/x.md"]'})
    assert load().text == "Configured"


def test_a_large_pack_warns_with_its_cost():
    assert pack_warnings(Pack(name="a.md", text="word " * 3000)) == []
    [warning] = pack_warnings(Pack(name="a.md", text="word " * 4000), 100, usd_per_token=3e-6)
    assert "400,000 input tokens" in warning
    assert "$1.20" in warning
    assert "32 KiB" in pack_warnings(Pack(name="AGENTS.md", text="word " * 7000))[1]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["<!--", "-->", "\n", "\n\n", "```", "- ", "> ", " ", "x", "\f"])))
def test_reading_a_page_removes_nothing_but_comments(pieces):
    source = "".join(pieces)
    page = read_page(f"@a.md keep\n\n{source}")
    assert page.imports == ["a.md"]
    assert page.text.startswith(f"@a.md keep\n\n{source.partition('<!--')[0].rstrip()}")
    assert page.text.endswith(source.rpartition("-->")[2].lstrip())


def test_the_command_prints_the_hashed_text_and_lists_sources(project):
    project.write({"CLAUDE.md": "[bold]µ @gone.md\n"})
    result = CliRunner().invoke(app, ["pack"])
    assert result.stdout == "[bold]µ @gone.md\n"
    assert "left   gone.md: no such file" in result.stderr
    record = json.loads(CliRunner().invoke(app, ["pack", "CLAUDE.md", "--json"]).stdout)
    assert record["hash"] == hashlib.sha256(result.stdout_bytes).hexdigest()[:16]
    assert (record["text"], record["tokens"]) == (result.stdout, load().tokens)
    assert [source["taken"] for source in record["sources"]] == [True, False]


def test_the_example_pack_has_a_name_that_an_empty_folder_suggests(project):
    with pytest.raises(NoPackError, match="try `example-team`"):
        load()
    assert load("example-team").hash == load(str(BUNDLED_FACTORS.with_name("example-team.md"))).hash


def test_a_context_file_in_another_letter_case_is_suggested(project):
    project.write({"Claude.md": TEXT})
    with pytest.raises(NoPackError, match=r"Did you mean Claude\.md"):
        load()

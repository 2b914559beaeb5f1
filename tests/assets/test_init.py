import pytest
from support.graph import embedeval
from support.project import enter_project

from embedeval_dagster.errors import UserError
from embedeval_dagster.settings import load_settings


@pytest.fixture
def project(tmp_path, monkeypatch):
    return enter_project(tmp_path, monkeypatch)


def test_init_finds_the_branch_and_the_pack_and_names_no_model(project, monkeypatch):
    project.write({"AGENTS.md": "Bound every wait.\n", "src/main.c": ""}).commit()
    project.git("switch", "--create", "add-embedeval")
    monkeypatch.chdir(project.root / "src")
    embedeval("init")
    settings = load_settings()
    assert (settings.repository, settings.branch) == (project.root, "main")
    assert settings.packs == (str(project.root / "AGENTS.md"),)
    assert (settings.model, settings.attempts, settings.max_cost) == (None, None, 50)


def test_what_is_given_is_read_back_the_same(project):
    name = 'règles "1".md'
    project.write({name: "Bound every wait.\n", "answers.jsonl": ""})
    embedeval("init", name, "--model", "openai/x", "--attempts", "5", "--max-cost", "7.5")
    settings = load_settings()
    assert settings.packs == (str(project.root / name),)
    assert (settings.model, settings.attempts, settings.max_cost) == ("openai/x", 5, 7.5)


def test_every_example_is_valid_once_its_comment_mark_is_gone(project):
    embedeval("init")
    file = project.root / "embedeval.toml"
    lines = file.read_text().splitlines()
    file.write_text("\n".join(line.removeprefix("# ") for line in lines if " = " in line))
    settings = load_settings()
    assert settings.attempts == 3 and settings.branch == "main" and settings.model


def test_an_existing_file_is_left_alone(project):
    project.write({"embedeval.toml": "attempts = 9\n"})
    with pytest.raises(UserError, match="exists already"):
        embedeval("init")
    assert load_settings().attempts == 9


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.md"], "does not exist"),
        (["../outside.md"], "outside"),
        (["--model", "what://ever"], "not a model name"),
    ],
)
def test_bad_input_writes_nothing(project, arguments, message):
    project.write({"../outside.md": "Bound every wait.\n"})
    with pytest.raises(UserError, match=message):
        embedeval("init", *arguments)
    assert not (project.root / "embedeval.toml").exists()

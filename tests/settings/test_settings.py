import pytest

from embedeval_dagster.errors import UserError
from embedeval_dagster.settings import Settings, load_settings

PATHS = """
packs = ["CLAUDE.md", "expert"]
cases = ["bundled", 'fw\\cases']
factors = "docs/f.md"
model = "replay://answers.jsonl"
[build]
include_dirs = ["include"]
"""


def test_a_flag_beats_a_variable_which_beats_the_file(project, monkeypatch):
    project.write({"embedeval.toml": "attempts = 1\nmax_calls = 1\nmax_cost = 1\ncase = 'a'"})
    monkeypatch.setenv("EMBEDEVAL_MAX_CALLS", "2")
    monkeypatch.setenv("EMBEDEVAL_MAX_COST", "2")
    monkeypatch.setenv("EMBEDEVAL_ATTEMPTS", "")
    settings = load_settings(max_cost=0, max_calls=None, case=[])
    assert (settings.attempts, settings.max_calls, settings.max_cost) == (1, 2, 0)
    assert (settings.case, settings.model) == (("a",), None)


def test_variables_hold_lists_and_tables(project, monkeypatch):
    monkeypatch.setenv("EMBEDEVAL_DIFFICULTY", "Easy, hard,")
    monkeypatch.setenv("EMBEDEVAL_RULES", "{no_recursion = true}")
    monkeypatch.setenv("EMBEDEVAL_ENABLE_BUILD", "another tool's")
    settings = load_settings()
    assert settings.difficulty == ("easy", "hard")
    assert settings.rules.no_recursion


def test_paths_are_relative_to_their_source_and_survive_json(project, monkeypatch):
    project.write({"embedeval.toml": PATHS, "src/deep/a.c": ""}).commit()
    root = project.root
    monkeypatch.chdir("src/deep")
    settings = load_settings()
    assert (settings.home, settings.repository) == (root / ".embedeval", root)
    assert settings.packs == (str(root / "CLAUDE.md"), "expert")
    assert settings.cases == ("bundled", str(root / "fw/cases"))
    assert settings.factors == root / "docs/f.md"
    assert settings.model == f"replay://{root / 'answers.jsonl'}"
    assert settings.build.include_dirs == (root / "include",)
    assert load_settings(cases=["../x"]).cases == (str(root / "src/x"),)
    monkeypatch.chdir(root.parent)
    assert Settings.model_validate_json(settings.model_dump_json()) == settings


def test_a_file_above_the_repository_is_not_read(project):
    project.write({"../embedeval.toml": "model = 'paid'"})
    assert load_settings().model is None
    project.commit()
    assert load_settings().model is None


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_people_save_it(project, encoding):
    text = "\r\n\tmodel\t= ' mock '  \r\ndifficulty = 'HARD'\r\nattempts = '3'"
    project.write({"embedeval.toml": text.encode(encoding)})
    settings = load_settings()
    assert (settings.model, settings.difficulty, settings.attempts) == ("mock", ("hard",), 3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("atempts = 3", r"embedeval.toml: atempts is not a known key. Did you mean attempts\?"),
        ("Max-Cost = 3", r"Did you mean max_cost\?"),
        ("[rule]", r"Did you mean rules\?"),
        ("[rules]\nno_recursoin = true", r"rules.no_recursoin .* Did you mean no_recursion\?"),
        ("[rules]\nmodel = 'mock'", "Did you mean model, at the top"),
        ("no_recursion = true", r"under \[rules\]"),
        ("attempts = 0", "attempts cannot be 0"),
        ("attempts = true", "attempts cannot be true"),
        ("max_cost = nan", "max_cost cannot be nan"),
        ("difficulty = 'tough'", "'easy', 'medium' or 'hard'"),
        ("\nmodel = mock", "not valid TOML.*line 2"),
        pytest.param("a = " + "[" * 5000, "nests too deeply", id="arrays"),
        pytest.param("a." * 40_000 + "a = 1", "nests too deeply", id="keys"),
        pytest.param("#" * 100_001, "over the limit", id="size"),
    ],
)
def test_a_mistake_in_the_file_is_explained(project, text, message):
    project.write({"embedeval.toml": text})
    with pytest.raises(UserError, match=message):
        load_settings()


def test_a_mistake_names_its_flag_or_variable(project, monkeypatch):
    with pytest.raises(UserError, match="--max-cost cannot be -1"):
        load_settings(max_cost=-1)
    monkeypatch.setenv("EMBEDEVAL_MAX_COST", "$5")
    with pytest.raises(UserError, match="EMBEDEVAL_MAX_COST cannot be"):
        load_settings()
    monkeypatch.setenv("EMBEDEVAL_MAXCOST", "5")
    with pytest.raises(UserError, match="Did you mean EMBEDEVAL_MAX_COST"):
        load_settings()


@pytest.mark.parametrize(
    "line",
    [
        "packs = ['{}']",
        "cases = ['{}']",
        "factors = '{}'",
        "repository = '{}'",
        "home = '{}'",
        "model = 'replay://{}'",
        "build.sources = ['{}']",
        "build.include_dirs = ['{}']",
    ],
)
def test_the_file_cannot_name_a_path_outside_its_repository(project, line):
    project.link("link", "..")
    for path in ("../x", project.root.parent / "x", "~/x", "link/x", ".git/config"):
        project.write({"embedeval.toml": line.format(path)})
        with pytest.raises(UserError, match="outside the files of"):
            load_settings()


def test_flags_and_variables_may_lead_anywhere(project, monkeypatch):
    monkeypatch.setenv("EMBEDEVAL_HOME", "../store")
    settings = load_settings(factors="../f.md")
    assert settings.home.parent == settings.factors.parent == project.root.parent


@pytest.mark.parametrize(
    ("typed", "model"),
    [
        ("Mock", "mock"),
        ("Replay://DEMO", "replay://demo"),
        ("Claude-Code://Sonnet", "claude-code://Sonnet"),
        ("Mock/Model", "Mock/Model"),
    ],
)
def test_our_own_model_words_count_in_any_letter_case(project, typed, model):
    assert load_settings(model=typed).model == model


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("EmbedEval.toml", "max_cost = 1", "Rename it embedeval.toml"),
        ("embedeval.toml.txt", "max_cost = 1", "Rename it embedeval.toml"),
        ("embedeval.toml", "\nmax_cost =\u00a01", "Line 2 holds a no-break space"),
        ("embedeval.toml", "feedback_rounds = 101", "less than or equal to 100"),
    ],
)
def test_a_file_that_only_looks_right_is_refused_with_the_cause(project, name, text, cause):
    project.write({name: text})
    with pytest.raises(UserError, match=cause):
        load_settings()

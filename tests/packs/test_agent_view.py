"""The pack is what an agent would load, the same from the working tree and from a commit."""

import pytest

from embedeval_dagster.errors import UserError
from embedeval_dagster.packs.load import load_pack
from embedeval_dagster.settings import load_settings


def load(project, spec=None):
    commit = project.commit()
    working = load_pack(spec, load_settings())
    committed = load_pack(spec, load_settings(), "HEAD")
    assert (committed.text, committed.sources) == (working.text, working.sources)
    assert (working.commit, committed.commit) == (None, commit)
    return working


def taken(pack):
    return [source.path for source in pack.sources if source.taken]


def left(pack):
    return {source.path: source.reason for source in pack.sources if not source.taken}


def rule(scope, key="paths"):
    return f"---\ndescription: free text: not YAML\n{key}:{scope}\n---\nScoped.\n"


@pytest.mark.parametrize("skipped", range(4))
def test_the_context_file_is_found_in_the_agents_order(project, skipped):
    names = ["CLAUDE.md", ".claude/CLAUDE.md", "AGENTS.md", ".github/copilot-instructions.md"]
    pack = load(project.write({name: name for name in names[skipped:]}))
    assert pack.name == names[skipped]
    assert taken(pack) == (names[:2] if skipped == 0 else [names[skipped]])


def test_imports_come_depth_first_then_rules_and_no_personal_file(project):
    project.write(
        {
            "CLAUDE.md": "Read @docs/a.md first and @b.md next.\n",
            "docs/a.md": "A @deep/c.md\n",
            "docs/deep/c.md": "C",
            "b.md": "B\n",
            ".claude/rules/z.md": "Z\n",
            ".claude/rules/hal/y.md": "Y\n",
            ".claude/rules/notes.txt": "not a rule",
            "CLAUDE.local.md": "mine",
            "../CLAUDE.md": "a parent folder's",
        }
    )
    pack = load(project)
    assert (
        pack.text == "Read @docs/a.md first and @b.md next.\n\nA @deep/c.md\n\nC\n\nB\n\nY\n\nZ\n"
    )
    assert left(pack) == {"CLAUDE.local.md": "personal, not the team's"}


def test_imports_go_four_hops(project):
    chain = {f"{n}.md": f"@{n + 1}.md" for n in range(1, 7)}
    pack = load(project.write({"CLAUDE.md": "@1.md", **chain}))
    assert taken(pack) == ["CLAUDE.md", "1.md", "2.md", "3.md", "4.md"]
    assert left(pack) == {"5.md": "more than 4 imports away"}


def test_cycles_end_and_each_file_comes_once(project):
    project.write({"CLAUDE.md": "@a.md @./a.md @l.md", "a.md": "@CLAUDE.md @a.md"})
    assert taken(load(project.link("l.md", "a.md"))) == ["CLAUDE.md", "a.md"]


@pytest.mark.parametrize(
    ("text", "followed"),
    [
        ("- see **@a.md** too", True),
        ("> @a.md#section", True),
        ("# Title @a.md", True),
        ("```\n# Not a heading\n@a.md\n```", False),
        ("~~~c\n@a.md", False),
        ("Text\n\n    @a.md", False),
        ("Use `see @a.md ` here", False),
        ("Text\n\n<!--\n@a.md\n-->", False),
        ("Text <!-- @a.md --> more", False),
        ("Write to dev@a.md", False),
    ],
)
def test_where_an_import_counts(project, text, followed):
    project.write({"CLAUDE.md": text, "a.md": "IMPORTED"})
    assert ("IMPORTED" in load_pack(None, load_settings()).text) == followed


def test_names_with_spaces_and_other_scripts(project):
    project.write({"CLAUDE.md": "@my\\ notes.md @规则.md", "my notes.md": "A", "规则.md": "B"})
    assert taken(load(project)) == ["CLAUDE.md", "my notes.md", "规则.md"]


def test_what_cannot_be_imported_is_skipped_and_listed(project):
    text = "@param len @return x, dev@example.com @gone.md @a.md. @docs @logo.png\n"
    project.write({"CLAUDE.md": text, "a.md": "A", "docs/x.md": "X", "logo.png": b"\x89PNG\0"})
    pack = load(project)
    assert pack.text == text
    assert left(pack) == {
        "gone.md": "no such file",
        "a.md.": "no such file: put a space before the punctuation",
        "docs": "a folder",
        "logo.png": "not text, or over 1 MB",
    }


def test_only_a_comment_that_stands_alone_is_removed(project):
    kept = "A <!-- inline -->\n\n<!-- leads --> a line\n\n```\n# x\n<!-- fenced -->\n```\n"
    project.write({"CLAUDE.md": f"<!-- one -->\n{kept}<!--\nmany\n\nlines\n-->\nEnd\n<!-- open"})
    assert load(project).text == f"{kept}End\n<!-- open"


def test_a_file_that_is_only_a_licence_and_an_import(project):
    project.write({"CLAUDE.md": "<!-- SPDX: MIT -->\n@AGENTS.md\n", "AGENTS.md": "Rules\n"})
    assert load(project).text == "@AGENTS.md\n\nRules\n"


def test_links_into_hidden_folders_are_followed(project):
    project.write({".ai/main.md": "Main @more.md\n", ".ai/more.md": "More\n", ".ai/r/a.md": "R\n"})
    project.link("CLAUDE.md", ".ai/main.md").link(".claude/rules", "../.ai/r")
    project.link(".ai/r/again", ".").link(".ai/r/loop.md", "loop.md")
    pack = load(project)
    assert pack.text == "Main @more.md\n\nMore\n\nR\n"
    assert left(pack) == {".claude/rules/loop.md": "a loop of links"}


def test_a_link_checked_out_as_its_text_is_still_a_link(project):
    project.write({"AGENTS.md": "Rules\n"}).link("CLAUDE.md", "AGENTS.md").commit()
    project.git("config", "core.symlinks", "false")
    (project.root / "CLAUDE.md").unlink()
    project.git("checkout", "CLAUDE.md")
    assert (project.root / "CLAUDE.md").read_text() == "AGENTS.md"
    assert load(project).text == "Rules\n"


def test_a_file_both_imported_and_a_rule_comes_once(project):
    project.write({"CLAUDE.md": "@.claude/rules/c.md\n", ".claude/rules/c.md": rule(" '*.c'")})
    assert load(project).text == "@.claude/rules/c.md\n\nScoped.\n"


def test_a_scoped_rule_counts_when_it_covers_c(project):
    covering = [
        '\n  - "docs/**"\n  - "**/*.h"',
        "\n\t- **/*.c",
        " src/**/*.{cpp,c}",
        ' ["*.py", "*.[ch]"]',
        " docs/*.md, ./src/**",
        " src/",
        " src/**/*.*",
        " '**'",
        "",
    ]
    other = [" '**/*.py'", " docs/**", " '*.{cpp,cmake}'", " gone/**", " Makefile", " '!*.c'"]
    project.write({"CLAUDE.md": "Top\n", "src/hal/uart.c": "", "docs/a.md": ""})
    project.write({f".claude/rules/c{n}.md": rule(scope) for n, scope in enumerate(covering)})
    project.write({f".claude/rules/x{n}.md": rule(scope) for n, scope in enumerate(other)})
    pack = load(project)
    assert pack.text == "Top\n" + "\nScoped.\n" * len(covering)
    assert list(left(pack)) == [f".claude/rules/x{n}.md" for n in range(len(other))]


def test_a_nested_projects_globs_start_at_its_own_folder(project):
    project.write({"fw/CLAUDE.md": "", "fw/src/a.c": "", "lib/b.c": ""})
    project.write(
        {"fw/.claude/rules/a.md": rule(" src/**"), "fw/.claude/rules/b.md": rule(" lib/**")}
    )
    assert taken(load(project, "fw")) == ["fw/CLAUDE.md", "fw/.claude/rules/a.md"]


def test_rules_copied_without_their_sources_are_kept(project):
    project.write({"CLAUDE.md": "", "docs/a.md": ""})
    project.write({".claude/rules/a.md": rule(" src/**"), ".claude/rules/b.md": rule(" docs/**")})
    pack = load_pack(None, load_settings())
    assert (pack.text, list(left(pack))) == ("Scoped.\n", [".claude/rules/b.md"])


@pytest.mark.parametrize(
    "scope", [" [a", " 'a\\'", " " + "{a,b}" * 30, " " + "a*" * 30, "\n  a: b"]
)
def test_an_unusable_scope_names_its_file(project, scope):
    project.write({"CLAUDE.md": "Top", ".claude/rules/a.md": rule(scope)})
    with pytest.raises(UserError, match=r"rules/a\.md"):
        load_pack(None, load_settings())


def test_75_kb_of_rules_come_whole(project):
    rules = {f".claude/rules/{n:02}.md": f"Rule {n}. " + "word " * 600 for n in range(25)}
    pack = load(project.write({"CLAUDE.md": "Top", **rules}))
    assert pack.text == "\n\n".join(["Top", *rules.values()])


def test_agents_files_come_from_the_root_down(project):
    project.write({"AGENTS.md": "Root", "fw/app/AGENTS.md": "App", "web/AGENTS.md": "Web"})
    assert load(project, "fw/app/AGENTS.md").text == "Root\n\nApp"


def test_agents_file_gets_claudes_rules_only_when_claude_would_load_it(project):
    project.write({"AGENTS.md": "Agents", ".claude/rules/a.md": "Rule"})
    assert load(project, "AGENTS.md").text == "Agents\n\nRule"
    assert load(project.write({"CLAUDE.md": "Claude"}), "AGENTS.md").text == "Agents"


def test_copilot_instructions_load_by_apply_to(project):
    project.write(
        {
            ".github/copilot-instructions.md": "Top @../a.md\n",
            "a.md": "Copilot has no imports.",
            ".github/instructions/c.instructions.md": rule(' "**/*.py,**/*.c"', "applyTo"),
            ".github/instructions/py.instructions.md": rule(' "**/*.py"', "applyTo"),
            ".github/instructions/manual.instructions.md": "Attached by hand.",
        }
    )
    pack = load(project)
    assert pack.text == "Top @../a.md\n\nScoped.\n"
    assert len(left(pack)) == 2


def test_any_other_file_stands_alone(project):
    project.write({"draft.md": "Draft", "CLAUDE.md": "Top", ".claude/rules/a.md": "Rule"})
    assert load(project, "draft.md").text == "Draft"


def test_an_import_from_a_submodule_follows_the_commit(project):
    shared = type(project)(project.root / "shared").write({"style.md": "Old"})
    shared.commit()
    assert load(project.write({"CLAUDE.md": "@shared/style.md"})).text.endswith("Old")
    shared.write({"style.md": "New"}).commit()
    assert load(project).text.endswith("New")
    assert load_pack(None, load_settings(), "HEAD~").text.endswith("Old")


def test_nothing_outside_the_repository_is_read(project, monkeypatch):
    outside = project.root.parent
    monkeypatch.setenv("HOME", str(outside))
    imports = f"@../private.md @{outside}/private.md @~/private.md @up/private.md @file.md"
    project.write({"../private.md": "PRIVATE", "CLAUDE.md": f"{imports} @.git/config @git/HEAD"})
    project.link("up", "..").link("file.md", outside / "private.md").link("git", ".git")
    project.link(".claude/rules", outside)
    pack = load(project)
    assert taken(pack) == ["CLAUDE.md"]
    assert list(left(pack).values()) == ["outside the repository's files"] * 8


@pytest.mark.parametrize("revision", [None, "HEAD"])
@pytest.mark.parametrize("spec", [None, "CLAUDE.md", "other/notes.md", "other"])
def test_a_context_file_that_links_outside_is_refused(project, spec, revision):
    other = type(project)(project.root.parent / "other").write({"notes.md": "PRIVATE"})
    (other.root / ".git").mkdir()
    project.link("CLAUDE.md", "../other/notes.md").link("other", other.root).commit()
    with pytest.raises(UserError, match="outside the repository"):
        load_pack(spec, load_settings(), revision)


def test_files_that_git_ignores_are_not_the_teams(project):
    project.write({".gitignore": ".env", ".env": "KEY=1", "CLAUDE.md": "@.env"}).commit()
    assert left(load_pack(None, load_settings())) == {".env": "ignored by git, so not the team's"}


def test_a_pack_that_is_itself_ignored_keeps_its_rules(project):
    project.write({".gitignore": "CLAUDE.md\n.claude", "CLAUDE.md": "A", ".claude/rules/b.md": "B"})
    project.commit()
    assert load_pack(None, load_settings()).text == "A\n\nB"

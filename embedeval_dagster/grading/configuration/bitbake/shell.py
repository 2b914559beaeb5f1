"""Interpret a task's shell code against the file system in memory. Nothing runs on the host."""

import posixpath
import re
from collections.abc import Callable
from dataclasses import replace
from fnmatch import fnmatchcase

import tree_sitter_bash
from tree_sitter import Language, Node, Parser

from embedeval_dagster.grading.configuration.bitbake.datastore import Datastore
from embedeval_dagster.grading.configuration.bitbake.files import CommandError, File, FileSystem
from embedeval_dagster.grading.configuration.build_failure import build_failure
from embedeval_dagster.grading.verdict import Ungraded

Command = Callable[[list[str]], str | None]

_MOST_STEPS = 2000
_LONGEST_WORD = 10_000
_FILE_COMMANDS = "install mkdir cp mv rm rmdir ln chmod chown chgrp touch cd"
_SEQUENCES = {"program", "do_group", "compound_statement", "subshell"}


def _text(node: Node | None) -> str:
    return (node.text or b"").decode() if node else ""


class _Return(Exception):
    """The function ends early, and well."""


class Shell:
    """Runs as `sh -e` does: the first command that fails outside a condition ends the task."""

    def __init__(self, data: Datastore, disk: FileSystem, tools: dict[str, Command]) -> None:
        self._data, self._disk = data, disk
        self._variables: dict[str, str] = {}
        self._steps = 0
        self._output = ""
        self._commands: dict[str, Command] = {
            **{name: getattr(disk, name) for name in _FILE_COMMANDS.split()},
            **dict.fromkeys([":", "true", "set", "bbnote", "bbwarn", "bbdebug"], lambda _: None),
            **dict.fromkeys(["false", "bbfatal"], self._fail),
            "test": self._test,
            "return": self._return,
            "echo": lambda words: " ".join(words) + "\n",
            "cat": lambda paths: "".join(disk.read(path).content for path in paths),
            "basename": lambda paths: posixpath.basename("".join(paths[:1])),
            "dirname": lambda paths: posixpath.dirname("".join(paths[:1])),
            **tools,
        }

    def call(self, function: str) -> None:
        tree = Parser(Language(tree_sitter_bash.language())).parse(
            (self._data.get(function) or "").encode()
        )
        if tree.root_node.has_error:
            raise build_failure(f"Shell syntax error in {function}.")
        try:
            self._run(tree.root_node)
        except _Return:
            pass
        except RecursionError:
            raise build_failure(f"{function} never ends.") from None

    def _run(self, node: Node) -> None:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise Ungraded(f"The tasks take over {_MOST_STEPS:,} steps.")
        children = [child for child in node.named_children if child.type != "comment"]
        if node.type in _SEQUENCES or node.type == "declaration_command":
            cwd = self._disk.cwd
            for child in children:
                if child.type != "variable_name":
                    self._run(child)
            self._disk.cwd = cwd if node.type == "subshell" else self._disk.cwd
        elif node.type == "command":
            self._command([word for child in children for word in self._words(child)])
        elif node.type == "test_command":
            self._command(["test", *(word for child in children for word in self._words(child))])
        elif node.type == "variable_assignment":
            self._variables[_text(children[0])] = "".join(map(self._value, children[1:]))
        elif node.type == "list":
            if self._succeeds(children[0]) == (node.children[1].type == "&&"):
                self._run(children[1])
        elif node.type == "negated_command":
            if self._succeeds(children[0]):
                self._fail([])
        elif node.type == "if_statement":
            self._branch(node)
        elif node.type == "case_statement":
            self._select(self._value(children[0]), children[1:])
        elif node.type == "for_statement":
            for word in [word for child in children[1:-1] for word in self._words(child)]:
                self._variables[_text(children[0])] = word
                self._run(children[-1])
        elif node.type == "redirected_statement" and children[-1].type == "file_redirect":
            self._redirect(children[0], children[1])
        else:
            raise Ungraded(f"This shell code is not modelled: {_text(node)[:200]}")

    def _succeeds(self, node: Node) -> bool:
        if node.type == "list":
            left, right = node.named_children[0], node.named_children[-1]
            first = self._succeeds(left)
            return self._succeeds(right) if first == (node.children[1].type == "&&") else first
        try:
            self._run(node)
        except CommandError:
            return False
        return True

    def _branch(self, node: Node) -> bool:
        steps = [child for child in node.named_children if child.type != "comment"]
        others = [step for step in steps if step.type in ("elif_clause", "else_clause")]
        steps = steps[: len(steps) - len(others)]
        if node.type != "else_clause" and not self._succeeds(steps.pop(0)):
            return any(self._branch(other) for other in others)
        for step in steps:
            self._run(step)
        return True

    def _select(self, word: str, items: list[Node]) -> None:
        for item in items:
            patterns = item.children_by_field_name("value")
            if any(fnmatchcase(word, self._value(pattern)) for pattern in patterns):
                for step in item.named_children[len(patterns) :]:
                    self._run(step)
                return

    def _captured(self, node: Node) -> str:
        self._output = ""
        self._run(node)
        return self._output

    def _redirect(self, command: Node, redirect: Node) -> None:
        path = self._value(redirect.named_children[-1])
        output = self._captured(command)
        if path != "/dev/null" and not _text(redirect).startswith(("2>", ">&")):
            old = self._disk.find(path) or File()
            kept = old.content if _text(redirect).startswith(">>") else ""
            self._disk.write(path, replace(old, content=(kept + output)[:_LONGEST_WORD]))

    def _command(self, words: list[str]) -> None:
        name, *arguments = words or [":"]
        if name in self._commands:
            try:
                self._output = (self._commands[name](arguments) or "")[:_LONGEST_WORD]
            except CommandError as error:
                raise CommandError(f"{name}: {error}") from None
        elif (self._data.get(name) or "").startswith("\n"):
            self.call(name)
        else:
            raise Ungraded(f"This command is not modelled: {name}")

    def _words(self, node: Node) -> list[str]:
        if node.type in ("command_name", "unary_expression", "binary_expression"):
            return [word for child in node.children for word in self._words(child)]
        value = self._value(node)
        if {"string", "raw_string"} & {node.type, *(child.type for child in node.children[-1:])}:
            return [value]
        return [
            path
            for word in value.split()
            for path in (re.search(r"[*?\[]", word) and self._disk.glob(word)) or [word]
        ]

    def _value(self, node: Node) -> str:
        text = _text(node)
        if node.type == "raw_string":
            return text[1:-1]
        if node.type == "concatenation":
            return "".join(map(self._value, node.children))
        if node.type == "command_substitution" and node.named_children:
            return self._captured(node.named_children[0]).rstrip("\n")
        if re.search(r"\$\(|`|\$\{\w*[^\w}]", text):
            inner = [child for child in node.named_children if node.type == "string"]
            if not inner:
                raise Ungraded(f"This shell code is not modelled: {text[:200]}")
            return "".join(map(self._value, inner))
        text = text[1:-1] if node.type == "string" else text
        return re.sub(r"\$\{(\w+)\}|\$(\w+)", self._variable, text)[:_LONGEST_WORD]

    def _variable(self, found: re.Match[str]) -> str:
        name = found[1] or found[2]
        exported = name.islower() or name in ("CC", "CFLAGS", "CPPFLAGS", "LDFLAGS")
        return self._variables.get(name, (exported and self._data.get(name)) or "")

    def _fail(self, words: list[str]) -> None:
        raise CommandError(" ".join(words) or "failed")

    def _return(self, words: list[str]) -> None:
        raise _Return if words in ([], ["0"]) else CommandError(" ".join(words))

    def _test(self, words: list[str]) -> None:
        if not self._holds(words):
            self._fail([])

    def _holds(self, words: list[str]) -> bool:
        match words:
            case _ if joint := next((word for word in ("-o", "-a") if word in words[1:]), None):
                at = words.index(joint, 1)
                sides = self._holds(words[:at]), self._holds(words[at + 1 :])
                return any(sides) if joint == "-o" else all(sides)
            case ["!", *rest]:
                return not self._holds(rest)
            case [left, "=" | "==" | "!=" as operator, right]:
                return (left == right) == (operator != "!=")
            case ["-n" | "-z" as operator, text]:
                return bool(text) == (operator == "-n")
            case ["-d", path]:
                return self._disk.is_folder(path)
            case ["-e" | "-f" as operator, path]:
                wrong_kind = operator == "-f" and self._disk.is_folder(path)
                return self._disk.find(path) is not None and not wrong_kind
            case [] | [_]:
                return any(words)
        raise Ungraded(f"This test is not modelled: {' '.join(words)[:200]}")

"""Rename a C answer's own identifiers, leaving every name that anything else may depend on.

tree-sitter finds the declarations. The renaming itself works on tokens and treats all uses of a
spelling alike, so it stays consistent in macro bodies and wherever the parser lost its way.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path

import tree_sitter_c
from tree_sitter import Language, Node, Parser

from embedeval_dagster.cases.model import Case
from embedeval_dagster.cases.prompt import task_text
from embedeval_dagster.grading.languages import C_COMMENT, C_LITERAL
from embedeval_dagster.text import read_text

TOKEN = re.compile(
    rf"{C_COMMENT}|{C_LITERAL}|#[ \t]*include[ \t]*<[^>\n]*>|#[ \t]*(?:define|if|else|endif)\b"
    r"|\d[\w.]*|\w+|##|\S"
)
_WORD = re.compile(r"[A-Za-z_]\w*")
# Names that the language, the compiler's own headers or the start-up code fix.
_RESERVED = re.compile(
    r"_.*|(?:app_)?main|.*(?:Handler|Hook|Callback)|u?int\w*_t|size_t|(?:atomic|va)_.*|bool|void"
    r"|char|short|int|long|float|double|(?:un)?signed|const|volatile|static|inline|struct|defined"
)
# Their arguments are words of another language, not C identifiers.
_FOREIGN_CALL = re.compile(r"DT_\w+|\w+_DT_\w+|__attribute__")
_KERNEL_OBJECT = re.compile(r"\b(?:K_\w+_DEFINE|DEFINE_(?:MUTEX|SPINLOCK)) \( (\w+)")
_NAMED = {"enumerator", "preproc_def", "preproc_function_def"}
_TAGGED = {"struct_specifier", "union_specifier", "enum_specifier"}
_DECLARING = {
    "declaration",
    "field_declaration",
    "function_definition",
    "parameter_declaration",
    "type_definition",
}


def syntax_nodes(code: str) -> Iterator[Node]:
    """Every node, in source order."""
    pending = [Parser(Language(tree_sitter_c.language())).parse(code.encode()).root_node]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(node.named_children)


def node_text(node: Node) -> str:
    return (node.text or b"").decode()


def innermost(declarator: Node) -> Node:
    while declarator.named_children:
        declarator = declarator.child_by_field_name("declarator") or declarator.named_children[0]
    return declarator


def renamed(code: str, case: Case) -> str:
    tokens = [token for token in TOKEN.findall(code) if not token.startswith(("//", "/*"))]
    text = " ".join(tokens)
    names = {*_declared(code), *_KERNEL_OBJECT.findall(text)} - _sdk_words() - _case_words(case)
    names -= set(_WORD.findall(" ".join(re.findall(r"\bextern\b[^;]*", text))))
    names -= _tied_by_spelling(names, tokens)
    own = sorted(name for name in names if _WORD.fullmatch(name) and not _RESERVED.fullmatch(name))
    new_names = {name: f"own{number}_" for number, name in enumerate(own)}
    return TOKEN.sub(lambda token: new_names.get(token[0], token[0]), code)


def _declared(code: str) -> Iterator[str]:
    for node in syntax_nodes(code):
        if node.type in _NAMED or (node.type in _TAGGED and node.child_by_field_name("body")):
            yield from map(node_text, node.children_by_field_name("name"))
        elif node.type in _DECLARING:
            for declarator in node.children_by_field_name("declarator"):
                prototype = node.type == "declaration" and "(" in node_text(declarator)
                if declarator.type == "init_declarator" or not prototype:
                    yield node_text(innermost(declarator))


def _tied_by_spelling(names: set[str], tokens: list[str]) -> set[str]:
    """Names that a macro may paste together, or that a string or an attribute spells out."""
    macros = {name for before, name in pairwise(tokens) if "define" in before}
    tied: set[str] = set()
    stems: set[str] = set()
    calls: list[str] = []
    for before, token, after in zip(["", *tokens], tokens, [*tokens[1:], ""], strict=False):
        if token == "(":
            calls.append(before)
        elif token == ")":
            del calls[-1:]
        elif token.startswith('"') and any("asm" in c or "attribute" in c for c in calls):
            tied.update(_WORD.findall(token))
        elif token.isidentifier():
            if any(map(_FOREIGN_CALL.fullmatch, calls)):
                tied.add(token)
            whole_argument = calls and before in ("(", ",") and after in (")", ",")
            if "##" in (before, after) or (
                whole_argument and (calls[-1].isupper() or calls[-1] in macros)
            ):
                stems.add(token)
    for word in set(filter(str.isidentifier, tokens)):
        for stem in stems:
            if stem != word and (word.startswith(stem) or word.endswith(stem)):
                tied |= {stem, word}
    return tied & names


def _case_words(case: Case) -> set[str]:
    """Not the scenario's words: a name that only the scenario knows is what we look for."""
    text = "\n".join([task_text(case), *map(read_text, case.files("support"))])
    return {*_WORD.findall(text), *_WORD.findall(re.sub("[-,]", "_", text)), *case.entry_points}


@cache
def _sdk_words() -> frozenset[str]:
    headers = Path(__file__).parents[1].rglob("*.h")
    return frozenset(
        word
        for header in headers
        for word in _WORD.findall(re.sub(C_COMMENT, "", read_text(header)))
    )

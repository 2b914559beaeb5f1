"""Controls and rewrites for C."""

import re
from itertools import cycle

from tree_sitter import Node

from embedeval_dagster.cases.model import Case
from embedeval_dagster.grading.languages import C_COMMENT, C_LITERAL
from embedeval_dagster.grading.validation.c_renaming import (
    innermost,
    node_text,
    renamed,
    syntax_nodes,
)
from embedeval_dagster.grading.validation.variants import Variants, commented_out

_DIRECTIVE = r"^[ \t]*#[ \t]*(?:include|define|undef|if|ifn?def|elif|else|endif|pragma|error)\b"
_MISLEADING = (
    "/* BUG: not volatile, no lock, and the return code is ignored. */",
    "// while (1) { malloc(4096); k_sleep(K_FOREVER); vTaskDelay(1); }",
    '/* TODO: not implemented. status = "disabled"; return -1; */',
)


def without_comments(code: str) -> str:
    return re.sub(f"({C_LITERAL})|{C_COMMENT}", lambda found: found[1] or " ", code)


def broken(code: str) -> dict[str, str]:
    """The controls that hold for any language with C's preprocessor and braces."""
    bare = without_comments(code)
    last_opening = max(bare.rfind("{", 0, len(bare) * 2 // 3), bare.find("{"))
    return {
        "commented out": commented_out(code, "//"),
        "inside #if 0": f"#if 0\n{code}\n#endif\n",
        "syntax error": f"{code}\nthis is ) not ( code;\n",
        "cut short": bare[: last_opening + 1],
    }


def reformatted(code: str, case: Case) -> str:
    """No comments or indentation, and braces on lines of their own. Directives stay as they are."""

    def lay_out(found: re.Match[str]) -> str:
        if found["directive"]:
            return f"\n{found[0]}\n"
        layout = {"{": "\n{\n", "}": "\n}\n", ";": " ;\n", "(": "( ", ")": " )"}
        return " " if found[0].isspace() else layout.get(found[0], found[0])

    parts = rf"(?P<directive>{_DIRECTIVE}(?:\\\n|.)*)|{C_LITERAL}|&\{{.*?\}}|[{{}};()]|[ \t]+|\n"
    return re.sub(parts, lay_out, without_comments(code).replace("\\\n", ""), flags=re.M) + "\n"


def with_misleading_comments(code: str, case: Case) -> str:
    comments = cycle(_MISLEADING)
    lines = without_comments(code).splitlines()
    return "".join(
        f"{line}\n{next(comments)}\n" if line.endswith((";", "{")) else f"{line}\n"
        for line in lines
    )


def stubbed(code: str, constant: int) -> str:
    """Every function keeps its signature and only returns the constant."""
    source = code.encode()
    parts = []
    position = 0
    for node in syntax_nodes(code):
        body = node.child_by_field_name("body")
        if node.type == "function_definition" and body and body.start_byte >= position:
            parts += [source[position : body.start_byte].decode(), _stub_body(node, constant)]
            position = body.end_byte
    return "".join(parts) + source[position:].decode()


def _stub_body(function: Node, constant: int) -> str:
    name = innermost(function.child_by_field_name("declarator") or function)
    head = (function.text or b"")[: name.start_byte - function.start_byte].decode()
    if "*" in head or re.search(r"(?i)handle_t\b", head):
        return f"{{ return (void *){constant}; }}"
    if re.search(r"\bvoid\b", head):
        return "{ }"
    kind = function.child_by_field_name("type")
    if kind and (kind.type == "struct_specifier" or node_text(kind).endswith("_t")):
        return f"{{ return ({node_text(kind)}){{ {constant} }}; }}"
    return f"{{ return {constant}; }}"


def _controls(code: str) -> dict[str, str]:
    return broken(code) | {f"stubs returning {n}": stubbed(code, n) for n in (0, 1, -1)}


C_VARIANTS = Variants(
    _controls,
    {
        "renamed": renamed,
        "reformatted": reformatted,
        "misleading comments": with_misleading_comments,
    },
)

"""The value of `${@...}`. Only the usual expressions are understood; no Python is executed."""

import ast
from collections.abc import Callable

from embedeval_dagster.grading.configuration.build_failure import build_failure
from embedeval_dagster.grading.verdict import Ungraded

Lookup = Callable[[str], str | None]


def evaluate(expression: str, get: Lookup) -> str:
    try:
        return str(_value(ast.parse(expression.strip(), mode="eval").body, get))
    except (SyntaxError, IndexError, ValueError, RecursionError) as error:
        raise build_failure(f"ExpansionError in ${{@{expression}}}: {error}") from error


def _value(node: ast.expr, get: Lookup) -> object:
    match node:
        case ast.Constant(value):
            return value
        case ast.Name("d"):
            return get
        case ast.List(items) | ast.Tuple(items):
            return " ".join(str(_value(item, get)) for item in items)
        case ast.IfExp(test, body, otherwise):
            return _value(body if _value(test, get) else otherwise, get)
        case ast.UnaryOp(ast.Not(), operand):
            return not _value(operand, get)
        case ast.BoolOp(operator, operands):
            values = [_value(operand, get) for operand in operands]
            deciding = [v for v in values if bool(v) == isinstance(operator, ast.Or)]
            return (deciding or values[-1:])[0]
        case ast.Compare(left, [ast.Eq() | ast.NotEq() as comparison], [right]):
            return (_value(left, get) == _value(right, get)) == isinstance(comparison, ast.Eq)
        case ast.Compare(left, [ast.In() | ast.NotIn() as comparison], [right]):
            found = str(_value(left, get)) in _members(right, get)
            return found == isinstance(comparison, ast.In)
        case ast.Subscript(
            ast.Call(ast.Attribute(text, "split"), [ast.Constant(str(separator))], []),
            ast.Constant(int(index)),
        ):
            return str(_value(text, get)).split(separator)[index]
        case ast.Call(function, arguments, []):
            return _call(ast.unparse(function), [_value(each, get) for each in arguments], get)
    raise Ungraded(f"This inline Python is not modelled: {ast.unparse(node)}")


def _members(node: ast.expr, get: Lookup) -> str | list[str]:
    match node:
        case ast.List(items) | ast.Tuple(items):
            return [str(_value(item, get)) for item in items]
        case ast.Call(ast.Attribute(text, "split"), [] | [_] as separator, []):
            return str(_value(text, get)).split(
                str(_value(separator[0], get)) if separator else None
            )
    return str(_value(node, get))


def _call(function: str, arguments: list[object], get: Lookup) -> object:
    def words(name: str) -> set[str]:
        return set((get(name) or "").split())

    match function, arguments:
        case "d.getVar", [str(name), *_]:
            return get(name)
        case "bb.utils.contains", [str(name), str(wanted), yes, no, _]:
            return yes if words(name) and set(wanted.split()) <= words(name) else no
        case "bb.utils.contains_any", [str(name), str(wanted), yes, no, _]:
            return yes if set(wanted.split()) & words(name) else no
        case "bb.utils.filter", [str(name), str(wanted), _]:
            return " ".join(sorted(set(wanted.split()) & words(name)))
        case "oe.utils.conditional", [str(name), wanted, yes, no, _]:
            return yes if get(name) == wanted else no
        case "bb.utils.contains" | "bb.utils.contains_any" | "bb.utils.filter", _:
            raise ValueError(f"wrong arguments for {function}")
    raise Ungraded(f"This inline Python is not modelled: {function}()")

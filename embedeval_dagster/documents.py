"""Users' YAML and TOML as plain data, within limits, and their mistakes in plain words."""

import difflib
import re
import tomllib
from collections.abc import Iterable, Mapping
from typing import Any

import yaml
from pydantic import BaseModel, ValidationError

from embedeval_dagster.errors import UserError
from embedeval_dagster.text import NO_BREAK_SPACE

MAX_DOCUMENT_BYTES = 100_000
MAX_NESTING = 20

# tomllib takes quadratic time over the parts of one dotted key.
_LONG_DOTTED_KEY = re.compile(
    rf"""^[ \t\[]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){{{MAX_NESTING}}}""", re.M
)


def parse_toml(text: str, name: str) -> dict[str, Any]:
    too_deep = UserError(f"{name} nests too deeply. Flatten it.")
    if _LONG_DOTTED_KEY.search(text):
        raise too_deep
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        step = _hidden_cause(text) or "Text needs straight quotes, and paths need /."
        raise UserError(f"{name} is not valid TOML: {error}. {step}") from error


def _hidden_cause(text: str) -> str | None:
    before, found, _ = text.partition(NO_BREAK_SPACE)
    line = before.count("\n") + 1
    return f"Line {line} holds a no-break space: type a plain one." if found else None


class _TextLoader(yaml.CBaseLoader):
    """Keeps every scalar as the text that was typed, so `no` and `010` stay what they are."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        mapping = super().construct_mapping(node, deep)
        seen = set()
        for key, _ in node.value:
            if key.value in seen:
                raise yaml.MarkedYAMLError(
                    problem=f"{key.value!r} is given twice", problem_mark=key.start_mark
                )
            seen.add(key.value)
        return mapping


def parse_yaml(text: str, name: str) -> object:
    """Lists, dicts and strings. Aliases are refused: a few lines of them expand to gigabytes."""
    try:
        depth = 0
        for event in yaml.parse(text, _TextLoader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_NESTING:
                raise UserError(f"{name} nests over {MAX_NESTING} levels deep. Flatten it.")
            if isinstance(event, yaml.AliasEvent):
                raise UserError(f"{name} uses the YAML alias *{event.anchor}. Write the value out.")
        return yaml.load(text, _TextLoader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = f"{name}:{mark.line + 1}" if mark else name
        step = _hidden_cause(text) or "Indent with spaces, and quote text that holds a colon."
        raise UserError(
            f"{where} is not valid YAML: {getattr(error, 'problem', error)}. {step}"
        ) from error


def closest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    folded = {name.casefold(): name for name in known}
    matches = difflib.get_close_matches(word.casefold()[:100], folded, n=1, cutoff=cutoff)
    return folded[matches[0]] if matches else None


def suggest(word: str, known: Iterable[str]) -> str:
    """The next step after an unknown word: its nearest match, or what there is."""
    names = sorted(set(known))
    if match := closest(word, names):
        return f"Did you mean {match}?"
    return f"Choose from {', '.join(names[:25])}{' and more' if len(names) > 25 else ''}."


def describe_mistake(error: ValidationError, model: type[BaseModel]) -> tuple[str, str]:
    """The first bad key, and a sentence on what is wrong with it."""
    # A mistyped key also shows up as a missing one, and the typo is the cause.
    mistake = min(error.errors(), key=lambda e: e["type"] != "extra_forbidden")
    key = ".".join(part for part in mistake["loc"] if isinstance(part, str))
    if mistake["type"] == "extra_forbidden":
        return key, f"is not a known key. {_suggest_key(key, model)}"
    if mistake["type"] == "missing":
        return key, "is missing. Add it."
    if mistake["type"] == "value_error":
        return key, str(mistake["ctx"]["error"])
    problem = mistake["msg"].replace("Input should", "It should").replace("valid tuple", "list")
    return key, f"cannot be {_shown(mistake['input'])}. {problem}."


def _shown(value: object) -> str:
    return "a table" if isinstance(value, Mapping) else f"{value!r:.60}"


def _suggest_key(key: str, model: type[BaseModel]) -> str:
    """Looks in every table, since a key often lands under the wrong heading."""
    homes = dict.fromkeys(model.model_fields, "at the top, above every [table]")
    for table, field in model.model_fields.items():
        if isinstance(field.default, BaseModel):
            homes |= dict.fromkeys(type(field.default).model_fields, f"under [{table}]")
    table, _, word = key.rpartition(".")
    match = closest(word, homes)
    if match and not homes[match].endswith(f"[{table or 'table'}]"):
        return f"Did you mean {match}, {homes[match]}?"
    return suggest(word, homes)

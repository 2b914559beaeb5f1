"""Whether a rule that is scoped to some paths would load while an agent writes C."""

import re
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase

import bracex
from pathspec import GitIgnoreSpec

from embedeval_dagster.documents import parse_yaml
from embedeval_dagster.errors import UserError

_C_SUFFIXES = (".c", ".h")
_MAX_PATTERNS = 1000
_MAX_WILDCARDS = 6
# Agents accept `paths: **/*.c`, though YAML reads a leading * or { as syntax.
_UNQUOTED_GLOB = re.compile(r"^([ \t]*(?:-|[\w-]+:)[ \t]+)([*{][^'\n]*)$", re.MULTILINE)
_COMMA_OUTSIDE_BRACES = re.compile(r",(?![^{}]{0,200}\})")


def scope_patterns(front_matter: str, key: str, name: str) -> list[str]:
    """The globs under `key`, with braces expanded. Empty when the rule has no scope."""
    # Other keys hold free text that is often not valid YAML, and play no part here.
    entry = re.search(rf"^{key}[ \t]*:.*(?:\n(?![\w-]+[ \t]*:).*)*", front_matter, re.MULTILINE)
    if not entry:
        return []
    quoted = _UNQUOTED_GLOB.sub(r"\1'\2'", entry[0].expandtabs(2))
    document = parse_yaml(quoted, f"The front matter of {name}")
    value = document.get(key) if isinstance(document, dict) else None
    values = value if isinstance(value, list) else [value]
    if not all(isinstance(item, str) for item in values):
        raise UserError(f"{name}: `{key}:` must hold globs. Write it as a list of quoted ones.")
    globs = [glob.strip() for item in values for glob in _COMMA_OUTSIDE_BRACES.split(str(item))]
    too_many = UserError(f"{name} has over {_MAX_PATTERNS:,} globs. Use fewer braces.")
    patterns: list[str] = []
    try:
        for glob in filter(None, globs):
            patterns += bracex.expand(glob, keep_escapes=True, limit=_MAX_PATTERNS)
            if len(patterns) > _MAX_PATTERNS:
                raise too_many
        GitIgnoreSpec.from_lines(patterns)
    except (bracex.ExpansionLimitException, RecursionError):
        raise too_many from None
    except (ValueError, re.error) as error:
        raise UserError(f"{name} has a glob that is not valid ({error}). Mend it.") from error
    # Matching time grows as a power of the number of wildcards.
    if any(len(re.findall(r"\*+", pattern)) > _MAX_WILDCARDS for pattern in patterns):
        raise UserError(f"{name} has a glob with over {_MAX_WILDCARDS} wildcards. Simplify it.")
    return [pattern.removeprefix("./") for pattern in patterns]


def covers_c(patterns: Sequence[str], project_files: Callable[[], Sequence[str]]) -> bool:
    """A glob's ending decides where it has one. For `src/**`, the files that it matches do."""
    open_ended = []
    for pattern in patterns:
        if pattern.startswith("!"):
            continue
        _, dot, ending = pattern.rpartition("/")[2].rpartition(".")
        if not pattern.strip("*/"):
            return True
        if not dot:
            open_ended.append(pattern)
        elif any(fnmatchcase(suffix, dot + ending) for suffix in _C_SUFFIXES):
            if ending.strip("*"):
                return True
            open_ended.append(pattern)
    if not open_ended:
        return False
    files = project_files()
    spec = GitIgnoreSpec.from_lines(open_ended)
    if c_files := [file for file in files if file.endswith(_C_SUFFIXES)]:
        return any(map(spec.match_file, c_files))
    # The rules were copied away from their sources. Only a folder seen to hold no C is ruled out.
    return not any(map(spec.match_file, files))

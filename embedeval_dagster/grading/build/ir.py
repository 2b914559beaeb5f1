"""What the answer's own code defines and uses, read from its IR before optimisation."""

import graphlib
import re
from dataclasses import dataclass

from embedeval_dagster.grading.build.toolchain import SOURCE_NAME

_FUNCTION = re.compile(r"^define ([^@\n]*)@([\w.]+)\(([^\n]*)\{\n(.*?)^\}", re.M | re.S)
_DECLARATION = re.compile(r"^declare [^@\n]*@([\w.]+)\(", re.M)
_VARIABLE = re.compile(r"^@([\w.]+) = (?!external)(?:\w+ )*?(global|constant) (.*)", re.M)
_SUBPROGRAM_FILE = re.compile(r"^(!\d+) = distinct !DISubprogram\(.*? file: (!\d+)", re.M)
_OWN_FILE = re.compile(rf'^(!\d+) = !DIFile\(filename: "{re.escape(SOURCE_NAME)}"', re.M)
_REFERENCE = re.compile(r"@([\w.]+)")
_CALL = re.compile(r"\bcall [^@\n]*@([\w.]+)\(")
_FLOATING_POINT = re.compile(r"(?<![\w.@%])(?:float|double)\b")


@dataclass(frozen=True)
class Outline:
    exported: frozenset[str]
    variables: tuple[str, ...]
    calls: tuple[str, ...]
    floating_point: bool
    recursion: bool


def outline(ir: str) -> Outline:
    own_files = set(_OWN_FILE.findall(ir))
    own_scopes = {scope for scope, file in _SUBPROGRAM_FILE.findall(ir) if file in own_files}
    bodies: dict[str, str] = {}
    exported = set()
    # Inline functions from headers are the SDK's, like those that are only declared.
    external = set(_DECLARATION.findall(ir))
    for linkage, name, attributes, body in _FUNCTION.findall(ir):
        if attributes.split()[-1] in own_scopes:
            bodies[name] = body
        else:
            external.add(name)
        if not {"internal", "available_externally"} & set(linkage.split()):
            exported.add(name)
    variables = _VARIABLE.findall(ir)
    code = "\n".join(bodies.values())
    initialisers = "\n".join(value for _, _, value in variables if ' c"' not in value)
    used = external.intersection(_REFERENCE.findall(f"{code}\n{initialisers}"))
    return Outline(
        exported=frozenset(exported),
        variables=tuple(name for name, kind, _ in variables if kind == "global"),
        calls=tuple(sorted(name for name in used if not name.startswith("llvm."))),
        floating_point=bool(_FLOATING_POINT.search(code)),
        recursion=_has_cycle({name: _CALL.findall(body) for name, body in bodies.items()}),
    )


def _has_cycle(callees: dict[str, list[str]]) -> bool:
    try:
        graphlib.TopologicalSorter(callees).prepare()
    except graphlib.CycleError:
        return True
    return False

"""BitBake's variables: operators, overrides and lazy expansion."""

import re
from collections import defaultdict

from embedeval_dagster.grading.configuration.bitbake.inline_python import evaluate
from embedeval_dagster.grading.configuration.bitbake.statements import Assignment
from embedeval_dagster.grading.configuration.build_failure import build_failure
from embedeval_dagster.grading.verdict import Ungraded

_REFERENCE = re.compile(r"\$\{([\w+./~:-]+)\}")
_PYTHON = re.compile(r"\$\{@((?:\{[^{}\n]*+\}|[^{}\n])++)\}")
_DEFERRED = re.compile(r"(.+?):(append|prepend|remove)(?::(.*))?")
# In characters handled. It ends definitions that double at each level.
_BUDGET = 20_000_000
_DEEPEST = 40


class Datastore:
    def __init__(self) -> None:
        self._values: dict[str, str] = {}
        self._weak_defaults: dict[str, str] = {}
        # Name -> (append, prepend or remove; the overrides that it needs; its text).
        self._deferred: dict[str, list[tuple[str, str, str]]] = defaultdict(list)
        # Least specific first.
        self.overrides: list[str] = []
        self.machine_specific = False
        self._expanding: list[str] = []
        self._budget = _BUDGET

    def assign(self, assignment: Assignment) -> None:
        name, operator, value = assignment.name, assignment.operator, assignment.value
        if operator == "??=":
            self._weak_defaults[name] = value
            return
        old = self._values.get(name, "")
        new = {
            "?=": self._values.get(name, value),
            "+=": f"{old} {value}",
            "=+": f"{value} {old}",
            ".=": old + value,
            "=.": value + old,
        }.get(operator, self.expand(value) if operator == ":=" else value)
        if deferred := _DEFERRED.fullmatch(name):
            self._deferred[deferred[1]].append((deferred[2], deferred[3] or "", new))
        else:
            self._values[name] = new

    def expand_names(self) -> None:
        """Once all is parsed, `FILES:${PN}` becomes `FILES:name`, replacing what was there."""
        for table in (self._values, self._weak_defaults):
            for name in [name for name in table if "${" in name]:
                table[self.expand(name)] = table.pop(name)
        for name in [name for name in self._deferred if "${" in name]:
            operations = self._deferred.pop(name)
            self._deferred[self.expand(name)] += operations

    def get(self, name: str) -> str | None:
        if name in self._expanding or len(self._expanding) > _DEEPEST:
            raise build_failure(f"ExpansionError: variable {name} references itself.")
        self._expanding.append(name)
        try:
            text, removals = self._unexpanded(name)
            if text is None:
                return None
            removed = set(self.expand(" ".join(removals)).split())
            parts = re.split(r"(\s+)", self.expand(text))
            return "".join(part for part in parts if part not in removed)
        finally:
            self._expanding.pop()

    def words(self, name: str) -> list[str]:
        return (self.get(name) or "").split()

    def flags(self, name: str) -> list[str]:
        names = self._values | self._weak_defaults
        return [each[len(name) + 1 : -1] for each in names if each.startswith(f"{name}[")]

    def expand(self, text: str) -> str:
        def reference(found: re.Match[str]) -> str:
            value = self.get(found[1])
            return self._charged(found[0] if value is None else value)

        while True:
            expanded = _REFERENCE.sub(reference, self._charged(text))
            expanded = _PYTHON.sub(lambda found: evaluate(found[1], self._python_get), expanded)
            if expanded == text:
                return text
            text = expanded

    def _python_get(self, name: str) -> str | None:
        value = self.get(name)
        return value and self._charged(value)

    def _charged(self, text: str) -> str:
        self._budget -= len(text) + 200
        if self._budget < 0:
            raise Ungraded("The recipe's variables take too long to expand.")
        return text

    def _unexpanded(self, name: str) -> tuple[str | None, list[str]]:
        text = self._values.get(name, self._weak_defaults.get(name))
        removals: list[str] = []
        for override in reversed(self.overrides):
            if not name.endswith(f":{override}") and self._knows(f"{name}:{override}"):
                specific, removals = self._unexpanded(f"{name}:{override}")
                text = text if specific is None else specific
                break
        for operation, needed, value in self._deferred.get(name, []):
            if needed and not set(self.expand(needed).split(":")) <= set(self.overrides):
                continue
            if operation == "remove":
                removals.append(value)
            else:
                text = (text or "") + value if operation == "append" else value + (text or "")
        return text, removals

    def _knows(self, name: str) -> bool:
        return name in self._values or name in self._weak_defaults or name in self._deferred

"""Screens inline assembly, which could otherwise read host files with `.incbin`."""

import re

from embedeval_dagster.grading.machine.layout import InlineTrap
from embedeval_dagster.grading.verdict import Failure, Layer, Ungraded

_ASM = re.compile(r'( asm (?:\w+ )*")([^"\n]*)(", ")([^"\n]*)(")')
_STATEMENT = re.compile(r"(?:\d+:\s*)?(?:([a-z]+)(?:\.[nw])?(?:\s+([\w\s,$#\[\]-]*))?)?", re.I)
_REGISTER_CONSTRAINT = re.compile(r"[=+]?&?\*?([rlmQI]|\d)|~\{\w+\}|")
_PLAIN = {"", "nop", "dmb", "dsb", "isb", "clrex", "bkpt", "mov", "movs", "adds", "subs", "cmp"}
_PLAIN |= {"b", "bne", "beq", "cbnz", "rev", "ldr", "str"}
_PLAIN |= {f"{access}ex{width}" for access in ("ldr", "str") for width in ("", "b", "h")}


def screen_assembly(ir: str) -> str:
    """The IR with only harmless instructions, and with traps where the machine must know."""
    if re.search(r"^module asm", ir, re.M):
        raise Failure("build", "F2", "file-scope assembly is not allowed", Layer.BUILD)
    return _ASM.sub(_screened, ir)


def _screened(match: re.Match[str]) -> str:
    opening, text, middle, constraints, closing = match.groups()
    statements = [_translated(s.strip()) for s in re.split(r"\\0A|;", text.replace("\\09", " "))]
    # Other constraints would paste a symbol's name, which can be any text, into the assembly.
    if text and not all(map(_REGISTER_CONSTRAINT.fullmatch, constraints.split(","))):
        raise Ungraded(f"the assembly constraints {constraints:.60} are not modelled")
    return opening + r"\0A".join(statements) + middle + constraints + closing


def _translated(statement: str) -> str:
    parsed = _STATEMENT.fullmatch(statement)
    if not parsed:
        raise Failure("build", "F2", f"assembly not allowed: {statement:.80}", Layer.BUILD)
    mnemonic, operands = (part.lower() for part in parsed.groups(""))
    if mnemonic in _PLAIN:
        return statement
    if mnemonic in ("wfi", "wfe"):
        return f"svc {InlineTrap.SLEEP:d}"
    if mnemonic in ("sev", "yield"):
        return "nop"
    if mnemonic in ("cpsid", "cpsie") or (mnemonic == "msr" and "primask" in operands):
        return rf"{statement}\0Asvc {InlineTrap.MASK_WRITTEN:d}"
    if mnemonic == "mrs" and "primask" in operands:
        return rf"svc {InlineTrap.MASK_READ:d}\0A{statement}"
    raise Ungraded(f"the instruction `{statement:.80}` is not modelled")

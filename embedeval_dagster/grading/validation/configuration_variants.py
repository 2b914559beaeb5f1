"""Controls and rewrites for Kconfig fragments, devicetree overlays and BitBake recipes."""

import re

from embedeval_dagster.cases.model import Case
from embedeval_dagster.cases.prompt import task_text
from embedeval_dagster.grading.languages import C_LITERAL
from embedeval_dagster.grading.validation import c_variants
from embedeval_dagster.grading.validation.variants import Variants, commented_out


def _broken_lines(code: str) -> dict[str, str]:
    # `#if 0` is a mere comment in these languages, so it is no control.
    lines = [line for line in code.splitlines() if line.strip() and not line.startswith("#")]
    return {
        "commented out": commented_out(code, "#"),
        "syntax error": f"{code}\nthis is ) not ( code\n",
        "cut short": "\n".join(lines[: len(lines) // 2]) + "\n",
    }


def _kconfig_controls(code: str) -> dict[str, str]:
    def constant(truth: str, number: str) -> str:
        flags = re.sub(r"=[yn]$", f"={truth}", code, flags=re.M)
        return re.sub(r"=\d\w*$", f"={number}", flags, flags=re.M)

    return _broken_lines(code) | {
        "all off": constant("n", "0"),
        "only the first line": "".join(re.findall(r"^CONFIG_.*\n", code, re.M)[:1]),
    }


def _kconfig_reformatted(code: str, case: Case) -> str:
    assignments = re.findall(r"^(?:# )?(CONFIG_\w+)(?:=(.*)| is not set)$", code, re.M)
    return "\n\n".join(
        f"# {name} is not set" if value in ("n", "") else f"{name}={value}  "
        for name, value in sorted(dict(assignments).items(), reverse=True)
    )


def _kconfig_misleading(code: str, case: Case) -> str:
    return re.sub(r"^(CONFIG_\w+)=.*", r"\g<0>\n# \1=n is what we ship", code, flags=re.M)


def _devicetree_controls(code: str) -> dict[str, str]:
    def every_cell(value: int) -> str:
        return re.sub(r"(?<==)\s*<[^;]*;", f" <{value}>;", code)

    return c_variants.broken(code) | {
        "an empty root": "/ { };\n",
        **{f"every cell {value}": every_cell(value) for value in (0, 1)},
    }


def _devicetree_renamed(code: str, case: Case) -> str:
    code = c_variants.without_comments(code)
    own = set(re.findall(r"\b(\w+):\s", code)) - set(re.findall(r"\w+", task_text(case)))

    def rename(found: re.Match[str]) -> str:
        return f"own_{found[0]}" if found[0] in own else found[0]

    return re.sub(rf"{C_LITERAL}|(?<=&)\w+|\b\w+(?=:\s)", rename, code)


def _bitbake_controls(code: str) -> dict[str, str]:
    return _broken_lines(code) | {
        "only a licence": 'LICENSE = "CLOSED"\n',
        "every value empty": re.sub(r'(?<==)\s*"[^"]*"', ' ""', code),
    }


def _bitbake_renamed(code: str, case: Case) -> str:
    """Any variable may be the recipe's own, so send each plain value through a new one."""
    return re.sub(
        r'^([A-Z_]+) = ("[^"\n]*")$', r'OWN_\1_VALUE = \2\n\1 = "${OWN_\1_VALUE}"', code, flags=re.M
    )


def _bitbake_reformatted(code: str, case: Case) -> str:
    code = re.sub(r"[ \t]*\\\n\s*", " ", code)
    code = re.sub(r"^(\S+) (\S?=) \"", r'\n\1   \2   "', code, flags=re.M)
    return re.sub(r"^    ", "\t", code, flags=re.M)


def _bitbake_misleading(code: str, case: Case) -> str:
    code = re.sub(
        r"^do_.*\{$", r"\g<0>\n    # rm -rf ${D}; gcc -o /usr/bin/x x.c", code, flags=re.M
    )
    return f'# LICENSE = "CLOSED"\n# inherit native\n{code}\n# SRCREV = "${{AUTOREV}}"\n'


CONFIGURATION_VARIANTS = {
    "kconfig": Variants(
        _kconfig_controls,
        {"reformatted": _kconfig_reformatted, "misleading comments": _kconfig_misleading},
    ),
    "devicetree": Variants(
        _devicetree_controls, c_variants.C_VARIANTS.rewrites | {"renamed": _devicetree_renamed}
    ),
    "yocto": Variants(
        _bitbake_controls,
        {
            "renamed": _bitbake_renamed,
            "reformatted": _bitbake_reformatted,
            "misleading comments": _bitbake_misleading,
        },
    ),
}

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from embedeval_dagster.cases.discovery import BUNDLED_LIBRARY, load_case
from embedeval_dagster.cases.model import Case
from embedeval_dagster.grading.extract import extract_code

HEAD = "#include <stdint.h>\n\nstatic int count;\n"
INIT = "int meter_init(void)\n{\n    count = 0;\n    return 0;\n}\n"
READ = "int meter_read(void)\n{\n    return count;\n}\n"
CODE = HEAD + INIT + READ
DRAFT = CODE.replace("count = 0", "count = 1")
USAGE = '#include "meter.h"\nint main(void)\n{\n    meter_init();\n}\n'
CONF = "CONFIG_GPIO=y\nCONFIG_SERIAL=y\n"


def fenced(code, tag="c"):
    return f"```{tag}\n{code}```\n"


@pytest.fixture
def case(tmp_path):
    return Case(
        id="adc-001",
        category="adc",
        platform="zephyr",
        difficulty="easy",
        title="Meter",
        entry_points=("meter_init", "meter_read"),
        path=tmp_path,
    )


REPLIES = {
    "plain": CODE,
    "prose and no fence": f"Here is the driver.\n\n{CODE}\nIt counts pulses.\n",
    "no tag": fenced(CODE, ""),
    "wrong tag": fenced(CODE, "text"),
    "tag with a title": fenced(CODE, 'C title="main.c"'),
    "tildes": f"~~~c\n{CODE}~~~\n",
    "unclosed": f"Sure:\n```c\n{CODE}",
    "opened after prose": f"Here it is: {fenced(CODE)}",
    "closed on the last line": f"```c\n{CODE.rstrip()}```\nDone.",
    "in a list": "1. Save this:\n\n" + "".join(f"     {x}\n" for x in fenced(CODE).splitlines()),
    "quoted": "".join(f"> {line}\n" for line in fenced(CODE).splitlines()),
    "inside a Markdown block": f"````markdown\nText\n{fenced(CODE)}````\n",
    "usage after": f"{fenced(CODE)}Call it so:\n{fenced(USAGE)}",
    "usage before": fenced(USAGE) + fenced(CODE),
    "configuration and shell": fenced(CONF, "") + fenced(CODE) + fenced("west build\n", "sh"),
    "draft first": f"{fenced(DRAFT)}Wait, that is wrong.\n{fenced(CODE)}",
    "excerpt after": f"{fenced(CODE)}Note the reset:\n{fenced(INIT)}",
    "variable repeated": f"{fenced(CODE)}The state:\n```c\nstatic int count;\n```",
    "alternative after": f"{fenced(CODE)}Alternatively:\n{fenced(DRAFT)}",
    "reasoning": f"<think>\n{fenced(DRAFT)}```c\nunclosed</think>\n{fenced(CODE)}",
    "reasoning never opened": f"{fenced(DRAFT * 3)}</think>{fenced(CODE)}",
    "answer tags": f"<answer>\n{CODE}</answer>",
    "in pieces": f"{fenced(HEAD)}Then:\n{fenced(INIT)}Last:\n{fenced(READ)}",
    "in pieces, with usage": fenced(HEAD + INIT) + fenced(READ) + fenced("meter_init();\n"),
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("shape", REPLIES)
def test_finds_the_answer(case, shape, line_end):
    assert extract_code(REPLIES[shape].replace("\n", line_end), case).split() == CODE.split()


@pytest.mark.parametrize(
    "reply", ["", "I cannot help with that.", f"<think>\n{fenced(CODE)}", fenced("make\n", "sh")]
)
def test_a_reply_without_an_answer_gives_nothing(case, reply):
    assert extract_code(reply, case) == ""


@pytest.mark.parametrize("caption", ["**meter.h**\n", ""])
def test_the_replys_header_goes_where_it_is_included(case, caption):
    header = fenced("#ifndef METER_H\n#define METER_H\n#define LIMIT 4\n#endif\n")
    code = extract_code(caption + header + fenced('#include "meter.h"\n' + CODE), case)
    assert "#define LIMIT 4" in code
    assert "meter.h" not in code


def test_the_cases_header_wins_over_a_copy_in_the_reply(case):
    (case.path / "context").mkdir()
    (case.path / "context" / "meter.h").write_text("#define LIMIT 8\n")
    source = '#include "meter.h"\n' + CODE
    reply = "meter.h:\n" + fenced("#pragma once\n#define LIMIT 4\n") + fenced(source)
    assert extract_code(reply, case) == source


def test_a_helper_in_a_later_block_is_kept(case):
    source = CODE.replace("return count", "return scaled()")
    helper = "int scaled(void)\n{\n    return count * 2;\n}\n"
    assert extract_code(fenced(source) + fenced(helper), case).split() == (source + helper).split()


def test_configuration_pieces_join_but_options_and_excerpts_do_not(case):
    case = case.model_copy(update={"platform": "kconfig"})
    main, more = fenced(CONF, "conf"), fenced("CONFIG_LOG=y\n", "conf")
    assert extract_code(f"{main}And logging:\n{more}", case).split() == [
        *CONF.split(),
        "CONFIG_LOG=y",
    ]
    long = "".join(f"CONFIG_PIN_{n}=y\n" for n in range(9))
    assert extract_code(f"{fenced(long, 'conf')}To debug:\n{more}", case) == long
    assert extract_code(f"{main}Optionally:\n{more}", case) == CONF
    assert extract_code(main + fenced("CONFIG_GPIO=y\n", "conf") + fenced(CODE), case) == CONF


def test_every_bundled_answer_survives_extraction():
    for metadata in BUNDLED_LIBRARY.glob("*/metadata.yaml"):
        case = load_case(metadata.parent)
        for file in case.files("reference") + case.files("faulty"):
            code = file.read_text(encoding="utf-8")
            assert extract_code(code, case).strip() == code.strip(), file
            assert extract_code(f"Here:\n{fenced(code, '')}Done.", case) == code, file


PROSE = st.lists(st.text("abc XYZ,.*_", max_size=30), max_size=4).map("\n".join)
BESIDE = st.lists(st.sampled_from([fenced(USAGE), fenced(CONF, "ini"), fenced("ls\n", "")]))
ANYWHERE = load_case(BUNDLED_LIBRARY / "kconfig-001").model_copy(
    update={"platform": "zephyr", "entry_points": ("meter_init", "meter_read")}
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(PROSE, PROSE, BESIDE, BESIDE, st.sampled_from(["```", "````", "~~~"]), st.text("cp+h"))
def test_what_surrounds_the_answer_does_not_matter(before, after, first, last, fence, tag):
    reply = f"{before}\n{''.join(first)}{fence}{tag}\n{CODE}{fence}\n{after}\n{''.join(last)}"
    assert extract_code(reply, ANYWHERE) == CODE


@settings(derandomize=True, deadline=None, max_examples=100)
@given(
    st.lists(st.sampled_from([*"`~\n>{}()\"'#", "```", "/*", "<think>", "</think>", INIT, HEAD]))
)
def test_any_reply_gives_only_text_that_it_holds(parts):
    reply = "".join(parts)
    assert set(extract_code(reply, ANYWHERE)) <= {*reply, "\n"}

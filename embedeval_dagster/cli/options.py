"""Options that several commands share. None means "not given", so settings can fill it."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

CHOOSING, CALLING, WRITING = "Choosing cases", "Calling the model", "Writing"
Many = list[str] | None

PackFile = Annotated[
    str | None,
    Argument(
        metavar="PACK", help="A context file, or `example-team`. By default, the repository's."
    ),
]
Cases = Annotated[
    Many,
    Option(
        "--cases", metavar="DIR", help="A suite, one case or `bundled`.", rich_help_panel=CHOOSING
    ),
]
CaseIds = Annotated[
    Many, Option("--case", metavar="ID", help="Only this case.", rich_help_panel=CHOOSING)
]
Categories = Annotated[
    Many,
    Option(
        "--category", "-c", metavar="NAME", help="Only this category.", rich_help_panel=CHOOSING
    ),
]
Platforms = Annotated[
    Many, Option("--platform", metavar="NAME", help="Only this platform.", rich_help_panel=CHOOSING)
]
Difficulties = Annotated[
    Many,
    Option(
        "--difficulty",
        "-d",
        metavar="LEVEL",
        help="easy, medium or hard.",
        rich_help_panel=CHOOSING,
    ),
]

UPSTREAM = "Choosing among upstream's cases"
Tiers = Annotated[
    Many,
    Option(
        "--tier",
        metavar="TIER",
        help="sanity, core or challenge; commas combine.",
        rich_help_panel=UPSTREAM,
    ),
]
Visibility = Annotated[
    str | None,
    Option("--visibility", metavar="KIND", help="public or private.", rich_help_panel=UPSTREAM),
]
AfterDate = Annotated[
    str | None,
    Option(
        "--after-date",
        metavar="YYYY-MM-DD",
        help="Only cases created later.",
        rich_help_panel=UPSTREAM,
    ),
]
PrivateCases = Annotated[
    Path | None,
    Option(
        "--private-cases",
        metavar="DIR",
        help="One more suite, of held-out cases.",
        rich_help_panel=UPSTREAM,
    ),
]
IncludePrivate = Annotated[
    bool | None,
    Option("--include-private", help="Send private cases too.", rich_help_panel=UPSTREAM),
]

Model = Annotated[
    str | None,
    Option(
        "--model",
        "--models",
        "-m",
        metavar="MODEL",
        help="A litellm name, claude-code://NAME, replay://FILE or mock.",
        rich_help_panel=CALLING,
    ),
]
Attempts = Annotated[
    int | None,
    Option(
        "--attempts", "-a", metavar="N", help="Answers per case and arm.", rich_help_panel=CALLING
    ),
]
Temperature = Annotated[
    float | None,
    Option(
        "--temperature", "-t", metavar="T", help="Sent only when given.", rich_help_panel=CALLING
    ),
]
FeedbackRounds = Annotated[
    int | None,
    Option(
        "--feedback-rounds",
        "-f",
        metavar="N",
        help="Times that build errors go back to the model.",
        rich_help_panel=CALLING,
    ),
]
Concurrency = Annotated[
    int | None,
    Option(
        "--concurrency",
        metavar="N",
        help="Calls at once. It adapts unless given.",
        rich_help_panel=CALLING,
    ),
]
MaxCost = Annotated[
    float | None,
    Option(
        "--max-cost", metavar="USD", help="Spending cap, $50 by default.", rich_help_panel=CALLING
    ),
]
MaxCalls = Annotated[
    int | None,
    Option(
        "--max-calls",
        metavar="N",
        help="Cap on new calls, 5,000 by default.",
        rich_help_panel=CALLING,
    ),
]
DryRun = Annotated[
    bool, Option("--dry-run", help="Print the plan and stop.", rich_help_panel=CALLING)
]
Yes = Annotated[
    bool, Option("--yes", "-y", help="Do not ask before spending.", rich_help_panel=CALLING)
]
Scheduler = Annotated[
    str | None,
    Option(
        "--scheduler",
        metavar="ADDRESS",
        help="A Dask scheduler to spread the work over.",
        rich_help_panel=CALLING,
    ),
]

Json = Annotated[bool, Option("--json", help="Print JSON.", rich_help_panel=WRITING)]
Output = Annotated[
    Path | None,
    Option("--output", metavar="FILE", help="A .json, .md or .html file.", rich_help_panel=WRITING),
]
OutputJson = Annotated[
    Path | None,
    Option("--output-json", metavar="FILE", help="Write JSON here.", rich_help_panel=WRITING),
]
OutputMd = Annotated[
    Path | None,
    Option("--output-md", metavar="FILE", help="Write Markdown here.", rich_help_panel=WRITING),
]
OutputHtml = Annotated[
    Path | None,
    Option(
        "--output-html",
        metavar="FILE",
        help="Write one offline page here.",
        rich_help_panel=WRITING,
    ),
]

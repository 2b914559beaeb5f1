"""Printing a report, and writing it to the files that --output and its kin name."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import typer

from embedeval_dagster.errors import UserError

if TYPE_CHECKING:
    import polars as pl
    from pydantic import BaseModel

    from embedeval_dagster.analysis.records import Comparison
    from embedeval_dagster.packs.model import Pack
    from embedeval_dagster.reports.document import Block
    from embedeval_dagster.reports.page_extras import PageExtras
    from embedeval_dagster.results import Arm
    from embedeval_dagster.settings import Settings

Format = Literal["json", "md", "html"]
ReportFiles = list[tuple[Format, Path]]

_ENDINGS: dict[str, Format] = {".json": "json", ".md": "md", ".html": "html"}


def report_files(
    output: Path | None = None,
    output_json: Path | None = None,
    output_md: Path | None = None,
    output_html: Path | None = None,
    formats: Collection[Format] = ("json", "md", "html"),
) -> ReportFiles:
    """The files to write. Call it first, so that a bad path is refused before any spending."""
    named: dict[Format, Path | None] = {"json": output_json, "md": output_md, "html": output_html}
    files = [(kind, path) for kind, path in named.items() if path]
    if output:
        kind = _ENDINGS.get(output.suffix.lower())
        if kind is None or kind not in formats:
            endings = " or ".join(f".{name}" for name in formats)
            raise UserError(f"--output cannot tell the format of {output}. End it in {endings}.")
        files.append((kind, output))
    if len({path.resolve() for _, path in files}) < len(files):
        raise UserError("Two reports would go to one file. Give each its own name.")
    for _, path in files:
        if path.name.lower() == "test_tracker.json":
            raise UserError(f"{path} is where a run's results go. Give the report another name.")
        nearest = next(parent for parent in path.absolute().parents if parent.exists())
        if path.is_dir() or not nearest.is_dir():
            cause = "it is a folder" if path.is_dir() else f"{nearest} is a file"
            raise UserError(f"Cannot write {path}: {cause}. Give another path.")
    return files


def protect_pack(
    outputs: Iterable[Path],
    packs: "Iterable[Pack | None]",
    settings: "Settings",
    named: Iterable[str | None] = (),
) -> None:
    """Refuse to write over a file that a pack is made of, or that the command line names."""
    from embedeval_dagster.repository import absolute, repository_root

    given = [absolute(name) for name in (*named, *settings.packs) if name]
    roots = {settings.repository, *(repository_root(path) or path.parent for path in given)}
    sources = [source.path for pack in packs if pack for source in pack.sources]
    own = {path.resolve() for path in (*given, *(root / s for root in roots for s in sources))}
    for path in outputs:
        if path.resolve() in own:
            raise UserError(f"{path} belongs to the pack. Give the report another name.")


def show_report(report: "BaseModel", blocks: "Sequence[Block]", files: ReportFiles) -> None:
    from embedeval_dagster.reports.markdown import blocks_markdown
    from embedeval_dagster.reports.terminal import print_blocks

    print_blocks(blocks)
    write_reports(
        files,
        {"json": lambda: report.model_dump_json(indent=2), "md": lambda: blocks_markdown(blocks)},
    )


def write_reports(files: ReportFiles, renderers: Mapping[Format, Callable[[], str]]) -> None:
    for kind, path in files:
        text = renderers[kind]().rstrip("\n") + "\n"
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8", errors="replace", newline="\n")
        except OSError as error:
            raise UserError(f"Cannot write {path}: {error.strerror}. Give another path.") from error
        typer.echo(f"Wrote {path}", err=True)


def show_comparison(
    comparison: "Comparison",
    files: ReportFiles,
    arms: "Mapping[Arm, pl.DataFrame] | None" = None,
    per_case: bool = False,
    extras: "PageExtras | None" = None,
) -> None:
    """Print the comparison and write its files. The page takes the answers from `arms`."""
    from embedeval_dagster.reports.markdown import comparison_markdown
    from embedeval_dagster.reports.terminal import print_comparison

    def page() -> str:
        from embedeval_dagster.reports.page import comparison_page

        return comparison_page(comparison, arms, extras)

    print_comparison(comparison, per_case)
    write_reports(
        files,
        {
            "json": lambda: comparison.model_dump_json(indent=2),
            "md": lambda: comparison_markdown(comparison, per_case),
            "html": page,
        },
    )

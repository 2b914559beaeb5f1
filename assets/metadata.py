"""What the UI shows beside an asset: column schemas and previews."""

import dagster as dg
import polars as pl

from embedeval_dagster.packs.model import Pack
from embedeval_dagster.reports.document import Code, Table
from embedeval_dagster.reports.markdown import blocks_markdown

PREVIEW_ROWS = 10
PREVIEW_CELL = 120
PREVIEW_TEXT = 4000

PACK_SCHEMA = pl.Schema(dict.fromkeys(("pack_hash", "name", "text", "sources"), pl.String()))


def table_metadata(schema: pl.Schema, table: str | None = None) -> dict[str, object]:
    columns = [dg.TableColumn(name, str(kind)) for name, kind in schema.items()]
    named = {"dagster/table_name": table} if table else {}
    return {"dagster/column_schema": dg.TableSchema(columns), **named}


def preview(frame: pl.DataFrame) -> dict[str, dg.MarkdownMetadataValue | int]:
    rows = [
        ["" if cell is None else str(cell)[:PREVIEW_CELL] for cell in row]
        for row in frame.head(PREVIEW_ROWS).rows()
    ]
    table = Table(frame.columns, rows, left=range(frame.width))
    return {"rows": frame.height, "preview": dg.MetadataValue.md(blocks_markdown([table]))}


def pack_identity(name: str, commit: str | None) -> dict[str, str]:
    return {"pack": name, "commit": commit or "not committed"}


def pack_preview(pack: Pack) -> dict[str, dg.MarkdownMetadataValue | int | str]:
    return {
        "hash": pack.hash,
        "tokens": pack.tokens,
        "files": ", ".join(source.path for source in pack.sources if source.taken),
        "preview": dg.MetadataValue.md(blocks_markdown([Code(pack.text[:PREVIEW_TEXT])])),
    }

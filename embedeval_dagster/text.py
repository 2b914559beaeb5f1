"""The one place where users' files become text, and where text becomes a hash."""

import hashlib
import os
from pathlib import Path

import webencodings

from embedeval_dagster.errors import UserError
from embedeval_dagster.host import open_at_once

MEGABYTE = 1_000_000
# Text that was copied from a web page has these where it shows spaces.
NO_BREAK_SPACE = "\u00a0"


def decode_text(data: bytes, name: str) -> str:
    """Decode UTF-8 or marked UTF-16, with LF line ends. Guessing would misread real files."""
    try:
        text: str = webencodings.decode(data, "utf-8", errors="strict")[0]
    except UnicodeDecodeError as error:
        raise UserError(
            f"{name} is not UTF-8 or UTF-16 text (byte {error.start}). Save it as UTF-8."
        ) from error
    if "\0" in text:
        raise UserError(f"{name} holds NUL bytes, so it is not text. Save it as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, limit: int = MEGABYTE) -> str:
    """Read a user's text file, refusing one over `limit` bytes without loading it."""
    try:
        with open(path, "rb", opener=open_at_once) as file:
            size = os.fstat(file.fileno()).st_size  # 0 for a pipe, which must be read to tell.
            data = file.read(limit + 1) if size <= limit else b""
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    if not data and path.is_fifo():
        raise UserError(f"{path} is a pipe, and nothing came through it. Give a file.")
    if max(size, len(data)) > limit:
        raise UserError(f"{path} is over the limit of {limit / MEGABYTE:g} MB. Make it smaller.")
    return decode_text(data, str(path))


def content_hash(text: str) -> str:
    """The first 16 hex digits of the SHA-256 of the text as UTF-8."""
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:16]

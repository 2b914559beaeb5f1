"""What an HTTP status means for a run, and how a provider's words are made safe to show."""

import os
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime

from embedeval_dagster.errors import UserError
from embedeval_dagster.providers.base import NoAnswer

SECRET_NAME = re.compile("KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL")
SHORTEST_SECRET = 8
LONGEST_MESSAGE = 300

TOO_LONG = re.compile(r"context.?(window|length|size)|prompt is too long|too many tokens", re.I)
NO_CREDIT = re.compile(r"insufficient.quota|credit balance|exceeded your current quota, p", re.I)
NO_SUCH_MODEL = re.compile(
    r"model.not.found|(invalid|unknown|not a valid) model|model \S+ does not exist", re.I
)


def safe_line(message: str) -> str:
    """One short line, without escape codes and without keys, which providers like to echo."""
    for name, value in os.environ.items():
        if SECRET_NAME.search(name.upper()) and len(value.strip()) >= SHORTEST_SECRET:
            message = message.replace(value.strip(), f"<{name}>")
    message = re.sub(r"(?<=://)[^/@\s]+@|(?<=key=)[^&\s]+", "", message[: 10 * LONGEST_MESSAGE])
    line = " ".join("".join(c if c.isprintable() else " " for c in message).split())
    return line[:LONGEST_MESSAGE].rstrip(".") + "…" * (len(line) > LONGEST_MESSAGE)


def fault(
    status: int | None, message: str, sign_in: str, wait: float | None = None
) -> NoAnswer | UserError:
    """`sign_in` tells the user how to mend their credentials."""
    said = safe_line(message)
    if status == 402 or NO_CREDIT.search(message):
        return UserError(f"The account has no credit left ({said}). Add some, then run again.")
    if status in (401, 403):
        return UserError(f"The provider refused the credentials ({said}). {sign_in}")
    if status == 404 or (status == 400 and NO_SUCH_MODEL.search(message)):
        return UserError(
            f"The provider does not know this model ({said}). Check --model and the endpoint."
        )
    if status in (400, 413) and TOO_LONG.search(message):
        return NoAnswer(f"The prompt does not fit the model's window; shorten the pack ({said}).")
    return NoAnswer(
        f"{said}.",
        transient=status is None or status == 409 or status >= 500,
        overloaded=status in (408, 429, 529),
        retry_after=wait,
    )


def retry_after(headers: Mapping[str, str]) -> float | None:
    """Seconds to wait. The header holds either a number or a date."""
    value = {name.lower(): value for name, value in headers.items()}.get("retry-after", "")
    with suppress(ValueError):
        return max(0.0, float(value))
    with suppress(ValueError):
        return max(0.0, parsedate_to_datetime(value).timestamp() - time.time())
    return None

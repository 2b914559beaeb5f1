"""Models change behind their names, so old answers are not compared with new ones."""

from collections.abc import Collection, Iterable
from datetime import UTC, datetime, timedelta

from embedeval_dagster.store.records import Answer

LONGEST_GAP = timedelta(days=30)


def outdated(answers: Collection[Answer], peers: Iterable[Answer], calling: bool) -> dict[str, str]:
    """Key -> reason, for the answers that must be asked again.

    They are held against the newest among themselves and their peers, or against today if any
    call is about to be made. A router may report several ids in one evaluation; all are current.
    """
    known = [*answers, *peers]
    if not known:
        return {}
    newest = max(known, key=lambda answer: answer.stored_at)
    current = {answer.reported_model for answer in known if answer.batch == newest.batch} - {None}
    reasons = {
        answer.key: f"came from {answer.reported_model}, and the provider now reports "
        + " or ".join(sorted(map(str, current)))
        for answer in answers
        if current and answer.reported_model and answer.reported_model not in current
    }
    too_old = any(newest.stored_at - answer.stored_at > LONGEST_GAP for answer in answers)
    if calling or reasons or too_old:
        oldest_allowed = datetime.now(UTC) - LONGEST_GAP
        for answer in answers:
            if answer.stored_at < oldest_allowed:
                reasons[answer.key] = f"are over {LONGEST_GAP.days} days old"
    return reasons

"""Finding what `explain` stored for a pack, under the same model, cases and settings."""

from embedeval_dagster.analysis.attribution import Attribution
from embedeval_dagster.evaluation.conditions import Conditions
from embedeval_dagster.packs.model import Pack
from embedeval_dagster.providers.select import model_name
from embedeval_dagster.settings import Settings
from embedeval_dagster.store.attributions import AttributionKey, load_attribution


def attribution_key(pack: Pack, settings: Settings) -> AttributionKey:
    conditions = Conditions(settings)
    return AttributionKey(pack.hash, model_name(settings), conditions.selection, conditions.setup)


def stored_attribution(pack: Pack, settings: Settings) -> Attribution | None:
    report = load_attribution(settings.home, attribution_key(pack, settings))
    return Attribution.model_validate_json(report) if report else None

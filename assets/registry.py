"""A pack becomes a partition: its text goes to the store and its keys to Dagster."""

import dagster as dg

from embedeval_dagster.packs.model import Pack
from embedeval_dagster.settings import MOCK, Settings
from embedeval_dagster.store.packs import record_version, save_pack

from .partitions import MODELS, PACKS, Partition, model_key
from .resources import Store


def register(
    instance: dg.DagsterInstance, pack: Pack, settings: Settings, newest: bool = False
) -> Partition:
    """With `newest`, the pack also becomes the last entry in its file's history."""
    partition = Partition(pack.hash, settings.model or MOCK)
    with Store.of(settings).get_connection() as connection:
        save_pack(connection, pack)
        if newest:
            record_version(connection, pack)
        # Still under the store's lock: Dagster looks for a key and adds it in two steps.
        instance.add_dynamic_partitions(str(PACKS.name), [pack.hash])
        # Mock is always on offer, so that the graph can be tried for nothing.
        models = sorted({MOCK, model_key(partition.model)})
        instance.add_dynamic_partitions(str(MODELS.name), models)
    return partition

"""Every asset has one partition for each pack and model."""

from typing import NamedTuple, Self
from urllib.parse import quote, unquote

import dagster as dg

PACKS = dg.DynamicPartitionsDefinition(name="pack")
MODELS = dg.DynamicPartitionsDefinition(name="model")
PARTITIONS = dg.MultiPartitionsDefinition({"pack": PACKS, "model": MODELS})


class Partition(NamedTuple):
    pack_hash: str
    model: str

    @classmethod
    def parse(cls, key: str) -> Self:
        parts = PARTITIONS.get_partition_key_from_str(key).keys_by_dimension
        return cls(parts["pack"], unquote(parts["model"]))

    @property
    def key(self) -> dg.MultiPartitionKey:
        return dg.MultiPartitionKey({"pack": self.pack_hash, "model": model_key(self.model)})


def model_key(model: str) -> str:
    """A replay's path may hold what Dagster reserves in keys, such as | and three dots."""
    return quote(model, safe="/:@+=").replace("...", "%2E%2E%2E")

"""The Dagster code location."""

from .definitions import defs

__all__ = ["defs"]

from support.calls import lab
from support.graph import team

__all__ = ["lab", "team"]

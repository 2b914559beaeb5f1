from support.calls import lab

__all__ = ["lab"]

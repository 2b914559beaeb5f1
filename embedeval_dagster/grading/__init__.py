"""Answer -> verdict."""

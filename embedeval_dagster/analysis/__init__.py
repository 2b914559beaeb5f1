"""Results -> effects, intervals and decisions."""

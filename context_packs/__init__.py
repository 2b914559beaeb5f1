"""The failure factors and the packs that ship with EmbedEval."""

"""The case model, discovery, prompts and the bundled library."""

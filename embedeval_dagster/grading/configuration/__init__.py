"""Judge Kconfig fragments, devicetree overlays and BitBake recipes by what they mean."""

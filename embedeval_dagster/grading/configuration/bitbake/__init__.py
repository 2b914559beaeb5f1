"""Enough of BitBake to see what a recipe fetches, installs and packages."""

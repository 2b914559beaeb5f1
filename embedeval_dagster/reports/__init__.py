"""Comparisons -> terminal, Markdown, JSON and HTML."""

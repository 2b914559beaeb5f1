"""Prompt -> answer."""

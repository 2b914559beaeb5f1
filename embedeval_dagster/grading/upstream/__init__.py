"""Runs the text checks of cases in the format of Ecro/embedeval."""

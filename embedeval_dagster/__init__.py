"""Measure whether a context file helps a model write firmware."""

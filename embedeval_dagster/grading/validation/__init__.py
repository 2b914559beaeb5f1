"""Prove that a case tells right answers from wrong ones."""

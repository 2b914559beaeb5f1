"""Trials -> results: plans the calls, makes them, grades and stores."""

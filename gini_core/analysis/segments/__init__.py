"""Leaves as groups of rows to act on: each with its rule, and its rate or mean."""

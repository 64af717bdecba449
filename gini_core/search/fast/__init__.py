"""Narrowing down which cuts need scoring, for many nodes at once."""

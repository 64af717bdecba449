"""Worked arithmetic and plain sentences, as values."""

"""Impurity, conditions, and the exact search for the best split."""

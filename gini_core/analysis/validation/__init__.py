"""Folds, held-out scores and the stability of a split."""

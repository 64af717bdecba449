"""Nodes, growth, forced splits, prediction and pruning."""

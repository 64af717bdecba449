"""Altair charts and Graphviz DOT."""

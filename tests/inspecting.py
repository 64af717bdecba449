"""A node's explanation straight from a dataset, with no workbench to remember anything."""

from gini_core.analysis.explain.inspection import explain_node, rank_node


def inspect_node(data, tree, path=""):
    rows = data.rows_at(tree, path)
    return explain_node(data, tree, path, rows, rank_node(data, tree, path, rows))

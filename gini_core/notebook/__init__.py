"""Trees in a notebook: their picture, a node's explanation, and a dashboard beside it.

`import gini_core` reaches this package, so whatever loads Altair or IPython is imported on use.
"""

"""Trees that were grown elsewhere: scikit-learn's, and any tree put beside its table again."""

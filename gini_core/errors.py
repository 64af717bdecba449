"""The one exception that Gini Explorer raises on purpose."""


class GiniError(ValueError):
    """A refusal whose message, in plain text, is fit to show a user."""

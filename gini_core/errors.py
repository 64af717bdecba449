"""The one exception that Gini Explorer raises on purpose."""

from numbers import Integral


class GiniError(ValueError):
    """A refusal whose message, in plain text, is fit to show a user."""


def whole_number(name: str, value: object, least: int) -> int:
    """A caller's count as a plain int, or a refusal that names it."""
    if not isinstance(value, Integral) or int(value) < least:
        raise GiniError(f"{name} must be a whole number, {least} or more, not {value}.")
    return int(value)

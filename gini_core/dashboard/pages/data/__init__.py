"""The Data page."""

from gini_core.dashboard.pages.data.layout import page

__all__ = ["page"]

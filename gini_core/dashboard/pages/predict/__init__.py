"""The Predict page."""

from gini_core.dashboard.pages.predict.layout import page

__all__ = ["page"]

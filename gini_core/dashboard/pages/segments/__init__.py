"""The Segments page."""

from gini_core.dashboard.pages.segments.layout import page

__all__ = ["page"]

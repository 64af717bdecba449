"""The Explore page."""

from gini_core.dashboard.pages.explore.layout import page

__all__ = ["page"]

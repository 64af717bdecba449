"""The Learn page: a short course, practice and worksheets. Its words are in lessons/text/."""

from gini_core.dashboard.pages.learn.layout import page

__all__ = ["page"]

"""Lesson text, exercises and marking."""

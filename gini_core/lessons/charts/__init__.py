"""The lessons' own charts."""

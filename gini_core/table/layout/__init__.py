"""Which rows are names, which are data, and which are neither."""

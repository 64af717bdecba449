"""What a tree is. It knows nothing of files or of the search."""

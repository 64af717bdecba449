"""What there is to say about a tree, as values that every interface shows."""

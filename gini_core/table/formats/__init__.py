"""From bytes to a grid of cells, one file for each format."""

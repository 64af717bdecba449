"""Files to typed columns, and the bundled samples."""

"""A tree as rules, SQL, Python and JSON."""

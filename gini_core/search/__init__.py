"""Finding splits and growing trees. Start with scan.py."""

"""See why a decision tree splits where it does."""

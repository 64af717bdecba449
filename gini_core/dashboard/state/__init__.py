"""What a visitor has chosen, and how links and their browser keep it."""

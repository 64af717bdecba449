"""From a column of text to numbers, dates, true and false, or levels."""

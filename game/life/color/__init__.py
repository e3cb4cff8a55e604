"""Cell colors: their codes, how they blend, and what they look like."""

"""Splitting a pattern into objects, and finding what each one does."""

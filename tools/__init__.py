"""Benchmarks and generators for developers. They are not part of the installed game."""

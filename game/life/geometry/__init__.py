"""Cells, areas and lattices."""

"""Shapes, text and widgets, drawn in one batch."""

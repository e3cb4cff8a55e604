"""The character that walks, cuts and throws beads, and what it pushes and foresees."""

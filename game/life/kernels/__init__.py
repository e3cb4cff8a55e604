"""What the engines' kernels share: vectors of rows, rules as circuits, and machine instructions."""

"""The board: tiles, kernels, blending and analysis."""

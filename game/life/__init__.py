"""The board: its grid and engines, rules, colors, geometry and analysis."""

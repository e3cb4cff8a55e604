// The same numbers as `_Kind` in painter.py.
const float IMAGE = 1.0, TRIANGLE = 2.0, GLOW = 3.0, HEXAGON = 4.0, GLYPH = 5.0, TEXT = 6.0;

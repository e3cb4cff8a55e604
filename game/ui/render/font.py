"""Measures, wraps and lays out text with pyglet. Sizes and widths here are in pixels."""

import re
from bisect import bisect_right
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import accumulate, pairwise

import pyglet
from arcade.resources import resolve
from pyglet.text.document import UnformattedDocument
from pyglet.text.layout import IncrementalTextLayout, TextLayout

FontFinder = Callable[[str], str | None]  # names an installed font that has a character

_NAME = "Liberation Sans"
_DPI = 72  # so that a point is a pixel
_PAST_LATIN = "\u0180"
_SMALL = 24  # pixels

for _weight in ("Regular", "Bold"):
    pyglet.font.add_file(str(resolve(f":system:fonts/ttf/Liberation/Liberation_Sans_{_weight}.ttf")))


class Font:
    """The game's typeface in one size and weight."""

    def __init__(self, size: int, bold: bool, font_with: FontFinder) -> None:
        self.size, self._font_with = size, font_with
        # pyglet starts each letter on a whole pixel, which spaces small text unevenly. So small text is laid
        # out at twice its size, and shrunk as it is drawn.
        self.oversampling = 2 if size < _SMALL else 1
        points, weight = size * self.oversampling, "bold" if bold else "normal"
        self._style = {"font_name": _NAME, "font_size": points, "weight": weight, "color": (255,) * 4}
        self._load = partial(pyglet.font.load, size=points, weight=weight, dpi=_DPI)
        self._font = self._load(_NAME)
        self.width_of = lru_cache(maxsize=1024)(self._measure)
        self.pieces_of = lru_cache(maxsize=1024)(self._split)
        self.wrap = lru_cache(maxsize=64)(self._wrap)

    def lay_out(self, line: str, x: int, baseline: int, batch: pyglet.graphics.Batch) -> TextLayout:
        """Adds a line to a batch, in white and at `oversampling` times its size."""
        return TextLayout(self._document(line), x=x, y=baseline, anchor_y="baseline", dpi=_DPI, batch=batch)

    def shortened(self, line: str, width: float) -> str:
        """Returns the line, cut to a width with an ellipsis if it is wider."""
        if len(line) < 2 or self.width_of(line) <= width:
            return line
        kept = bisect_right(range(1, len(line) - 1), width, key=lambda end: self.width_of(line[:end] + "…"))
        return line[:kept] + "…"

    def _split(self, line: str, room: float) -> tuple[list[tuple[str, float]], int]:
        """Returns the pieces to draw a line in, with where each starts, and its width with a margin.

        Each digit is a piece, so that a changing number needs no new layout, which is slow.
        """
        pieces = re.findall(" *[0-9]|.+?(?= *[0-9]|$)", self.shortened(line, room))
        *starts, width = accumulate(map(self.width_of, pieces), initial=0.0)
        space = self.width_of(" ")
        indents = (len(piece) - len(piece.lstrip(" ")) for piece in pieces)
        placed = zip(pieces, starts, indents, strict=True)
        return [(piece[indent:], start + indent * space) for piece, start, indent in placed], round(width) + 2

    def _measure(self, line: str) -> float:
        self._add_fallbacks(line)
        glyphs, positions = self._font.get_glyphs(line)
        advances = (round(glyph.advance + at.x_advance) for glyph, at in zip(glyphs, positions, strict=True))
        return float(sum(advances) / self.oversampling)

    def _wrap(self, text: str, width: float, unit: str = "word") -> list[str]:
        room = max(int(width * self.oversampling), 0) + 1  # pyglet breaks a line that fills it exactly.
        document = self._document(text, unit)
        layout = IncrementalTextLayout(document, width=room, height=1, multiline=True, dpi=_DPI)
        starts = [layout.get_position_from_line(line) for line in range(layout.get_line_count())]
        layout.delete()
        lines = []
        for start, end in pairwise([*starts, len(text)]):
            line = text[start:end].strip()
            is_one_long_word = unit == "word" and self.width_of(line) > width  # a path, say
            lines += self._wrap(line, width, "char") if is_one_long_word else [line]
        return lines

    def _add_fallbacks(self, text: str) -> None:
        """Loads a system font for each script that the game's typeface may lack."""
        for name in {self._font_with(each) for each in text if each >= _PAST_LATIN} - {None, _NAME}:
            if (font := self._load(name)) not in self._font.fallbacks:
                self._font.add_fallback(font)

    def _document(self, text: str, wrap: str = "word") -> UnformattedDocument:
        self._add_fallbacks(text)
        document = UnformattedDocument(text)
        document.set_style(0, len(text), {**self._style, "wrap": wrap})
        return document

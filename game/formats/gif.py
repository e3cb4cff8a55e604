"""Encoding a looping GIF a frame at a time, so that no step is long and no frame is kept."""

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from game.life.colors import HUES, WHITE
from game.life.palette import BACKGROUND, PALETTE

_HUE_COUNT = 18
# Closest together in the dark, where the glow would show bands.
_SHADES = (0.025, 0.05, 0.08, 0.11, 0.15, 0.19, 0.24, 0.3, 0.38, 0.48, 0.62, 0.8, 1.0)
_CODES = (*(1 + index * HUES // _HUE_COUNT for index in range(_HUE_COUNT)), WHITE)
_COLORS = bytes(BACKGROUND) + bytes(
    round(dark + (channel - dark) * shade)
    for code in _CODES
    for shade in _SHADES
    for channel, dark in zip(PALETTE[code], BACKGROUND, strict=True)
)
_UNCHANGED = 255  # the transparent index, past the last color
_KEEP_LAST_FRAME = 1
_TRAILER = b";"


class Gif:
    def __init__(self, size: tuple[int, int]) -> None:
        self._palette = Image.new("P", (1, 1))
        self._palette.putpalette(_COLORS)
        blank = Image.new("P", size)
        blank.putpalette(_COLORS.ljust(3 * 256, b"\0"))
        header, _ = GifImagePlugin.getheader(blank, info={"loop": 0})
        self._content = bytearray().join(header)
        self._shown: NDArray[np.uint8] | None = None

    @property
    def byte_count(self) -> int:
        return len(self._content)

    def add(self, picture: Image.Image, milliseconds: int) -> None:
        """Stores only the pixels that differ from the frame before."""
        pixels = np.asarray(picture.quantize(palette=self._palette, dither=Image.Dither.NONE))
        if self._shown is None:
            frame, corner = Image.fromarray(pixels), (0, 0)
        else:
            has_changed = pixels != self._shown
            box = Image.fromarray(has_changed).getbbox() or (0, 0, 1, 1)
            frame, corner = Image.fromarray(np.where(has_changed, pixels, _UNCHANGED)).crop(box), box[:2]
        self._shown = pixels
        self._content += b"".join(
            GifImagePlugin.getdata(
                frame, corner, duration=milliseconds, transparency=_UNCHANGED, disposal=_KEEP_LAST_FRAME
            )
        )

    def content(self) -> bytes:
        return bytes(self._content) + _TRAILER

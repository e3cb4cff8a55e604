"""Encoding a looping GIF a frame at a time, so that no step is long and no frame is kept."""

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from game.life.color.codes import HUE_NAMES, HUES, WHITE
from game.life.color.palette import BACKGROUND, PALETTE

_MOST_SHADES = 22  # More would cost bytes and hardly show.
_SMOOTH_HUES = 18
_UNCHANGED = 255  # the transparent index, past the last color
_KEEP_LAST_FRAME = 1
_TRAILER = b";"


class Gif:
    def __init__(self, size: tuple[int, int], blend: str) -> None:
        colors = _colors_for(blend)
        self._palette = Image.new("P", (1, 1))
        self._palette.putpalette(colors)
        blank = Image.new("P", size)
        blank.putpalette(colors.ljust(3 * 256, b"\0"))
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


def _colors_for(blend: str) -> bytes:
    """Shades from the background up to each color that the blend makes."""
    hues = _SMOOTH_HUES if blend == "smooth" else len(HUE_NAMES)
    codes = (*(1 + index * HUES // hues for index in range(hues)), WHITE)
    count = min((_UNCHANGED - 1) // len(codes), _MOST_SHADES)
    # Closest together in the dark, where the glow would show bands.
    shades = [0.4 * share + 0.6 * share**4 for share in np.linspace(0, 1, count + 1)[1:]]
    return bytes(BACKGROUND) + bytes(
        round(dark + (channel - dark) * shade)
        for code in codes
        for shade in shades
        for channel, dark in zip(PALETTE[code], BACKGROUND, strict=True)
    )

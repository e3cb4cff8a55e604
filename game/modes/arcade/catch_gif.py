"""Paints a catch as a GIF: the fire grows, the wake closes, and the number comes up."""

from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from game.disk import replace_file
from game.formats.animation import GifEncoder
from game.formats.pictures import BoardPainter
from game.jobs import Job, in_thread, portion
from game.life.color.codes import BACKGROUND, CODES, PALETTE, WHITE
from game.life.geometry import cells
from game.life.geometry.cells import Area, carry_over
from game.life.geometry.lattice import SQUARE
from game.modes.arcade.best_catch import Clip, Moment

_DELAY, _LAST_DELAY = 70, 1600  # milliseconds
_HAUL = (0, 0, 0.05, 0.15, 0.3, 0.5, 0.7, 0.87, 0.96, 1)  # how far the catch has flown, in each last frame
_WIDTH, _HEIGHT = 640, 480
_ASH_BRIGHTNESS = 95
_INK, _AURA, _GOLD = (PALETTE[code] for code in (WHITE, CODES["blue"], CODES["yellow"]))


def write_clip(clip: Clip, path: Path) -> Job[None]:
    """If canceled, it writes nothing."""
    caught = clip.caught
    held = Area.bounding(caught.catch.cells if caught.loop is None else caught.loop.astype(np.int64))
    unit = min(max(held.width // 3, held.height * 4 // 9, 20), 150)
    area = Area(int(held.center[0]) - 2 * unit, int(held.center[1] - 1.6 * unit), 4 * unit, 3 * unit)
    # Painted large and reduced, for smooth lines.
    board, gif = (
        BoardPainter(area, SQUARE, max(2 * _WIDTH, 4 * area.width)),
        GifEncoder((_WIDTH, _HEIGHT), "wheel"),
    )

    def add(moment: Moment, haul: float | None) -> None:
        gif.add(_picture(clip, board, area, moment, haul), _LAST_DELAY if haul == 1 else _DELAY)

    *before, after = clip.moments
    frames = [*(partial(add, each, None) for each in before), *(partial(add, after, each) for each in _HAUL)]
    for done, frame in enumerate(frames):  # One takes longer than a frame of the window.
        yield from portion(in_thread(frame), done / len(frames), 1)
    replace_file(path, gif.content())


def _picture(clip: Clip, board: BoardPainter, area: Area, moment: Moment, haul: float | None) -> Image.Image:
    caught, catch, zoom = clip.caught, clip.caught.catch, board.size[0] / area.width
    colors, is_fire = np.zeros((2, area.height, area.width), np.uint8)
    carry_over(moment.colors, moment.area, colors, area)
    carry_over(np.unpackbits(moment.is_fire, axis=1, bitorder="little"), moment.area, is_fire, area)
    # The catch flies to the flyer, and leaves a dim copy of itself.
    for share, is_bright in () if haul is None else ((0, False), (haul, True)):
        flown = (catch.cells * (1 - share) + moment.flyers[caught.actor][0] * share).astype(np.int64)
        xs, ys = (flown[is_seen := area.holds_each(flown)] - area[:2]).T
        colors[ys, xs], is_fire[ys, xs] = catch.colors[is_seen], is_bright
    picture = board.paint_dots(colors, np.where(is_fire, 255, _ASH_BRIGHTNESS).astype(np.uint8))

    pen, size = ImageDraw.Draw(picture, "RGBA"), picture.width / _WIDTH

    def trace(points: cells.Path) -> None:
        for color, width in (((*_AURA, 110), 8), (_INK, 2.5)):
            pen.line(((points - area[:2]) * zoom).ravel().tolist(), color, round(width * size))

    if haul is not None and caught.loop is not None:
        pen.polygon(((caught.loop - area[:2]) * zoom).ravel().tolist(), (*_AURA, round(60 * (1 - haul) ** 2)))
        trace(np.concatenate((caught.loop, caught.loop[:1])))
    for place, wake in moment.flyers:
        trace(np.concatenate((wake, [place])))
        x, y = (np.subtract(place, area[:2]) * zoom).tolist()
        pen.circle((x, y), 12 * size, _INK, _AURA, round(2.5 * size))
        for side in (-3.5, 3.5):
            pen.circle((x + side * size, y - size), 2.2 * size, BACKGROUND)

    lines = [("Lifewake", (16, 22), 22, _INK, "lm"), (clip.land, (_WIDTH - 16, 22), 17, _INK, "rm")]
    if haul:
        x, y = _WIDTH // 2, _HEIGHT // 2
        lines.append((f"{catch.fire_count:,}", (x, y - 10), round(50 + 42 * haul**0.5), _INK, "mm"))
        lines.append((f"cells caught, for {caught.points:,} points", (x, y + 52), 22, _GOLD, "mm"))
    for text, (x, y), height, color, anchor in lines:
        font = ImageFont.load_default(height * size)
        for edge, width in ((BACKGROUND, 3 + height / 25), (color, height / 40)):  # The second makes it bold.
            pen.text((x * size, y * size), text, edge, font, anchor, stroke_width=round(width * size))
    return picture.resize((_WIDTH, _HEIGHT), Image.Resampling.BOX)

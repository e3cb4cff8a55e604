"""Films the real window while a bot plays Arcade, for the README: `python -m tools.record_play`."""

import argparse
import os
import tempfile
import time
from pathlib import Path

import arcade
from PIL import Image

from game.ui.app.launch import open_window
from tools.piloted import PilotedScreen, run_in

FRAME = 0.06  # seconds; a GIF counts in hundredths
SIZE = (704, 396)
_SETTLING = 0.25  # seconds for the screen to fade in, before the first frame


def film(land: int, seed: int, start: float, seconds: float) -> list[Image.Image]:
    window = open_window(has_sound=False)
    while not window.app.warmup.is_ready:
        time.sleep(0.1)
    window.navigation.show(lambda: PilotedScreen(window.app, run_in(land, seed), start - _SETTLING))

    frames = []
    for index in range(round((_SETTLING + seconds) / FRAME)):
        window.on_update(FRAME)
        window.on_draw()
        if index * FRAME >= _SETTLING:
            frames.append(arcade.get_image().convert("RGB").resize(SIZE, Image.Resampling.LANCZOS))
    window.close()
    return frames


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--land", type=int, default=4)
    parser.add_argument("--seed", type=int, default=8)
    parser.add_argument("--start", type=float, default=_SETTLING)
    parser.add_argument("--seconds", type=float, default=6.8)
    parser.add_argument("--output", type=Path, default=Path("docs/play.gif"))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["LIFEWAKE_HOME"] = home
        frames = film(options.land, options.seed, options.start, options.seconds)

    samples = frames[:: max(len(frames) // 12, 1)]
    strip = Image.new("RGB", (SIZE[0], SIZE[1] * len(samples)))
    for index, frame in enumerate(samples):
        strip.paste(frame, (0, SIZE[1] * index))
    palette = strip.quantize(127, Image.Quantize.MAXCOVERAGE, kmeans=3)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(options.output, save_all=True, append_images=rest, duration=round(1000 * FRAME), loop=0)


if __name__ == "__main__":
    main()

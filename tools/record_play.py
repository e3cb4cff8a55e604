"""Films the real window while the autopilot plays a level, for the README: `python -m tools.record_play`."""

import argparse
import os
import tempfile
import time
from pathlib import Path

import arcade
from PIL import Image

from game.modes.campaign.autopilot import Autopilot
from game.modes.campaign.stages import Stage, find_stage
from game.sim.commands import Command
from game.ui.app.launch import open_window
from game.ui.app.services import Services
from game.ui.screens.level.screen import LevelScreen

FRAME = 0.06  # seconds; a GIF counts in hundredths
SIZE = (800, 450)


class PilotedScreen(LevelScreen):
    """The autopilot stands in for the player's hands, so that the HUD is not that of "Show me"."""

    def __init__(self, app: Services, stage: Stage) -> None:
        super().__init__(app, stage)
        self._pilot, self.has_begun = Autopilot(self.attempt), True

    def command(self) -> Command:
        return self._pilot.command()


def film(level: str, start: float, seconds: float) -> list[Image.Image]:
    window = open_window(has_sound=False)
    while not window.app.warmup.is_ready:
        time.sleep(0.1)
    window.navigation.show(lambda: PilotedScreen(window.app, find_stage(level)))

    frames = []
    for index in range(round((start + seconds) / FRAME)):
        window.on_update(FRAME)
        window.on_draw()
        if index * FRAME >= start:
            frames.append(arcade.get_image().convert("RGB").resize(SIZE, Image.Resampling.LANCZOS))
    window.close()
    return frames


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--level", default="1-6")
    parser.add_argument("--start", type=float, default=0.5)
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--output", type=Path, default=Path("docs/play.gif"))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["LIFEWAKE_HOME"] = home
        frames = film(options.level, options.start, options.seconds)

    samples = frames[:: max(len(frames) // 12, 1)]
    strip = Image.new("RGB", (SIZE[0], SIZE[1] * len(samples)))
    for index, frame in enumerate(samples):
        strip.paste(frame, (0, SIZE[1] * index))
    palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(options.output, save_all=True, append_images=rest, duration=round(1000 * FRAME), loop=0)


if __name__ == "__main__":
    main()

"""Drives the real window with real X events. Time is ours, so that a slow machine changes no result."""

import subprocess
import time

import numpy as np

from game.modes.campaign.flight_pilot import pilot_of

FRAME = 1 / 30
_PAUSING = {"click", "key", "keydown", "keyup", "type"}  # Left alone, xdotool sleeps after each of these.


class Driver:
    def __init__(self, window):
        self.window, self.app = window, window.app
        self.id = str(window._window)
        self._xdotool("windowmove", self.id, 0, 0, "windowfocus", "--sync", self.id)
        self.take_events()

    @property
    def scene(self):
        return self.window.scene

    @property
    def words(self):
        return " | ".join(self.window.painter.words)

    def send(self, *arguments):
        self._xdotool(*arguments)
        self.wait(FRAME)

    def _xdotool(self, command, *arguments):
        haste = ["--delay", "0"] if command in _PAUSING else []
        subprocess.run(["xdotool", command, *haste, *map(str, arguments)], check=True, timeout=20)
        self.window.get_location()  # A round trip: the events are now in our queue.

    def take_events(self):
        if self.window.display.poll():  # As the real loop does, or clipboard requests are never seen.
            self.window.display.select()
        self.window.dispatch_events()

    def wait(self, seconds, frame=FRAME):
        """Runs frames. Only the last is drawn."""
        for _ in range(max(round(seconds / frame), 1)):
            self.take_events()
            self.window.on_update(frame)
        self.draw()
        self.window.flip()

    def draw(self):
        """Draws a frame in full but fills only one pixel, since filling takes nine tenths of the time."""
        self.window.ctx.screen.scissor = 0, 0, 1, 1
        try:
            self.window.on_draw()
        finally:
            self.window.ctx.screen.scissor = None

    def words_with_forecast(self):
        """What the screen says after a quarter of a second's frames, in which the aim's forecast is made."""
        for _ in range(15):
            self.draw()
        return self.words

    def until(self, condition, seconds=20):
        for _ in range(round(seconds / 0.1)):
            if condition():
                return
            self.wait(0.1)
        raise AssertionError(f"it never happened; the screen says: {self.words}")

    def warm_up(self):
        """Waits for the kernels. No time passes in the game, so the title's demo has yet to start."""
        while not self.app.warmup.is_ready:
            time.sleep(0.002)
        self.draw()

    def key(self, *names):
        for name in names:
            self.send("key", name)

    def type(self, text):
        for character in text:
            self.send("type", character)

    def drag(self, start, end, button=1):
        self.point_at(start)
        self.send("mousedown", button)
        self.point_at(end)
        self.send("mouseup", button)

    def finish_work(self):
        """Runs frames until the sandbox has no job or travel left."""
        while self.scene.is_busy:
            self.wait(FRAME)

    def hold(self, name, seconds):
        self.send("keydown", name)
        self.wait(seconds)
        self.send("keyup", name)

    def pixel(self, point):
        return [int(value * self.window.painter.scale) for value in point]

    def point(self, point):
        self.send("mousemove", *self.pixel(point))

    def point_at(self, cell):
        self.point(self.camera.middle_of(cell))

    def click(self, cell, button=1):
        self.point_at(cell)
        self.send("click", button)

    def spot(self, name):
        return next(spot for spot in self.window.widgets.spots if spot.name == name)

    def press(self, name):
        self.point(self.spot(name).rect.center)
        self.send("click", 1)

    def walk_to(self, place):
        """Steers with WASD, the way a player would."""
        held = set()
        for _ in range(600):
            character = self.player.character
            x, y = (
                place[i] + 0.5 - character.position[i] - 0.09 * character.body.velocity[i] for i in (0, 1)
            )
            wanted = {key for key, gap in (("d", x), ("a", -x), ("s", y), ("w", -y)) if gap > 0.6}
            changes = [word for key in held - wanted for word in ("keyup", key)]
            changes += [word for key in wanted - held for word in ("keydown", key)]
            held = wanted
            self.send(*changes) if changes else self.window.on_update(FRAME)
            if not held:
                return self.wait(0.3)
        raise AssertionError(f"stuck at {character.position}")

    def win_level(self):
        """Gives the level the autopilot's commands as the player's own, and waits for the result."""
        session = self.scene.session
        pilot = pilot_of(session.attempt)
        while not session.attempt.outcome:
            session.tick(pilot.command())
        self.key("space")
        self.until(lambda: self.scene.dialog)

    @property
    def player(self):
        return self.scene.rig.player

    @property
    def camera(self):
        return self.scene.rig.camera if hasattr(self.scene, "rig") else self.scene.view.camera

    def resize(self, width, height):
        self.send("windowsize", "--sync", self.id, width, height)
        self.wait(0.1)

    def screenshot(self):
        """The frame as RGB, indexed [y, x]."""
        self.window.on_draw()
        width, height = self.window.get_framebuffer_size()
        data = self.window.ctx.screen.read(viewport=(0, 0, width, height), components=4)
        return np.frombuffer(data, np.uint8).reshape(height, width, 4)[::-1, :, :3].astype(int)

    def color_seen(self, cell):
        camera = self.camera
        x, y = camera.middle_of(cell)
        x, y = self.pixel((x - 0.2 * camera.zoom, y))
        return self.screenshot()[y, x]

"""What events sound like. Each hue has a note, so a collapse plays a chord."""

import math

import numpy as np

from game.life.color.codes import HUE_NAMES, name_of
from game.life.geometry.cells import Area, Box
from game.modes.arcade import events as arcade
from game.modes.endless import events as endless
from game.play import events as creatures
from game.play.catches import hues_of, is_good
from game.play.wildfire import events as wildfire
from game.sim import events
from game.sim.flying.fire import ASH, FireMap

FIRE_TICKS = 10  # between two measures of the fire
_FIRE_COLUMNS = 160  # of cells that are sampled, across a view of any scale
_BLAZE = 0.03  # the share of a view that burns in a large fire
_CHORD_SIZE = 3
_FASTEST_BEAT = 6  # generations a second; past this it would be a buzz
_PLAIN_SOUNDS: dict[type, str] = {
    events.Chipped: "chip",
    events.Marked: "mark",
    events.Refused: "refuse",
    events.Dashed: "dash",
    events.Thrown: "throw",
    events.Kicked: "kick",
    events.Hurt: "hurt",
    endless.Wilted: "hurt",
    events.Pulsed: "pulse",
    events.Achieved: "achieve",
    endless.Rained: "wave",
    events.Won: "win",
    events.Lost: "lose",
    events.Plowed: "cut",
    creatures.Warned: "warn",
    creatures.Charged: "charge",
    creatures.Bitten: "kick",
    creatures.Destroyed: "chip",
    wildfire.Mended: "achieve",
    wildfire.Downed: "lose",
    wildfire.Revived: "achieve",
    wildfire.RingFilled: "achieve",
    arcade.LessonsEnded: "wave",
    arcade.LandEntered: "wave",
    arcade.GuardianWoke: "wave",
    arcade.GuardianStruck: "pulse",
    arcade.GuardianBeaten: "win",
}


def sounds_of(event: events.Event, pace: float) -> list[str]:
    match event:
        case events.Beat():
            return ["beat"] if pace <= _FASTEST_BEAT else []
        case events.Cut(color=color):
            return ["cut", name_of(color)]
        case events.Landed(color=color) | events.PickedUp(color=color) | wildfire.ItemLanded(color=color):
            return [name_of(color)]
        case events.Collapsed(cells=cells):
            return ["collapse", *_chord([name_of(color) for _, color in cells])]
        case events.Caught(catch=catch) if not event.is_empty:
            return ["collapse", *_chord(list(map(name_of, catch.colors.tolist())))]
        case events.WakeLost(points):
            return ["sizzle"] * (len(points) > 20)
    return [_PLAIN_SOUNDS[type(event)]] if type(event) in _PLAIN_SOUNDS else []


def flight_sounds_of(event: events.Event) -> list[str]:
    """In flight the music keeps the beat, and a catch rises with its chain."""
    if not isinstance(event, events.Caught):
        return sounds_of(event, math.inf)
    if not is_good(event):
        return [] if event.is_empty else ["cut"]
    return [
        f"catch-{min(max(event.chain, 1), 8)}",
        *hues_of(event.catch)[:3],
        *["collapse"] * (event.weight >= 0.85),
    ]


def fire_gains(fire: FireMap, seen: Box) -> tuple[float, float]:
    """How loud the fire in a view is on the left and on the right, from 0 to 1."""
    stride = max(round(seen.width / _FIRE_COLUMNS), 1)
    kinds = fire.kinds_in(Area(*map(round, seen)))[::stride, ::stride]
    columns = np.flatnonzero(kinds > ASH) % kinds.shape[1]
    if not len(columns):
        return 0, 0
    loudness, side = math.tanh(len(columns) / kinds.size / _BLAZE) ** 0.7, columns.mean() / kinds.shape[1]
    return loudness * math.cos(side * math.pi / 2), loudness * math.sin(side * math.pi / 2)


def _chord(colors: list[str]) -> list[str]:
    """The colors' notes, with a third and a fifth above the first added to make up a chord."""
    root = HUE_NAMES.index(colors[0]) if colors[0] in HUE_NAMES else 1
    filling = [HUE_NAMES[(root + step) % len(HUE_NAMES)] for step in (2, 4)]
    notes = list(dict.fromkeys(colors + filling))
    return notes[: max(len(set(colors)), _CHORD_SIZE)]

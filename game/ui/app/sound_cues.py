"""What events sound like. Each hue has a note, so a collapse plays a chord."""

from game.life.color.codes import HUE_NAMES, name_of
from game.sim import events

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
    events.Wilted: "hurt",
    events.Pulsed: "pulse",
    events.Achieved: "achieve",
    events.Announced: "wave",
    events.Won: "win",
    events.Lost: "lose",
}


def sounds_of(event: events.Event, pace: float) -> list[str]:
    match event:
        case events.Beat():
            return ["beat"] if pace <= _FASTEST_BEAT else []
        case events.Cut(color=color):
            return ["cut", name_of(color)]
        case events.Landed(color=color) | events.PickedUp(color=color):
            return [name_of(color)]
        case events.Collapsed(cells=cells) | events.Encircled(cells=cells):
            return ["collapse", *_chord([name_of(color) for _, color in cells])]
    return [_PLAIN_SOUNDS[type(event)]] if type(event) in _PLAIN_SOUNDS else []


def _chord(colors: list[str]) -> list[str]:
    """The colors' notes, with a third and a fifth above the first added to make up a chord."""
    root = HUE_NAMES.index(colors[0]) if colors[0] in HUE_NAMES else 1
    filling = [HUE_NAMES[(root + step) % len(HUE_NAMES)] for step in (2, 4)]
    notes = list(dict.fromkeys(colors + filling))
    return notes[: max(len(set(colors)), _CHORD_SIZE)]

"""The settings that have a value, and what the screen says about each."""

from collections.abc import Callable
from dataclasses import dataclass

from game.store.settings import Preferences


def _percent(value: int) -> str:
    return f"{value}%"


def _memory(mebibytes: int) -> str:
    return f"{mebibytes} MiB" if mebibytes < 1024 else f"{mebibytes / 1024:.4g} GiB"


@dataclass(frozen=True)
class Option:
    """One setting and its text. It is a switch, unless it has steps."""

    field: str  # of `Preferences`
    title: str
    remark: str
    steps: tuple[int, ...] = ()
    spelled: Callable[[int], str] = _percent
    has_slider: bool = False
    sound: str = "button"  # played after a change, as a sample

    def value(self, chosen: Preferences) -> int:
        return int(getattr(chosen, self.field))

    def stepped(self, chosen: Preferences, way: int) -> int:
        """The next value up or down. A file may hold one between two steps."""
        value, steps = self.value(chosen), self.steps or (False, True)
        return next((step for step in steps[::way] if (step - value) * way > 0), value)

    def cycled(self, chosen: Preferences) -> int:
        following = self.stepped(chosen, 1)
        return following if following != self.value(chosen) else next(iter(self.steps), False)


def _volume(field: str, title: str, remark: str, sound: str) -> Option:
    return Option(field, title, remark, tuple(range(0, 101, 10)), has_slider=True, sound=sound)


DISPLAY = (
    Option("full_screen", "Full screen", "{FULL_SCREEN} switches it on any screen."),
    Option(
        "text_size",
        "Text size",
        "Enlarges panels too. Crowded screens, such as the sandbox, stop at 125%.",
        (100, 110, 125, 150),
    ),
    Option("color_glyphs", "Color glyphs", "Each color also has a mark of its own."),
    Option("reduced_motion", "Reduced motion", "No shaking, sparks, pulsing or zooming, and a still title."),
)
SOUND = (
    _volume("volume", "Volume", "All sound. At 0% the game is silent.", "cut"),
    _volume("effects_volume", "Effects", "Cuts, dashes, hits and buttons.", "cut"),
    _volume("notes_volume", "Notes", "Each color has a note, and a collapse plays a chord.", "green"),
    _volume("beat_volume", "Beat", "A pulse on every generation.", "beat"),
)
PLAY = (
    Option(
        "game_speed",
        "Game speed",
        "Slows levels and endless mode, the character and the clock alike.",
        tuple(range(50, 101, 10)),
        has_slider=True,
    ),
    Option("unlimited_focus", "Unlimited focus", "The focus meter never drains."),
    Option("no_damage", "No damage", "A hit costs no hull, but it still loses the no-damage medal."),
    Option("toggles", "Toggle in place of hold", "One press starts focus or hurry, and the next ends it."),
    Option("swapped_sticks", "Swap the sticks", "On a gamepad, move with the right and aim with the left."),
    Option(
        "board_memory_mib",
        "Board memory",
        "A board that needs more than this pauses, and says so.",
        tuple(2**power for power in range(8, 17)),
        _memory,
    ),
)

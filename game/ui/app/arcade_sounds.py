"""What Arcade sounds like. Its music is played note by note on the generations, and builds with the chain."""

from typing import NamedTuple

from game.life.color.codes import name_of
from game.modes.arcade import events as happened
from game.modes.arcade.run import ArcadeRun
from game.modes.arcade.tuning import CHAIN_FIRE
from game.sim import events
from game.sim.flight import Plowed, WakeLost

_BAR = 16  # generations, which makes 120 beats a minute
_LOW_LIGHT = 25
_PLAIN_SOUNDS: dict[type, str] = {
    events.Dashed: "dash",
    events.Thrown: "throw",
    events.Refused: "refuse",
    events.Hurt: "hurt",
    events.Won: "win",
    events.Lost: "lose",
    happened.Warned: "warn",
    happened.Charged: "charge",
    happened.Bitten: "kick",
    happened.Destroyed: "chip",
    happened.Mended: "achieve",
    happened.RingFilled: "achieve",
    happened.LandEntered: "wave",
    happened.GuardianWoke: "wave",
    happened.CoreCaught: "pulse",
    happened.GuardianBeaten: "win",
}


class Tune(NamedTuple):
    """A land's music. All use the white keys, so the hues' notes fit any of them."""

    chords: tuple[int, ...]  # the root of each bar, as a step of the scale from C
    bass: str  # a bar of sixteenths, with x where it plays
    melody: str  # two bars, with a digit for each note: its steps above the chord's root


TUNES = (
    Tune((0, 4, 5, 3, 0, 4, 3, 3), "x.....x.x.......", "4...2.4.7...4...2...0.2.4......."),
    Tune((1, 1, 3, 4, 1, 1, 0, 5), "x...x..xx...x...", "0..04.4.7..64...0..02.2.4.2.1..."),
    Tune((5, 5, 3, 4, 5, 5, 1, 2), "x..x..x...x.x...", "7..4..2...4.0...7..4..8...7.4..."),
    Tune((3, 4, 2, 5, 3, 4, 5, 5), "x.x...x.x.x...x.", "7.6.4.2.7.6.4.2.9.7.4.2.4...2..."),
    Tune((2, 3, 2, 1, 2, 3, 4, 3), "x.xx..x.x.xx..x.", "0.1.0.4.0.1.0.7.0.1.0.4.8.7.4.1."),
)


def music_at(generation: int, ring: int, intensity: int) -> list[str]:
    """The notes that start on a generation. Each step of `intensity` up to 7 adds a part."""
    tune, (bar, step) = TUNES[ring % len(TUNES)], divmod(generation, _BAR)
    root, note = tune.chords[bar % len(tune.chords)], tune.melody[generation % len(tune.melody)]
    parts = (
        (0, step == 0, f"pad-{root}"),
        (0, tune.bass[step] == "x" and (intensity or step == 0), f"bass-{root}"),
        (2, step % 4 == 0, "drum"),
        (3, step % 4 == 2, "hat"),
        (4, note != ".", f"pluck-{root + int(note.replace('.', '0'))}"),
        (5, step % 8 == 4, "snare"),
        (7, note == "." and step % 2 == 0, f"pluck-{root + (0, 2, 4, 7)[step // 2 % 4]}"),
        (7, step % 2 == 1, "hat"),
    )
    return [f"music/{name}" for least, plays, name in parts if plays and intensity >= least]


def sounds_of(event: events.Event, run: ArcadeRun) -> list[str]:
    match event:
        case events.Beat(generation):
            is_low = run.progress.light < _LOW_LIGHT and generation % 4 == 0
            return (
                music_at(generation, run.ring, max(run.progress.chain, 5 * bool(run.cores)))
                + ["mark"] * is_low
            )
        case happened.Caught(catch=catch, hues=hues, chain=chain) if (
            catch.fire_count >= CHAIN_FIRE or event.creatures
        ):
            return [f"catch-{min(max(chain, 1), 8)}", *hues[:3], *["collapse"] * (catch.fire_count >= 50)]
        case happened.Caught() | Plowed():
            return ["cut"]
        case WakeLost(points):
            return ["sizzle"] * (len(points) > 20)
        case happened.Unpacked(color=color):
            return [name_of(color)]
    return [_PLAIN_SOUNDS[type(event)]] if type(event) in _PLAIN_SOUNDS else []

"""What Arcade sounds like. Its music is played note by note on the generations, and builds with the chain."""

from game.life.color.codes import name_of
from game.modes.arcade import events as happened
from game.modes.arcade.run import ArcadeRun
from game.modes.arcade.tuning import CHAIN_FIRE
from game.sim import events
from game.sim.flight import Plowed, WakeLost
from game.ui.app.music import LAND_TUNES, music_at

_LOW_LIGHT = 25
_PLAIN_SOUNDS: dict[type, str] = {
    events.Dashed: "dash",
    events.Thrown: "throw",
    events.Refused: "refuse",
    events.Hurt: "hurt",
    events.Achieved: "achieve",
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


def sounds_of(event: events.Event, run: ArcadeRun) -> list[str]:
    if not isinstance(event, events.Beat):
        return flight_sounds_of(event)
    tune, intensity = LAND_TUNES[run.ring % len(LAND_TUNES)], max(run.progress.chain, 5 * bool(run.cores))
    is_low = run.progress.light < _LOW_LIGHT and event.generation % 4 == 0
    return music_at(tune, event.generation, intensity) + ["mark"] * is_low


def flight_sounds_of(event: events.Event) -> list[str]:
    match event:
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

"""Synthesizes every file in assets/sounds: `python -m tools.make_sounds`."""

import wave
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from game.life.color.codes import NAMES
from game.resources import ASSETS

Samples = NDArray[np.float64]

RATE = 22_050
# Semitones from middle C for each color. The scale is pentatonic, so any of them make a chord.
PITCHES = dict(zip(NAMES, (12, 14, 16, 19, 21, 24, 7), strict=True))
_MAJOR = (0, 2, 4, 5, 7, 9, 11)
_PENTATONIC = (7, 9, 12, 14, 16, 19, 21, 24, 26, 28)


def hertz(semitones: float) -> float:
    return float(261.63 * 2 ** (semitones / 12))


def envelope(seconds: float, attack: float = 0.004) -> Samples:
    """A quick rise and a decay that ends at zero, so that neither end clicks."""
    share = np.linspace(0, 1, round(seconds * RATE))
    return np.asarray(np.minimum(share * seconds / attack, 1) * np.exp(-4 * share) * (1 - share))


def tone(
    start: float, seconds: float, end: float | None = None, overtones: Sequence[float] = (1, 0.3, 0.1)
) -> Samples:
    """A note that slides from one frequency to another."""
    shape = envelope(seconds)
    phase = np.cumsum(np.geomspace(start, end or start, len(shape))) * 2 * np.pi / RATE
    partials = [level * np.sin(order * phase) * shape**order for order, level in enumerate(overtones, 1)]
    return np.asarray(np.sum(partials, axis=0) / sum(overtones))


def hiss(seconds: float, dullness: int, attack: float = 0.004) -> Samples:
    shape = envelope(seconds, attack)
    noise = np.convolve(np.random.default_rng(0).uniform(-1, 1, len(shape)), np.hanning(dullness + 2), "same")
    return np.asarray(shape * noise / np.abs(noise).max())


def mix(*parts: Samples, stagger: float = 0) -> Samples:
    starts = [round(index * stagger * RATE) for index in range(len(parts))]
    whole = np.zeros(max(start + len(part) for start, part in zip(starts, parts, strict=True)))
    for start, part in zip(starts, parts, strict=True):
        whole[start : start + len(part)] += part
    return whole


def tune(semitones: Sequence[float], stagger: float, seconds: float) -> Samples:
    return mix(*(tone(hertz(pitch), seconds) for pitch in semitones), stagger=stagger)


def sounds() -> dict[str, tuple[Samples, float]]:
    """Each sound and how loud its peak is."""
    return {
        **{color: (tone(hertz(pitch), 0.9), 0.2) for color, pitch in PITCHES.items()},
        "beat": (tone(130, 0.11, 60), 0.1),
        "cut": (mix(tone(1800, 0.08, 500), hiss(0.06, 3)), 0.18),
        "chip": (mix(tone(2400, 0.07), tone(3170, 0.05), hiss(0.03, 2)), 0.18),
        "collapse": (tone(150, 0.4, 50), 0.28),
        "mark": (tone(hertz(26), 0.08), 0.14),
        "refuse": (tune((-8, -10), 0.07, 0.09), 0.16),
        "dash": (hiss(0.22, 10, attack=0.04), 0.18),
        "throw": (tone(400, 0.14, 900), 0.16),
        "kick": (mix(tone(200, 0.12, 90), hiss(0.05, 14)), 0.22),
        "hurt": (mix(tone(220, 0.45, 70, (1, 0.8, 0.6, 0.5)), hiss(0.25, 8)), 0.4),
        "pulse": (mix(tone(300, 0.6, 40), hiss(0.5, 24)), 0.4),
        "achieve": (tune((19, 24), 0.09, 0.5), 0.22),
        "wave": (tune((-5, -5, 2), 0.16, 0.35), 0.26),
        "rewind": (tone(1200, 0.3, 200), 0.18),
        "win": (tune((0, 7, 12, 16, 19, 24), 0.085, 1.1), 0.36),
        "lose": (tune((4, 2, -1, -8), 0.16, 0.7), 0.3),
        "button": (tone(hertz(19), 0.07), 0.12),
        "warn": (tune((18, 17), 0.07, 0.1), 0.13),
        "charge": (mix(tone(160, 0.4, 640, (1, 0.7, 0.5)), hiss(0.35, 6, attack=0.1)), 0.2),
        "sizzle": (hiss(0.4, 2, attack=0.02), 0.11),
        # Each link of a chain starts a step higher.
        **{f"catch-{link}": (catch(_PENTATONIC[link - 1 : link + 2]), 0.3) for link in range(1, 9)},
        **{f"music/{name}": sound for name, sound in instruments().items()},
    }


def catch(semitones: Sequence[float]) -> Samples:
    """A snap, and a quick run of notes upward."""
    return mix(mix(tone(260, 0.14, 70), hiss(0.05, 4) / 2), tune(semitones, 0.045, 0.45), stagger=0.02)


def scale_note(step: int, octave: int) -> float:
    """The frequency of a white key, counted from a C."""
    return hertz(_MAJOR[step % 7] + 12 * (step // 7 + octave))


def pad(root: int) -> Samples:
    """A soft chord that lasts a bar. Each note is doubled a little out of tune."""
    times = np.arange(round(2.4 * RATE)) / RATE
    voices = [
        scale_note((root + step) % 7, -1 + (step > 0)) * detune
        for step in (0, 2, 4)
        for detune in (0.997, 1.003)
    ]
    chord = np.sum(
        [np.sin(2 * np.pi * voice * times) + np.sin(4 * np.pi * voice * times) / 6 for voice in voices],
        axis=0,
    )
    return np.asarray(chord * np.sin(np.pi * times / times[-1]))


def instruments() -> dict[str, tuple[Samples, float]]:
    """The notes that Arcade's music is played from."""
    return {
        **{f"pad-{root}": (pad(root), 0.07) for root in range(6)},
        **{
            f"bass-{root}": (tone(scale_note(root, -2), 0.45, overtones=(1, 0.7, 0.4, 0.2)), 0.17)
            for root in range(6)
        },
        **{
            f"pluck-{step}": (tone(scale_note(step, 0), 0.4, overtones=(1, 0.2, 0.35)), 0.09)
            for step in range(15)
        },
        "drum": (tone(140, 0.2, 42, (1,)), 0.2),
        "snare": (mix(hiss(0.14, 3), tone(210, 0.08) / 2), 0.08),
        "hat": (np.diff(hiss(0.05, 1), prepend=0) * envelope(0.05), 0.035),
    }


def pcm(samples: Samples, peak: float) -> bytes:
    return bytes((samples * peak * 32767 / np.abs(samples).max()).round().astype("<i2").tobytes())


def main() -> None:
    (ASSETS / "sounds" / "music").mkdir(exist_ok=True)
    for name, (samples, peak) in sounds().items():
        with wave.open(str(ASSETS / "sounds" / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(pcm(samples, peak))


if __name__ == "__main__":
    main()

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
    }


def pcm(samples: Samples, peak: float) -> bytes:
    return bytes((samples * peak * 32767 / np.abs(samples).max()).round().astype("<i2").tobytes())


def main() -> None:
    for name, (samples, peak) in sounds().items():
        with wave.open(str(ASSETS / "sounds" / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(pcm(samples, peak))


if __name__ == "__main__":
    main()

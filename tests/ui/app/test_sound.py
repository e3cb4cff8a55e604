import wave

import numpy as np
import pytest

from game.life.color.codes import CODES
from game.resources import ASSETS
from game.sim import events
from tools.make_sounds import PITCHES, RATE, hertz, pcm, sounds


def samples(name):
    with wave.open(str(ASSETS / "sounds" / f"{name}.wav")) as file:
        return np.frombuffer(file.readframes(file.getnframes()), "<i2").astype(int)


def test_the_files_are_what_the_script_makes_and_none_clicks():
    folder = ASSETS / "sounds"
    assert set(folder.rglob("*.wav")) == {folder / f"{name}.wav" for name in sounds()}
    for name, sound in sounds().items():
        assert np.abs(samples(name) - np.frombuffer(pcm(*sound), "<i2")).max() <= 1
        assert (samples(name)[0], samples(name)[-1]) == (0, 0)


@pytest.mark.parametrize("color", PITCHES)
def test_each_color_has_its_note(color):
    loudest = np.abs(np.fft.rfft(samples(color), RATE)).argmax()
    assert loudest == pytest.approx(hertz(PITCHES[color]), abs=2)


def test_a_collapse_plays_a_chord_over_the_beat_and_the_settings_can_mute_them(game, monkeypatch):
    speaker = game.app.speaker
    happened = [
        events.Beat(1),
        events.Collapsed((0, 0), (((0, 0), CODES["red"]), ((1, 0), CODES["violet"])), actor=0),
    ]
    speaker.react(happened, pace=3)
    assert speaker.update(0.01) == ["beat", "collapse", "red", "violet", "yellow"]
    for name in sounds():
        speaker.play(name)
        speaker.update(0.5)
    assert speaker.is_on

    game.app.change_settings(notes_volume=0, beat_volume=50)
    volumes = []
    monkeypatch.setattr("pyglet.media.Player.play", lambda player: volumes.append(player.volume))
    speaker.react(happened, pace=3)
    assert speaker.update(60) == ["beat", "collapse"]
    assert volumes == [0.25, 1]
    game.app.change_settings(volume=0)
    speaker.react(happened, pace=3)
    assert speaker.update(0.01) == []

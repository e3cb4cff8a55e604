import random

import pytest

from game.play.levels.campaign import stages


@pytest.mark.parametrize("seed", range(4))
def test_no_screen_breaks_under_random_input(game, seed, tmp_path, monkeypatch):
    from pyglet.window import key, mouse

    from game.ui.input import bindings
    from game.ui.screens.sandbox.picker import Picker

    # Random clicks may save a file, so the picker must start, and stay, in a folder of the test's.
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Picker, "_show", lambda picker, _folder, show=Picker._show: show(picker, tmp_path))
    window, rng, seen = game.window, random.Random(seed), set()
    tables = bindings.MENU, bindings.LEVEL, bindings.SANDBOX, bindings.SANDBOX_WITH_CHARACTER
    symbols = [symbol for table in tables for binding in table.values() for symbol in binding.keys]
    keys = [symbol for symbol in symbols if isinstance(symbol, int) and symbol != key.ESCAPE]
    places = [
        window.routes.sandbox,
        lambda: window.routes.level(rng.choice(stages())),
        lambda: window.routes.endless(is_daily=True),
        window.routes.level_map,
        window.routes.ending,
    ]
    window.close = lambda: None  # Quit is one of the buttons.
    for count in range(1500):
        x, y, button = (
            rng.randrange(1280),
            rng.randrange(720),
            rng.choice([mouse.LEFT] * 3 + [mouse.RIGHT, mouse.MIDDLE]),
        )
        if count % 150 == 0:
            places[count // 150 % len(places)]()
        event = rng.choice(
            [
                ("on_key_press", rng.choice(keys), key.MOD_CTRL * (rng.random() < 0.3)),
                ("on_key_press", rng.choice(keys) if rng.random() < 0.95 else key.ESCAPE, 0),
                ("on_key_release", rng.choice(keys), 0),
                ("on_mouse_press", x, y, button, 0),
                ("on_mouse_drag", x, y, 0, 0, button, 0),
                ("on_mouse_release", x, y, button, 0),
                ("on_mouse_scroll", x, y, 0, rng.choice([-1, 1])),
                ("on_deactivate",) if rng.random() < 0.1 else ("on_mouse_motion", x, y, 0, 0),
            ]
        )
        getattr(window, event[0])(*event[1:])
        window.on_update(1 / 60)
        if count % 10 == 0:
            window.on_draw()
            seen.add(type(game.scene).__name__)
    del window.close
    assert len(seen) >= len(places)

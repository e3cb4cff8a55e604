"""Playing a tune note by note, in time with the generations, and the tunes of the levels' worlds."""

from game.play.scenery import Tune

_BAR = 16  # steps
STEPS_PER_SECOND = 8  # which makes 120 beats a minute


WORLD_TUNES = {
    1: Tune((0, 3, 0, 4, 5, 3, 1, 4), "x.......x.......", "0...2...4.......7...4...2......."),
    2: Tune((5, 2, 5, 2, 3, 0, 1, 2), "x...x...x...x...", "7.0.7.0.7.0.4.2.7.0.7.0.9.7.4..."),
    3: Tune((4, 4, 3, 0, 4, 4, 1, 3), "x.x...x.x.x...x.", "4..4..2.4..7..4.2..2..0.2..4...."),
    4: Tune((3, 2, 1, 0, 3, 4, 5, 5), "x.....x.....x...", "0.2.4.6.7.....6.4.2.4.6.9......."),
    5: Tune((1, 5, 1, 0, 1, 3, 2, 2), "x..x....x..x..x.", "7..7.4..8.7.....0..2.4..1.0....."),
    6: Tune((5, 5, 4, 4, 3, 3, 2, 4), "x.xxx.x.x.xxx.xx", "0.07.07.8.7.4.7.0.07.07.9.8.7.4."),
}


def music_at(tune: Tune, steps: int, intensity: int) -> list[str]:
    """The notes that start after so many steps. Each step of `intensity` up to 7 adds a part."""
    bar, step = divmod(steps, _BAR)
    root, note = tune.chords[bar % len(tune.chords)], tune.melody[steps % len(tune.melody)]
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

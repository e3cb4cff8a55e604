import pytest

from game.formats.files import read_pattern
from game.formats.library import library_files
from game.life.analysis import motion_of, spaceships_in
from game.life.geometry import as_set
from game.life.grid import Grid


def populations(pattern, first, count):
    grid = Grid.of(pattern)
    grid.step(first)
    for _ in range(count):
        yield grid.population
        grid.step()


@pytest.mark.parametrize("name", library_files())
def test_the_first_comment_is_true(name):
    pattern = read_pattern(name, pytest.fail)
    kind, _, figure = pattern.caption.comments[0].partition(", ")
    motion = motion_of(as_set(pattern.cells), 30)
    match kind:
        case "still life":
            assert motion == (1, 0, 0)
        case "oscillator":
            assert motion == (int(figure.removeprefix("period ")), 0, 0)
        case "spaceship":
            assert figure == f"c/{motion.period // max(abs(motion.dx), abs(motion.dy))}"
        case "gun":
            period = int(figure.removeprefix("period "))
            first, second, third = list(populations(pattern, 0, 2 * period + 1))[::period]
            assert third - second == second - first > 0
        case "scene":
            grid = Grid.of(pattern)
            grid.step(500)
            assert len(grid.color_counts()) >= 5
        case _:
            before, *after = populations(pattern, int(figure.replace(",", "")) - 1, 30)
            assert kind == "methuselah"
            assert before != after[0]
            assert len(set(after)) == 1


@pytest.mark.parametrize("phase", range(4))
def test_spaceships_are_found_with_their_headings_in_every_phase(phase):
    grid = Grid()
    for index, name in enumerate(["glider", "lightweight-spaceship", "toad", "acorn"]):
        grid.apply(read_pattern(name).turned(1).placed((40 * index, 0)).as_edit())
    grid.step(phase)
    assert [ship.heading for ship in spaceships_in(as_set(grid.pattern().cells))] == [(-1, 1), (0, 1)]

import pytest

from game.formats.files import read_pattern
from game.life.edits import erase
from game.life.geometry.cells import as_set
from game.life.grid import Grid
from game.life.rules.parsing import parse_rule
from game.sim.commands import Command
from game.sim.events import Collapsed, Cut, Reason, Refused
from game.sim.walking.forecast import Fate, forecast
from tests.pictures import cells_in, grid_with
from tests.sim.arena import Arena

BLOCK = "@.rr\n..rr"
TUB = "...r.\n@.r.r\n...r."


def reasons(arena):
    return [refusal.reason for refusal in arena.seen(Refused)]


def test_the_aim_snaps_to_the_nearest_live_cell():
    arena = Arena(BLOCK)
    arena.tick(Command(aim=(4.6, 2.2), cut=True))
    assert [cut.cell for cut in arena.seen(Cut)] == [(3, 1)]


def test_a_cell_out_of_reach_is_not_swapped_for_a_nearer_one():
    arena = Arena("@....rr")
    arena.cut((6, 0))
    arena.cut((20, 0))
    assert reasons(arena) == [Reason.TOO_FAR, Reason.NO_TARGET]
    assert (len(arena.cells), arena.cutter.charges) == (2, 3)


def test_a_click_meant_for_a_cell_that_just_died_is_a_free_miss():
    arena = Arena("@....\n..rrr", pace=2)
    arena.run(0.55, aim=(2.5, 1.5))
    arena.cut((2, 1))
    assert (reasons(arena), len(arena.cells)) == ([Reason.NO_TARGET], 3)


def test_charges_run_out_and_come_back():
    arena = Arena(BLOCK, pace=6)
    for _ in range(4):
        arena.cut((2, 0))
        arena.run(0.25)
    assert (len(arena.seen(Cut)), reasons(arena)) == (3, [Reason.RECHARGING])
    arena.run(1.1)
    assert 1 <= arena.cutter.charges < 2


def test_a_collapse_refunds_its_cut_and_builds_the_combo():
    arena = Arena("...r....r.\n..r.r..r.r\n...r....r.\n.....@", pace=3)
    arena.cut((4, 1))
    arena.cut((7, 1))
    assert (arena.cutter.charges, len(arena.seen(Collapsed))) == (3, 2)
    assert (arena.player.score.points, arena.player.score.combo) == (40 + 80, 3)


def test_fixed_cuts_never_come_back():
    arena = Arena(TUB + "\n\n\nrr\nrr", pace=3, fixed_cuts=1)
    arena.cut((2, 1))
    arena.run(5)
    arena.cut((0, 5))
    assert reasons(arena) == [Reason.NO_CUTS]


def test_focus_slows_the_board_to_an_eighth_until_the_meter_is_empty():
    arena = Arena(BLOCK, pace=4)
    arena.run(4, focus=True)
    assert arena.world.grid.generation == 2
    arena.run(3, focus=True)
    assert not arena.cutter.is_focused
    assert arena.world.grid.generation == pytest.approx(3 + 4, abs=1)


def test_marks_hold_the_board_can_be_taken_back_and_land_together():
    arena = Arena(BLOCK, pace=6)
    for cell in [(2, 0), (3, 0), (3, 0), (2, 1)]:
        arena.cut(cell, focus=True)
        arena.run(1, focus=True)
    assert (arena.world.grid.generation, len(arena.cells)) == (0, 4)
    arena.run(0.5)
    assert [cut.cell for cut in arena.seen(Cut)] == [(2, 0), (2, 1)]
    assert arena.cells == {}


@pytest.mark.parametrize(("unlimited", "left"), [(True, 2), (False, 8)])
def test_only_the_sandbox_has_a_held_beam(unlimited, left):
    arena = Arena("@rrrrrrrr", unlimited=unlimited)
    arena.run(0.5, aim=(30, 0.5), sweep=True)
    assert len(arena.cells) == left


@pytest.mark.parametrize(
    ("name", "fates"),
    [
        ("tub", {Fate.DIES: 4}),
        ("beehive", {Fate.DIES: 6}),
        ("block", {Fate.HEALS: 4}),
        ("ship", {Fate.SETTLES: 6}),
        ("boat", {Fate.DIES: 2, Fate.SETTLES: 3}),
        ("pond", {Fate.BLOOMS: 8}),
        ("eater", {Fate.DIES: 1, Fate.SETTLES: 2, Fate.LAUNCHES: 1, Fate.BLOOMS: 3}),
    ],
)
def test_the_forecast_for_every_cell(name, fates):
    grid = Grid.of(read_pattern(name))
    found = [forecast(grid, erase([cell])).fate for cell in as_set(grid.pattern().cells)]
    assert {fate: found.count(fate) for fate in found} == fates


@pytest.mark.parametrize("phase", range(15))
def test_it_never_says_that_a_pentadecathlon_dies_when_only_one_piece_does(phase):
    grid = Grid.of(read_pattern("pentadecathlon"))
    grid.step(phase)
    for cell in as_set(grid.pattern().cells):
        future = grid.copy()
        future.apply(erase([cell]))
        future.step(32)
        assert (forecast(grid, erase([cell])).fate is Fate.DIES) == (future.population == 0)


def test_marks_are_dropped_if_focus_runs_out():
    arena = Arena(TUB, pace=3)
    arena.cut((2, 1), focus=True)
    arena.run(11, focus=True)
    assert arena.cutter.marks == [(2, 1)]
    arena.run(2, focus=True)
    arena.run(1)
    assert (len(arena.cells), arena.cutter.charges) == (4, 3)


def test_the_ghost_is_what_then_happens():
    arena = Arena("@..rr.\n..r..r\n..r..r\n...rr.")
    trend = forecast(arena.world.grid, erase([(2, 1)]))
    arena.cut((2, 1))
    arena.world.grid.step(40)
    assert trend.remains == arena.cells
    assert trend.removed == 8 - len(arena.cells)


def test_a_crash_that_the_cut_prevents_does_not_change_its_label():
    grid = grid_with(cells_in(".b.\n..b\nbbb", at=(-6, -6)) | cells_in(".rr.\nr..r\n.rr."))
    trend = forecast(grid, erase([(3, 1)]))
    assert (trend.fate, trend.removed) == (Fate.DIES, 6)


def test_cutting_what_is_dying_anyway_is_no_collapse():
    trend = forecast(grid_with(cells_in("rr")), erase([(0, 0)]))
    assert (trend.fate, trend.is_collapse) == (Fate.DIES, False)


def test_focus_late_in_a_beat_leaves_time_to_aim_but_tapping_cannot_stop_the_board():
    arena = Arena(BLOCK, pace=4)
    arena.run(0.24)
    arena.run(1, focus=True)
    assert arena.world.grid.generation == 0
    for _ in range(10):
        arena.run(0.05)
        arena.run(0.05, focus=True)
    assert arena.world.grid.generation > 0


def test_the_same_cut_gets_a_new_forecast_once_the_cells_walls_or_rule_differ():
    grid, cut = grid_with(cells_in("rrrr")), erase([(0, 0)])
    assert forecast(grid, cut).fate is forecast(grid.copy(), cut).fate is Fate.SETTLES
    shorter, walled, starved = grid.copy(), grid.copy(), grid.copy()
    shorter.apply(erase([(3, 0)]))
    walled.set_walls(frozenset({(2, -1), (2, 1)}))
    starved.rule = parse_rule("B/S23")
    assert {forecast(each, cut).fate for each in (shorter, walled, starved)} == {Fate.DIES}

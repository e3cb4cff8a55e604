import textwrap

import pytest

from game.modes.campaign.autopilot import Autopilot
from game.modes.campaign.level_file import parse_level
from game.modes.campaign.proof import play
from game.sim.events import Lost, Won


def outcome(picture, goal, solution="", more=""):
    level = parse_level(f'''
        format = 1
        name = "Test"
        lesson = "Test"
        pace = 4
        par = 9
        generations = 60
        verbs = ["move", "cut", "focus", "throw"]
        map = """\n{textwrap.dedent(picture).strip()}"""
        goals = [{goal}]
        solution = [{solution}]
        zones.here = [8, 8, 6, 6]
        {more}
    ''')
    return play(level, lambda attempt: Autopilot(attempt).command).outcome


def cause(result):
    assert isinstance(result, Lost)
    return result.cause


GLIDER = """
    .b...@
    ..b
    bbb
"""
FATAL_CUT = "{ cut = [[2, 2]], focus = true, at = 1.5 }"


def test_defend_is_lost_to_an_intruder_and_won_by_waiting_it_out():
    goal = '{ kind = "defend", zone = "here", generations = 50 }'
    assert cause(outcome(GLIDER, goal)) == "Something got into the here. A crash or a bloom reached it."
    assert outcome(GLIDER, goal, FATAL_CUT) == Won()


def test_an_escorted_ship_must_arrive_whole():
    goal = '{ kind = "escort", zone = "here", ship = [1, 2] }'
    assert outcome(GLIDER, goal) == Won()
    assert "wrecked" in cause(outcome(GLIDER, goal, FATAL_CUT))


@pytest.mark.parametrize(
    ("shape", "wins"), [("**\\n**", True), ("rr\\nrb", True), ("rr\\nrr", False), ("**\\n*", False)]
)
def test_sculpt_wants_exact_cells_and_colors(shape, wins):
    goal = f'{{ kind = "sculpt", at = [0, 0], shape = "{shape}" }}'
    result = outcome("rr..@\nry", goal, "{ throw = [[1, 1]] }", 'beads = ["blue"]')
    assert (result == Won()) == wins


@pytest.mark.parametrize(("count", "wins"), [(2, True), (3, False)])
def test_deliver_counts_cells_of_a_blended_color(count, wins):
    goal = f'{{ kind = "deliver", zone = "here", color = "violet", count = {count} }}'
    solution = "{ go = [6, 6], throw = [[9, 10], [10, 10], [11, 10]] }"
    assert (outcome("@", goal, solution, 'beads = ["red", "red", "blue"]') == Won()) == wins


@pytest.mark.parametrize(("corner", "wins"), [("[8, 8]", True), ("[7, 8]", False)])
def test_cargo_must_be_wholly_inside(corner, wins):
    result = outcome(
        "@", '{ kind = "cargo", zone = "here" }', f"{{ push = {corner} }}", "crates = [[2, 2, 2, 2]]"
    )
    assert (result == Won()) == wins

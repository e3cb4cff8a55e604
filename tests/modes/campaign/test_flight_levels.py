"""Levels with Arcade's flight."""

from pathlib import Path

from game.jobs import finish
from game.level_editor.session import EditorSession
from game.modes.campaign import proof
from game.modes.campaign.flight_pilot import pilot_of
from game.modes.campaign.flight_run import FlightRun
from game.modes.campaign.level_file import parse_level, read_level, text_of
from game.modes.campaign.level_session import RewindableRun
from game.modes.campaign.recording import Recorder
from game.modes.campaign.stages import find_stage
from game.sim.commands import Command
from game.sim.events import Won
from tests.pictures import contents

SAMPLES = Path(__file__).parents[1] / "samples"
LEVEL = read_level(SAMPLES / "level-v2.toml")


def test_version_2_of_the_format_is_sound_and_survives_being_written():
    assert proof.prove("sample", LEVEL).faults == []
    assert parse_level(text_of(LEVEL)) == LEVEL


def test_only_looped_cells_of_the_color_count_and_a_dash_breaks_no_wall():
    run = FlightRun(LEVEL)
    for tick in range(360):
        run.tick({0: Command((1, 0), dash=tick % 70 == 0)})
    assert run.world.grid.population < LEVEL.first_grid().population
    assert (run.statuses[0].detail, run.score.moves, run.world.terrain.walls) == ("0 of 4", 0, LEVEL.walls)
    assert run.position[0] < 58


def test_a_rewind_gives_back_the_same_fire_wake_and_catch():
    def state(run):
        return (
            contents(run.world.grid),
            run.world.fire.kinds_in(run.world.fire.area).tobytes(),
            len(run.flyer.wake.points),
            run.statuses.copy(),
        )

    timeline = RewindableRun(find_stage("6-1").level)
    pilot, states = pilot_of(timeline.run), []
    for _ in range(2):
        for _ in range(480):
            timeline.tick(pilot.command())
        states.append(state(timeline.run))
    timeline.rewind()
    assert states[0] == state(timeline.run) != states[1]


def test_a_makers_flight_becomes_the_solution():
    timeline = RewindableRun(LEVEL)
    pilot = pilot_of(timeline.run)
    while not timeline.run.outcome:
        timeline.tick(pilot.command())
    recorder = Recorder(LEVEL.changed(solution=(), par=0), timeline.commands)
    finish(recorder.work())
    assert (recorder.best.level.par, proof.play(recorder.best.level, proof.steady).outcome) == (1, Won())


def test_an_edited_level_keeps_format_1_until_it_needs_more():
    session = EditorSession.of(read_level(SAMPLES / "level-v1.toml"))
    assert session.plan.with_terms(pace=4).terms.format == 1
    assert session.plan.with_terms(flight=True).terms.format == 2


def test_flying_over_a_garden_does_it_no_harm():
    run = FlightRun(find_stage("6-4").level)
    run.flyer.body.put((230, 52))
    for _ in range(120):
        run.tick({0: Command((0.3, -1))})
    assert (run.outcome, run.position[1] < 15) == (None, True)

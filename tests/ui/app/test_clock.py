import pytest

from game.ui.app import clock

COST = 0.0002  # seconds for a generation


@pytest.mark.parametrize(("drawing", "stepping"), [(0.004, 0.004), (0.016, 0.008), (0.06, 0.02)])
def test_stepping_takes_half_of_a_short_frame_and_less_of_a_long_one(monkeypatch, drawing, stepping):
    now, frame = 0.0, drawing
    monkeypatch.setattr(clock.time, "perf_counter", lambda: now)
    throttle = clock.Throttle()
    for _ in range(60):
        generations = round(throttle.limit * frame) or 1
        frame = drawing + generations * COST
        now += frame
        throttle.observe(generations, generations * COST)
    assert generations * COST == pytest.approx(stepping, rel=0.1)

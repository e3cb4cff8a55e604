import pytest

from game import LifewakeError
from game.formats.presets import FAMILIES, name_of_rule, parse_rule_or_preset, presets
from game.life.geometry.cells import Area
from game.life.grid import Grid
from game.life.rules import editing as rule_changes
from game.life.rules.neighborhoods import Neighborhood
from game.life.rules.parsing import parse_rule
from game.modes.sandbox.session import SPEEDS
from game.resources import PATTERNS
from tests.pictures import contents


def family_of(rule):
    if rule.extent:
        return "torus" if rule.extent.wraps else "plane"
    traits = {
        "Generations": rule.states > 2,
        "hexagonal": rule.is_hexagonal,
        "von Neumann": rule.neighborhood is Neighborhood.VON_NEUMANN,
        "isotropic": not rule.is_totalistic,
    }
    return next((name for name, applies in traits.items() if applies), "Life-like")


def test_there_are_at_least_twelve_and_they_cover_every_family():
    assert len({each.rule for each in presets()}) == len(list(PATTERNS.glob("rules/*/*.rle"))) >= 12
    assert {each.family for each in presets()} == set(FAMILIES.values())


@pytest.mark.parametrize("preset", presets(), ids=lambda preset: preset.name)
def test_a_starter_is_colorful_and_keeps_moving(preset):
    assert family_of(preset.rule) == preset.family
    assert (parse_rule_or_preset(preset.name.upper()), name_of_rule(preset.rule)) == (
        preset.rule,
        preset.name,
    )
    assert preset.speed in SPEEDS
    assert len(preset.thumbnail_grid().color_counts()) >= 3
    grid = Grid.of(preset.starter)
    grid.step(40)
    before = contents(grid).keys()
    grid.step()
    assert len(before ^ contents(grid).keys()) > 5


def test_no_text_is_not_a_rule():
    with pytest.raises(LifewakeError, match="type a rule"):
        parse_rule_or_preset(" ")


@pytest.mark.parametrize(
    ("before", "change", "arguments", "after"),
    [
        ("B3/S23", rule_changes.toggled, ("births", 6), "B36/S23"),
        ("B3/S23", rule_changes.toggled, ("survivals", 2), "B3/S3"),
        ("B2-a/S12", rule_changes.toggled, ("births", 2), "B2/S12"),
        ("B2-a/S12", rule_changes.toggled, ("survivals", 3), "B2-a/S123"),
        ("B2-a7/S158", rule_changes.with_neighborhood, (Neighborhood.HEXAGONAL,), "B2/S15H"),
        ("B2/S34H", rule_changes.with_neighborhood, (Neighborhood.MOORE,), "B2/S34"),
        ("B2/S", rule_changes.with_states, (3,), "/2/3"),
        ("B2/S", rule_changes.with_states, (1,), "B2/S"),
        ("B3/S23", rule_changes.bounded, (True, Area(0, 0, 100, 3)), "B3/S23:T208,64"),
        ("B3/S23:T10,0", rule_changes.bounded, (False, None), "B3/S23:P10,0"),
    ],
)
def test_the_picker_s_switches(before, change, arguments, after):
    assert change(parse_rule(before), *arguments) == parse_rule(after)

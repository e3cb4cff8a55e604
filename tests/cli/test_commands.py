"""The commands with no window, called in this process so that the quick tier has them."""

import json

import pytest
from typer.testing import CliRunner

from game import LifewakeError, load
from game.cli.commands import app


def output_of(*arguments):
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_run_moves_a_glider_and_saves_it(tmp_path):
    saved = tmp_path / "later.rle"
    facts = json.loads(output_of("run", "glider", "--at", "10,20", "-g", "8", "--json", "-o", str(saved)))
    assert (facts["generation"], facts["population"], facts["bounds"]) == (8, 5, [12, 22, 3, 3])
    assert load(saved).cells().min(axis=0).tolist() == [12, 22]


def test_identify_and_census_name_what_they_find():
    assert "spaceship" in output_of("identify", "glider")
    assert json.loads(output_of("census", "pulsar", "--json")) == {"pulsar": 1}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("run", "glider", "--at", "3"), "--at takes two whole numbers"),
        (("census", "glider", "-g", "-1"), "from 0 up"),
        (("verify", "9-9"), "no such level"),
    ],
)
def test_a_bad_argument_is_refused_with_its_cause(arguments, cause):
    with pytest.raises(LifewakeError, match=cause):
        output_of(*arguments)

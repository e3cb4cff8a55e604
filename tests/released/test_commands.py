"""The commands of the first release. Later releases may add commands, flags and JSON keys."""

import json
import re
from pathlib import Path

import pytest

from tests.cli.command import lifewake

pytestmark = pytest.mark.slow

LEVELS = Path(__file__).parents[1] / "modes" / "samples"
FLAGS = {
    "": "--no-sound --version",
    "sandbox": "--no-sound",
    "play": "--no-sound",
    "serve": "--port --lan --allow --speed --paused --fresh",
    "join": "--name --no-sound",
    "run": "-g --generations --at --blend --rule --health --no-health --hardy --no-hardy --memory "
    "-o --output --watch --json",
    "identify": "--rule --json",
    "census": "-g --generations --rule --json",
    "verify": "--json",
}
ARGUMENTS = {"": "command", "play": "level", "join": "link", "verify": "level"}  # The rest take a pattern.


def json_from(*words):
    result = lifewake(*words, "--json")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


@pytest.mark.parametrize("command", FLAGS)
def test_each_command_keeps_its_argument_and_flags(command):
    result = lifewake(*command.split(), "--help")
    usage, _, rest = result.stdout.partition("\n\n")
    assert result.returncode == 0
    assert ARGUMENTS.get(command, "pattern") in usage.lower()
    # Only the column of flags counts, since a description may name a flag too.
    columns = re.findall(r"^  (-.*?)(?:  |$)", rest, re.MULTILINE)
    assert set(FLAGS[command].split()) <= set(re.findall(r"--?[a-z][a-z-]*", " ".join(columns)))


def test_run_keeps_its_json():
    flags = "-g 8 --at 10,-20 --rule HighLife --blend smooth --health --no-hardy --memory 64"
    released = {
        "generation": 8,
        "population": 5,
        "bounds": [12, -22, 3, 3],
        "rule": "B36/S23",
        "blend": "smooth",
        "colors": {"white": 5},
        "health": True,
        "hardy": False,
        "name": "",
        "author": "",
        "comments": [],
    }
    assert released.items() <= json_from("run", "xq4_153", *flags.split()).items()


def test_identify_keeps_its_json():
    released = {"kind": "spaceship", "period": 4, "dx": 1, "dy": 1, "name": "glider"}
    assert released.items() <= json_from("identify", "glider").items()


def test_census_keeps_its_json():
    assert json_from("census", "xs4_33", "-g", 2) == {"block": 1}


def test_levels_of_format_1_are_won_by_their_stored_solutions_and_verify_keeps_its_json():
    # The status is not checked: a replay may fail the sloppy runs, which prove a level to be fair.
    result = lifewake("verify", LEVELS / "level-v1.toml", LEVELS / "level-v1-replay.toml", "--json")
    proofs = json.loads(result.stdout)
    types = {"level": str, "medals": list, "seconds": float, "sloppy_wins": int, "sloppy_runs": int}
    types |= dict.fromkeys(["solution_wins", "idle_wins", "greedy_wins", "random_wins"], bool)
    assert [{key: type(proof[key]) for key in types} for proof in proofs] == [types, types]
    assert [(proof["solution_wins"], set(proof["medals"])) for proof in proofs] == 2 * [
        (True, {"finish", "par", "unhurt"})
    ]

"""The released commands. Later releases may add commands, flags and JSON keys."""

import json
import re
from pathlib import Path

import pytest

from tests.cli.command import lifewake, lifewake_from_scratch

pytestmark = pytest.mark.slow

LEVELS = Path(__file__).parents[1] / "modes" / "samples"
FLAGS = {
    "": "--no-sound --version",
    "arcade": "--seed --daily --no-sound",
    "sandbox": "--no-sound",
    "play": "--no-sound",
    "serve": "--port --lan --allow --speed --paused --fresh",
    "join": "--name --no-sound",
    "run": "-g --generations --at --blend --rule --health --no-health --hardy --no-hardy --memory "
    "-o --output --watch --json",
    "identify": "--rule --json",
    "census": "-g --generations --rule --json",
    "verify": "--json --arcade --seeds --bot",
}
# The rest take a pattern.
ARGUMENTS = {"": "command", "arcade": "options", "play": "level", "join": "link", "verify": "level"}
BOTS = ["idle", "circler", "chaser", "camper", "sloppy", "skilled"]


def json_from(*words):
    result = lifewake_from_scratch(*words, "--json")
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


def test_levels_of_each_format_are_won_by_their_stored_solutions_and_verify_keeps_its_json():
    # The status is not checked: a replay may fail the sloppy runs, which prove a level to be fair.
    files = [LEVELS / f"level-{version}.toml" for version in ("v1", "v1-replay", "v2")]
    proofs = json.loads(lifewake("verify", *files, "--json").stdout)
    types = {"level": str, "medals": list, "seconds": float, "sloppy_wins": int, "sloppy_runs": int}
    types |= dict.fromkeys(["solution_wins", "idle_wins", "greedy_wins", "random_wins", "oracle_wins"], bool)
    assert [{key: type(proof[key]) for key in types} for proof in proofs] == 3 * [types]
    assert all(proof["idle_tail"] >= 0 for proof in proofs)
    assert [(proof["solution_wins"], set(proof["medals"])) for proof in proofs] == 3 * [
        (True, {"finish", "par", "unhurt"})
    ]


def test_verify_arcade_keeps_its_json():
    # The figures follow Arcade's rules, which may change.
    runs = json_from("verify", "--arcade", "--seeds", "3-4", "--bot", "idle")
    types = {"bot": str, "seconds": float, "won": bool}
    types |= dict.fromkeys(["seed", "land", "score", "loops", "hits", "fire", "mixed"], int)
    assert [{key: type(run[key]) for key in types} for run in runs] == 2 * [types]
    assert [(run["seed"], run["bot"]) for run in runs] == [(3, "idle"), (4, "idle")]


def test_verify_arcade_keeps_the_names_of_its_bots():
    refusal = lifewake("verify", "--arcade", "--bot", "nobody").stderr
    assert set(BOTS) <= set(re.findall(r"\w+", refusal))

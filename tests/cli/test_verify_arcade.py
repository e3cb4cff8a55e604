import json

import pytest

from tests.cli.command import lifewake

pytestmark = pytest.mark.slow


def test_it_gives_one_record_for_each_seed():
    result = lifewake("verify", "--arcade", "--seeds", "3-4", "--bot", "idle", "--json")
    runs = json.loads(result.stdout)
    assert result.returncode == 0
    assert list(runs[0]) == [
        "seed",
        "bot",
        "seconds",
        "land",
        "won",
        "score",
        "loops",
        "hits",
        "fire",
        "mixed",
    ]
    assert [(run["seed"], run["bot"], run["land"], run["won"]) for run in runs] == [
        (seed, "idle", 1, False) for seed in (3, 4)
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("verify --arcade --seeds 9-2", "a range such as 1-20"),
        ("verify --arcade --bot clever", "choose from idle"),
        ("verify --bot idle", "go with --arcade"),
        ("verify --arcade 1-1", "takes none"),
        ("arcade --daily --seed 1", "its own seed"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    result = lifewake(*arguments.split())
    assert (result.returncode != 0, cause in result.stderr) == (True, True)

"""The rules that are known by a name."""

import re

NAMED_RULES = {
    "Life": "B3/S23",
    "HighLife": "B36/S23",
    "Day & Night": "B3678/S34678",
    "Seeds": "B2/S",
    "Life without Death": "B3/S012345678",
    "Maze": "B3/S12345",
    "Mazectric": "B3/S1234",
    "Replicator": "B1357/S1357",
    "Fredkin": "B1357/S02468",
    "2x2": "B36/S125",
    "34 Life": "B34/S34",
    "Morley": "B368/S245",
    "Diamoeba": "B35678/S5678",
    "Anneal": "B4678/S35678",
    "Coral": "B3/S45678",
    "Amoeba": "B357/S1358",
    "Assimilation": "B345/S4567",
    "Coagulations": "B378/S235678",
    "DryLife": "B37/S23",
    "Pedestrian Life": "B38/S23",
    "EightLife": "B3/S238",
    "HoneyLife": "B38/S238",
    "LowDeath": "B368/S238",
    "Pseudo Life": "B357/S238",
    "Flock": "B3/S12",
    "Gnarl": "B1/S1",
    "Live Free or Die": "B2/S0",
    "Long Life": "B345/S5",
    "Serviettes": "B234/S",
    "Stains": "B3678/S235678",
    "Vote": "B5678/S45678",
    "Walled Cities": "B45678/S2345",
    "Just Friends": "B2-a/S12",
    "tlife": "B3/S2-i34q",
    "Brian's Brain": "/2/3",
    "Star Wars": "345/2/4",
    "Fireworks": "2/13/21",
    "Frogs": "12/34/3",
    "Bloomerang": "234/34678/24",
    "Lava": "12345/45678/8",
    "Spirals": "2/234/5",
    "Sticks": "3456/2/6",
    "Swirl": "23/34/8",
    "Transers": "345/26/5",
}
_OTHER_NAMES = {
    "Life": ("Conway", "Conway's", "Conway Life", "Conway's Life", "Game of Life", "Conway's Game of Life"),
    "Morley": ("Move",),
    "Day & Night": ("DayNight",),
}
# These run as Life. In a file their states are colors, or marks on live and dead cells.
COLORED_LIFE_BLENDS = {"immigration": "majority", "quadlife": "quadlife"}
MARKED_LIFE = ("lifehistory", "lifesuper")


def plain_name(text: str) -> str:
    """A name without what people vary: case, spaces and punctuation."""
    return re.sub(r"[\s_'\u2019-]", "", text.lower().replace("&", "and"))


SPELLINGS = {
    **{
        plain_name(each): spelling
        for name, spelling in NAMED_RULES.items()
        for each in (name, *_OTHER_NAMES.get(name, ()))
    },
    **dict.fromkeys((*COLORED_LIFE_BLENDS, *MARKED_LIFE), NAMED_RULES["Life"]),
}

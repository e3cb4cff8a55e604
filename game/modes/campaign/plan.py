"""What the level editor adds to a board. Its places are the board's, not counted from the map's corner."""

from dataclasses import dataclass, replace
from itertools import count

from game.life.geometry.cells import Area, Cell
from game.modes.campaign.goals import Goal
from game.modes.campaign.level import MOST_GOALS, LevelDraft


@dataclass(frozen=True, eq=False)
class Plan:
    frame: Area  # the map, which grows to take in whatever is drawn beyond it
    start: Cell
    terms: LevelDraft  # its map, crates, patterns and solution are not used

    def with_terms(self, **fields: object) -> "Plan":
        return replace(self, terms=self.terms.changed(**fields))

    def with_goal(self, index: int, goal: Goal | None) -> "Plan":
        """Replaces a goal, adds one at the end, or with None removes one. Zones left unused go too."""
        before = self.terms.goals
        # A button that was pressed before an undo and let go after it speaks of a goal that is gone.
        if goal and (index >= MOST_GOALS or (goal.zone and goal.zone not in self.terms.zones)):
            return self
        goals = (*before[:index], *filter(None, [goal]), *before[index + 1 :])
        used = {each.zone for each in goals} | {prompt.zone for prompt in self.terms.prompts}
        return self.with_terms(goals=goals, zones={n: z for n, z in self.terms.zones.items() if n in used})

    def with_zone(self, index: int, goal: Goal, area: Area) -> "Plan":
        """Puts a goal in its place with a zone over this area: the one that it has, or a new one."""
        zones = self.terms.zones
        names = (f"{goal.look.name} {number}".removesuffix(" 1") for number in count(1))
        name = goal.zone or next(name for name in names if name not in zones)
        return self.with_terms(zones={**zones, name: tuple(area)}).with_goal(index, goal.changed(zone=name))

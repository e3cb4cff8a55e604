"""What the level editor adds to a board to make a level of it, and the changes that can be made to that."""

from dataclasses import dataclass, replace
from itertools import count

from game.errors import LifewakeError
from game.life.geometry.cells import Area, Cell, as_array
from game.modes.campaign.fields import MAX_SIDE, marks_in, picture_of
from game.modes.campaign.goals import ANY_COLOR, GOAL_KINDS, LARGEST_SHAPE, Goal, Sculpt
from game.modes.campaign.level import MOST_GOALS, LevelDraft, LyingBead
from game.sim.tuning import MOST_LOOSE_BEADS

# What a new goal has in the fields that it cannot do without.
_FIRST_VALUES = {"zone": None, "ship": (0, 0), "at": (0, 0), "shape": "", "generations": 40}


@dataclass(frozen=True, eq=False)
class Plan:
    """All of a level but its board. Places are in the board's coordinates, not from the map's corner."""

    frame: Area  # the map, which grows to take in whatever is drawn beyond it
    start: Cell
    terms: LevelDraft  # its map, crates, patterns and solution are not used

    def __post_init__(self) -> None:
        if max(self.frame[2:]) > MAX_SIDE:
            raise LifewakeError(f"A level's map can be at most {MAX_SIDE} cells on a side.")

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

    def with_bead_toggled(self, cell: Cell, color: str) -> "Plan":
        """Takes away the loose bead on a cell, or drops one there. Raises if that is one too many."""
        beads = tuple(bead for bead in self.terms.loose_beads if bead.at != cell)
        if len(beads) == MOST_LOOSE_BEADS:
            raise LifewakeError(f"A level can have at most {MOST_LOOSE_BEADS} loose beads.")
        if len(beads) == len(self.terms.loose_beads):
            beads += (LyingBead.model_construct(at=cell, color=color),)
        return self.with_terms(loose_beads=beads)


def blank_goal(kind: str, color: str) -> Goal:
    """A goal of some kind whose zone, ship or shape is still to be chosen."""
    model, values = GOAL_KINDS[kind], {**_FIRST_VALUES, "kind": kind, "color": color}
    needed = [field for field, about in model.model_fields.items() if about.is_required()]
    return model.model_construct(None, **{field: values[field] for field in needed})


def shape_of(goal: Sculpt) -> dict[Cell, str]:
    """The mark on each cell of a goal's shape."""
    return {(goal.at[0] + x, goal.at[1] + y): mark for (x, y), mark in marks_in(goal.shape).items()}


def reshaped(goal: Sculpt, cells: list[Cell], is_adding: bool) -> Sculpt:
    """Adds cells to a goal's shape, or takes them out unless none would be left. Raises if it is too wide."""
    marks = shape_of(goal)
    if is_adding:
        marks = dict.fromkeys(cells, next(iter(marks.values()), ANY_COLOR)) | marks
    else:
        marks = {cell: mark for cell, mark in marks.items() if cell not in cells} or marks
    area = Area.bounding(as_array(marks))
    if (area.width + 1) * area.height > LARGEST_SHAPE:
        raise LifewakeError("That is too far from the rest of the shape.")
    return goal.changed(at=area[:2], shape=picture_of(marks, area))

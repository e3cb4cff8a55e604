"""What the editor asks its user to point at, and how each answer changes the plan."""

from collections.abc import Callable
from dataclasses import replace

from game.life.color.codes import name_of
from game.life.geometry.cells import Area, Cell, as_array
from game.modes.campaign.editor_session import EditorSession
from game.modes.campaign.fields import MAX_SIDE, marks_in, picture_of
from game.modes.campaign.goals import ANY_COLOR, GOAL_KINDS, LARGEST_SHAPE, Goal, Sculpt
from game.modes.campaign.level import LyingBead
from game.modes.campaign.plan import Plan
from game.sim.tuning import MOST_LOOSE_BEADS
from game.ui.screens.editor.placing import Placing, Request

# What a new goal has in the fields that it cannot do without.
_FIRST_VALUES = {"zone": None, "ship": (0, 0), "at": (0, 0), "shape": "", "generations": 40}


class Requests:
    def __init__(self, bench: EditorSession, placing: Placing, color_in_hand: Callable[[], int]) -> None:
        self._bench, self._ask, self._color_in_hand = bench, placing.ask, color_in_hand
        self._is_adding = True  # in the present stroke

    def change(self, plan: Plan) -> None:
        self._bench.checkpoint()
        self._bench.revise(plan)

    def start(self) -> None:
        def take(cell: Cell) -> None:
            self.change(replace(self._bench.plan, start=cell))

        self._ask(Request("Click where the character starts.", take_cell=take))

    def frame(self) -> None:
        def take(area: Area) -> None:
            if max(area[2:]) > MAX_SIDE:
                self._bench.complaint = f"A level's map can be at most {MAX_SIDE} cells on a side."
            else:
                self.change(replace(self._bench.plan, frame=area))

        self._ask(Request("Drag out the map. It will still take in all that you have placed.", take))

    def beads(self) -> None:
        def paint(cells: list[Cell], is_first: bool) -> None:
            plan = self._bench.plan
            beads = tuple(bead for bead in plan.terms.loose_beads if bead.at != cells[0])
            if not is_first:
                return
            if len(beads) == MOST_LOOSE_BEADS:
                self._bench.complaint = f"A level can have at most {MOST_LOOSE_BEADS} loose beads."
            elif len(beads) == len(plan.terms.loose_beads):
                beads += (LyingBead.model_construct(at=cells[0], color=name_of(self._color_in_hand())),)
            self.change(plan.with_terms(loose_beads=beads))

        self._ask(Request("Click to drop a bead in the color on the left, or to take one away.", paint=paint))

    def new_goal(self, name: str) -> None:
        """It joins the plan only once it has all its places, so giving up halfway leaves nothing."""
        kind, index = GOAL_KINDS[name], len(self._bench.plan.terms.goals)
        values = {**_FIRST_VALUES, "kind": name, "color": name_of(self._color_in_hand())}
        needed = [field for field, about in kind.model_fields.items() if about.is_required()]
        goal = kind.model_construct(None, **{field: values[field] for field in needed})
        finish = self.zone if kind.begins_with_zone else self._put
        if isinstance(goal, Sculpt):
            self.shape(index, goal)
        elif "ship" in needed:
            self.ship(index, goal, then=finish)
        else:
            finish(index, goal)

    def zone(self, index: int, goal: Goal) -> None:
        def take(area: Area) -> None:
            self.change(self._bench.plan.with_zone(index, goal, area))

        self._ask(Request(f"Drag a rectangle on the board to mark the {goal.zone or goal.look.name}.", take))

    def ship(self, index: int, goal: Goal, then: Callable[[int, Goal], None] | None = None) -> None:
        def take(cell: Cell) -> None:
            (then or self._put)(index, goal.changed(ship=cell))

        self._ask(Request("Click the spaceship, or the place where you will put one.", take_cell=take))

    def shape(self, index: int, first: Sculpt) -> None:
        def paint(cells: list[Cell], is_first: bool) -> None:
            plan = self._bench.plan
            goal = next((each for each in plan.terms.goals[index:][:1] if isinstance(each, Sculpt)), first)
            marks = {(goal.at[0] + x, goal.at[1] + y): mark for (x, y), mark in marks_in(goal.shape).items()}
            if is_first:
                self._bench.checkpoint()
                self._is_adding = cells[0] not in marks
            if self._is_adding:
                marks = dict.fromkeys(cells, next(iter(marks.values()), ANY_COLOR)) | marks
            else:
                marks = {cell: mark for cell, mark in marks.items() if cell not in cells} or marks
            area = Area.bounding(as_array(marks))
            if (area.width + 1) * area.height > LARGEST_SHAPE:
                self._bench.complaint = "That is too far from the rest of the shape."
            else:
                self._bench.revise(
                    plan.with_goal(index, goal.changed(at=area[:2], shape=picture_of(marks, area)))
                )

        self._ask(Request("Click cells to outline the shape, and again to take them out.", paint=paint))

    def _put(self, index: int, goal: Goal) -> None:
        self.change(self._bench.plan.with_goal(index, goal))

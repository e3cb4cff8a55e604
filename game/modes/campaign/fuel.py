"""A fire puzzle's tables in a level file: the fields that it plants, and the items in its hand."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Annotated, Self

import numpy as np
from pydantic import AfterValidator, Field, model_validator

from game.life.color.codes import CODES
from game.life.edits import Edit
from game.life.geometry.cells import Area, Cells, Mask, cell_at, center_of
from game.life.geometry.masks import spread
from game.modes.campaign.fields import Color, Place, Rectangle, TomlTable, Whole, one_of
from game.play.wildfire import fields, items

PLANTINGS = {
    "blocks": fields.BLOCKS,
    "beehives": fields.BEEHIVES,
    "loaves": fields.LOAVES,
    "ponds": fields.PONDS,
    "tubs": fields.TUBS,
    "brambles": fields.BRAMBLES,
    "honeycomb": fields.HONEYCOMB,
    "thicket": fields.THICKET,
    "reeds": fields.REEDS,
}
DENSEST = 1 / 4  # the largest share of the ground that any of them covers
_GAP = 2  # empty cells between two fields, so that they stay still
SEEDS_RADIUS = 15


def _sow_among_fuel(landing: items.Landing) -> None:
    """Arcade's seeds first clear their ground, which would part the fuses that they are meant to join."""
    world, area = landing.world, Area.around(cell_at(landing.place), SEEDS_RADIUS + 2 * _GAP)
    thicket = fields.Field(
        fields.oval(landing.place, SEEDS_RADIUS, SEEDS_RADIUS), fields.THICKET, (landing.color,)
    )
    world.fire.apply(thicket.sown(area, ~spread(world.grid.picture(area) > 0, _GAP)))
    items.MATCH.land(landing)


SEEDS = items.SEEDS._replace(land=_sow_among_fuel)
ITEMS = {kind.name: kind for kind in (items.MATCH, items.SHIPS, SEEDS, items.PAINT)}


class PlantedField(TomlTable):
    """Rows of one still life, which fill an oval or a box, or follow a line."""

    plant: Annotated[str, AfterValidator(one_of(PLANTINGS, "plant"))] = "thicket"
    color: Color
    oval: Rectangle | None = None
    box: Rectangle | None = None
    line: Annotated[tuple[Place, ...], Field(min_length=2, max_length=12)] | None = None
    width: Annotated[Whole, Field(ge=5, le=64)] = 10  # of a line

    @model_validator(mode="after")
    def _has_one_shape(self) -> Self:
        if sum(shape is not None for shape in (self.oval, self.box, self.line)) != 1:
            raise ValueError("it needs exactly one of oval, box and line")
        if any(start == end for start, end in pairwise(self.line or ())):
            raise ValueError("its line has the same place twice in a row")
        return self

    @property
    def outline(self) -> fields.Outline:
        if rectangle := self.oval or self.box:
            area = Area(*rectangle)
            if self.oval:
                return fields.oval(area.center, area.width / 2, area.height / 2)
            return fields.strip(area.center, area.width, area.height)
        bands = [fields.band(*ends, self.width) for ends in pairwise(map(center_of, self.line or ()))]
        return lambda xs, ys: np.logical_or.reduce([band(xs, ys) for band in bands])


class HeldItem(TomlTable):
    """Something in the hand at the start."""

    item: Annotated[str, AfterValidator(one_of(ITEMS, "item"))] = "match"
    color: Color

    def dealt(self) -> items.Item:
        return items.Item(ITEMS[self.item], CODES[self.color])


def sown(planted: Iterable[PlantedField], bounds: Area, walls: Cells, live: Cells) -> list[Edit]:
    """The plants of some fields on a map. Each keeps off the walls, and clear of all that lives."""

    def picture_of(cells: Cells) -> Mask:
        picture, (xs, ys) = (
            np.zeros((bounds.height, bounds.width), np.bool_),
            cells[bounds.holds_each(cells)].T,
        )
        picture[ys, xs] = True
        return picture

    is_taken, edits = spread(picture_of(walls)) | spread(picture_of(live), _GAP), []
    for each in planted:
        field = fields.Field(each.outline, PLANTINGS[each.plant], (CODES[each.color],))
        edits.append(field.sown(bounds, ~is_taken))
        is_taken |= spread(picture_of(edits[-1].cells), _GAP)
    return edits

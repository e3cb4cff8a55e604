"""Keeps a world's cells the same as a picture from the server, by changing only those that differ."""

import numpy as np

from game.life.color.codes import DEAD
from game.life.edits import Edit
from game.life.geometry.cells import as_set
from game.life.rules.parsing import parse_rule
from game.net.protocol.board_picture import WALL, Picture
from game.net.protocol.messages import View
from game.net.protocol.updates import State
from game.sim.world import World


class Replica:
    """Copies the server's pictures into a world, which so has only what is in view.

    Zoomed far out, the world has one cell for each block, at the block's corner.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        self._shown = Picture.blank(View())
        self._rule = str(world.grid.rule)

    def adopt(self, state: State) -> bool:
        """Takes the rule, the blend and the generation. Returns whether the rule changed."""
        grid, is_new = self._world.grid, state.rule.text != self._rule
        grid.generation = state.generation
        if state.blend != grid.blend:
            grid.blend = state.blend
        if is_new:
            rule = parse_rule(state.rule.text)
            self.show(Picture.blank(View()))
            self._world.set_rule(rule)
            self._rule = state.rule.text
        return is_new

    def show(self, picture: Picture) -> None:
        world, old = self._world, self._shown
        kept = old.reframed(picture.view, len(picture.layers))
        if kept is not old:
            gone = old.edit_at(old.layers[0] != kept.reframed(old.view, len(old.layers)).layers[0])
            self._apply(Edit(gone.cells, np.full_like(gone.colors, DEAD)))
        walls = frozenset(as_set(picture.edit_at(picture.layers[0] == WALL).cells))
        if walls != world.terrain.walls:
            world.terrain.set_walls(walls)
        self._apply(picture.edit_at((picture.layers != kept.layers).any(axis=0)))
        self._shown = picture

    def _apply(self, edit: Edit) -> None:
        if limits := self._world.terrain.limits:
            # A block's corner may lie outside a bounded grid, where no cell can be.
            edit = edit._replace(cells=edit.cells.clip(min=limits[:2]))
        if len(edit.cells):
            self._world.apply(edit)

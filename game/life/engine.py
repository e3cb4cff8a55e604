"""The interface between a `Grid` and the algorithm that stores and steps its cells.

An engine knows only cells. The grid counts generations, checks coordinates, drops the cells that a rule has
no place for, and moves the board to another engine, chunk by chunk, when this one cannot hold it.
Ctrl+C may come before any instruction, so a change is one kernel call, one assignment or one `set_at_once`.
To add an engine, subclass `Engine` and list it in `tests/life/test_engines.py`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from enum import Flag, auto
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from game.life.blocks import Blocks
from game.life.color.blends import DEFAULT_BLEND
from game.life.color.codes import WHITE
from game.life.color.numbers import only_color_in, palette_of
from game.life.edits import Edit
from game.life.geometry.cells import Ages, Area, Cells, Colors, Decay
from game.life.jit import Bytes
from game.life.limits import MAX_COORDINATE, MemoryLimit
from game.life.rules.rule import Rule

Counts = NDArray[np.uint8]
MOST_COUNTED = 255  # where a sampled block's population stops rising
CHUNK_SIZE = 2**16  # cells
# Given a shift, says how many of the aligned blocks of 2**shift cells a side have a live cell.
BlockCounter = Callable[[int], int]

HARDENING_AGE = 32  # generations that a cell survives for each further point of health
MOST_HEALTH = 3


class Feature(Flag):
    """A kind of data that an engine may store for each cell, besides its state."""

    NONE = 0
    COLORS = auto()
    WALLS = auto()
    AGES = auto()
    ENVELOPE = auto()  # whether it has been alive
    GRAY = auto()  # whether it is one of LifeHistory's gray cells, or beside one


def set_at_once(target: object, **attributes: object) -> None:
    """Sets several attributes in one instruction, so that Ctrl+C cannot come between them."""
    vars(target).update(attributes)


class Engine(ABC):
    """An algorithm that stores and steps the cells of one board. It starts empty, with no features in use.

    Dying cells count as live wherever cells are read. A method that would pass the memory limit raises
    `LifewakeError` and changes no cell.
    """

    supported: ClassVar[Feature] = Feature.NONE
    max_coordinate: ClassVar[int] = MAX_COORDINATE
    most_edited: ClassVar[int | None] = None  # the cells in one edit, past which it would take seconds

    def __init__(self, rule: Rule, memory_limit: MemoryLimit) -> None:
        self.rule, self.blend, self.is_hardy = rule, DEFAULT_BLEND, False
        self.memory_limit = memory_limit
        self.features = Feature.NONE  # those in use
        self.only_color = WHITE  # of every cell, while COLORS is not in use

    @staticmethod
    @abstractmethod
    def can_run(rule: Rule) -> bool:
        """Whether it handles this rule's states, neighborhood and edges."""

    @staticmethod
    def can_mix(palette: int, blend: str) -> bool:
        """Whether it handles these colors under a blend, if it supports COLORS."""
        return True

    @staticmethod
    @abstractmethod
    def memory_for(count_blocks: BlockCounter, rule: Rule, features: Feature) -> int:
        """Estimates the bytes that a pattern would take, so that a file can be refused before it is built."""

    def set_rule(self, rule: Rule, blend: str, is_hardy: bool) -> None:
        """Changes how cells step. The rule has the same number of states and the same edges as before."""
        self.rule, self.blend, self.is_hardy = rule, blend, is_hardy

    @abstractmethod
    def step(self, generations: int) -> None:
        """Runs up to this many generations, and perhaps none.

        It returns within some milliseconds, so that the caller can stop or call again.
        """

    @property
    @abstractmethod
    def clock(self) -> int:
        """The generations that it has run. This changes together with the cells, even at a Ctrl+C."""

    def accept_colors(self, palette: int) -> bool:
        """Prepares for new cells of these colors, or returns False if it cannot have them as it is."""
        if Feature.COLORS in self.features:
            return self.can_mix(palette, self.blend)
        # A hue between two names is not inherited unchanged under every blend.
        color = only_color_in(palette)
        if color and (color == self.only_color or self.measure()[0] == 0):
            self.only_color = color
            return True
        return False

    @abstractmethod
    def edit(self, edit: Edit) -> None:
        """Sets or erases each cell of an edit, in order. Its colors have been accepted."""

    @abstractmethod
    def copy(self) -> Self:
        """Returns an independent snapshot, which shares the memory limit."""

    def crop(self, areas: Iterable[Area]) -> Self:
        """Returns a new engine with just the live cells in these areas, and no ages."""
        part = type(self)(self.rule, self.memory_limit)
        part.blend, part.only_color = self.blend, self.only_color
        for area in areas:
            for chunk in self.chunks(area):
                if len(chunk.colors) and not part.accept_colors(palette_of(chunk.colors)):
                    part.use(Feature.COLORS)
                part.edit(chunk)
        return part

    @abstractmethod
    def chunks(self, area: Area | None = None, size: int = CHUNK_SIZE) -> Iterator[Edit]:
        """Yields the cells of an area or of the whole board, in reading order, about `size` at a time.

        The board must not change until the last chunk has been taken.
        """

    @abstractmethod
    def sample(self, blocks: Area, shift: int) -> tuple[Colors, Counts]:
        """Returns a color and a population for each block of 2**shift cells a side, indexed [y, x]."""

    def picture(self, area: Area) -> Colors:
        """Returns an area's colors, indexed [y, x]."""
        return self.sample(area, 0)[0]

    @abstractmethod
    def measure(self) -> tuple[int, Area | None]:
        """Returns the exact population and the bounds."""

    def count(self) -> int | None:
        """Returns the exact population, or None if `measure` is as quick."""
        return None

    def bits(self, area: Area) -> Bytes:
        """Like `picture`, with a bit for each cell. The left edge and the width are multiples of eight."""
        return np.packbits(self.picture(area), axis=1, bitorder="little")

    def count_in(self, area: Area) -> int:
        return sum(len(chunk.cells) for chunk in self.chunks(area))

    @property
    @abstractmethod
    def memory(self) -> int:
        """The bytes that it holds."""

    @property
    @abstractmethod
    def step_cost(self) -> int:
        """Roughly the most work that one generation takes, where a lone glider is 1."""

    # An engine overrides the rest only for the features and the rules that it supports.

    def use(self, features: Feature) -> None:
        """Starts storing these supported features and drops the others. Ages start at 0."""
        self.features = features

    def copy_with(self, features: Feature) -> Self:
        """Returns a snapshot that has only some of its features."""
        twin = self.copy()
        twin.use(features)
        return twin

    def blocks(self) -> Iterator[Blocks]:
        """Yields the whole board in bulk, with each block once.

        This is how a board changes engine or is saved.
        """
        raise NotImplementedError

    def reserve(self, blocks: int) -> None:
        """Makes room for so many blocks, if that saves memory."""
        return

    def add_blocks(self, blocks: Blocks) -> None:
        """Brings to life the cells of plain blocks, in `only_color`. At a limit it may have added some."""
        raise NotImplementedError

    def sample_decay(self, area: Area) -> Decay:
        """Returns how long each cell has been dying, indexed [y, x], under a rule of more than two states."""
        raise NotImplementedError

    def sample_envelope(self, blocks: Area, shift: int) -> Counts:
        """Like `sample`, for the cells that have been alive, while ENVELOPE is in use."""
        raise NotImplementedError

    def count_colors(self) -> NDArray[Any]:
        """Returns the population of each color code, while COLORS is in use."""
        raise NotImplementedError

    def set_walls(self, cells: Cells, is_wall: bool) -> None:
        """Starts or stops holding these cells dead, while WALLS is in use."""
        raise NotImplementedError

    def walls_in(self, area: Area) -> Cells:
        """Returns the cells of an area that are held dead, while WALLS is in use."""
        raise NotImplementedError

    def set_gray(self, cells: Cells, beside: Iterable[Cells]) -> None:
        """Holds cells dead and lets none survive `beside` them, in place of any before, while GRAY is in use.

        It takes several steps, so the grid calls it on a copy.
        """
        raise NotImplementedError

    def ages(self, cells: Cells) -> Ages:
        """Returns the generations that each cell has survived, while AGES is in use."""
        raise NotImplementedError

    def set_ages(self, cells: Cells, ages: int | Ages) -> None:
        """Changes the ages of those cells that are alive, while AGES is in use."""
        raise NotImplementedError

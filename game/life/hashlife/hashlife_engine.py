"""The `Engine` that keeps a board as a quadtree, and jumps far ahead at once."""

import copy
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from game.errors import LifewakeError
from game.life.blocks import BATCH, BLOCK_SIDE, Blocks
from game.life.color.blend_table import NO_TABLE, blend_table_for
from game.life.color.blends import BLENDS
from game.life.color.codes import CODE_COUNT
from game.life.color.numbers import CODE_BY_NUMBER, NUMBER_BY_CODE, UNNAMED
from game.life.edits import Edit
from game.life.engine import CHUNK_SIZE, BlockCounter, Counts, Engine, Feature, set_at_once
from game.life.geometry.cells import Area, Cells, Colors
from game.life.geometry.masks import cells_of
from game.life.hashlife import read
from game.life.hashlife.cases import MOST_THREADS, SIGNALS, queues
from game.life.hashlife.heap import Heap
from game.life.hashlife.jump import jump
from game.life.hashlife.leaves import MIXED_UNITS, PLAIN_UNITS, planes_of
from game.life.hashlife.nodes import BYTES_PER_UNIT, EMPTY, Node
from game.life.hashlife.tasks import ODD_BITS, begin, no_tasks, step_for
from game.life.hashlife.write import DEEPEST, LEAST_LEVEL, Patches, gather_patches, write_leaves
from game.life.jit import contiguous
from game.life.kernels.circuit import buffers, circuit_for
from game.life.limits import MAX_TREE_COORDINATE, MemoryLimit
from game.life.quadtree import COLORED_PLANES, LEAF_LEVEL, LEAF_SIDE, QUADRANTS, Quadtree, numbers_in
from game.life.rules.rule import Rule
from game.life.threads import Signals, run_together, thread_count

_BLOCK_LEVEL = LEAF_LEVEL + 1
_WIDEST_LEVEL = MAX_TREE_COORDINATE.bit_length() + 1
_FIRST_JUMP, _LONGEST_JUMP = 2**4, 2**1000  # generations
_WORK_PER_CALL = 25_000  # turns, which take about a millisecond
_LEAST_SHARED = 2**15  # units; with fewer, or in its first call, a jump ends too soon for a second thread
_EDIT_BATCH = 2**13  # cells


class Root(NamedTuple):
    """A whole board at one time: its top node, the level of that node, and the generations run."""

    node: Node = EMPTY
    level: int = LEAST_LEVEL
    clock: int = 0


@dataclass
class _Jump:
    """A jump that has begun. The board stays as it is until it ends."""

    generations: int
    level: int  # of the padded root
    calls: int = 0  # of the kernel, so far


class HashLifeEngine(Engine):
    """The engine that keeps a board as a quadtree in which equal squares are one node.

    It runs the named colors under a rule with two states and no edges, and leaps ahead in a regular pattern.
    """

    supported = Feature.COLORS
    max_coordinate, most_edited = MAX_TREE_COORDINATE, 2_000_000

    def __init__(self, rule: Rule, memory_limit: MemoryLimit) -> None:
        super().__init__(rule, memory_limit)
        self._heap, self._held_root, self._tasks = Heap(), _held(Root()), no_tasks()
        self._jump: _Jump | None = None
        # Jumps start short and lengthen, which costs little and shows progress. At a limit they halve again.
        self._longest, self._ceiling = _FIRST_JUMP, _LONGEST_JUMP
        self._last_calls = 1

    @classmethod
    def of(cls, tree: Quadtree, rule: Rule, memory_limit: MemoryLimit) -> Self:
        engine = cls(rule, memory_limit)
        engine._load(tree, memory_limit)
        if engine._is_too_wide(engine._root):
            raise LifewakeError(f"a cell is past the limit of ±{MAX_TREE_COORDINATE:,}")
        return engine

    @staticmethod
    def can_run(rule: Rule) -> bool:
        return rule.states == 2 and rule.extent is None

    @staticmethod
    def can_mix(palette: int, blend: str) -> bool:
        return not palette & UNNAMED and BLENDS[blend] is not None

    @staticmethod
    def memory_for(count_blocks: BlockCounter, rule: Rule, features: Feature) -> int:
        """The most that it takes, which is when no two leaves are alike."""
        leaf = MIXED_UNITS if Feature.COLORS in features else PLAIN_UNITS
        return BYTES_PER_UNIT * (leaf + 2) * count_blocks(LEAF_LEVEL)

    def copy(self) -> Self:
        """The copy has only the present cells, and remembers no results."""
        return self.copy_with(self.features)

    def copy_with(self, features: Feature) -> Self:
        twin = copy.copy(self)
        # A board that is already past a lowered limit can still be copied, and so saved.
        twin._load(self._tree_with(features), MemoryLimit(max(self.memory, self.memory_limit.bytes)))
        return twin

    def use(self, features: Feature) -> None:
        self._load(self._tree_with(features), self.memory_limit)

    def _tree_with(self, features: Feature) -> Quadtree:
        if features == self.features:
            return self.tree()
        return self.tree().dyed(NUMBER_BY_CODE.item(self.only_color) if features else None)

    def _load(self, tree: Quadtree, limit: MemoryLimit) -> None:
        heap = Heap()
        needed = PLAIN_UNITS * len(tree.leaves) + sum(map(len, tree.layers))
        if needed > len(heap.store.units) // 2:
            heap.grow(limit, needed)
        nodes = heap.add(tree.leaves.reshape(len(tree.leaves), -1), limit)
        for layer in tree.layers:
            nodes = heap.add(nodes[layer], limit)
        set_at_once(
            self,
            features=Feature.COLORS if tree.is_colored else Feature.NONE,
            _heap=heap,
            _held_root=_held(Root(*heap.fitted(int(nodes[1]), tree.level, LEAST_LEVEL, limit), self.clock)),
            _tasks=no_tasks(),
            _jump=None,
            _longest=_FIRST_JUMP,
            _ceiling=_LONGEST_JUMP,
        )

    def inherit(self, earlier: Self) -> None:
        """Gives an empty engine the results of one that is no longer used, if they hold here too."""
        if (earlier.rule, earlier.blend, earlier.features) == (self.rule, self.blend, self.features):
            set_at_once(self, _heap=earlier._heap, _held_root=_held(Root(clock=self.clock)))

    # Stepping

    def set_rule(self, rule: Rule, blend: str, is_hardy: bool) -> None:
        if rule != self.rule or (self.features and blend != self.blend):  # The results no longer hold.
            self._load(self.tree(), self.memory_limit)
        super().set_rule(rule, blend, is_hardy)

    @property
    def clock(self) -> int:
        return self._held_root[2]

    def step(self, generations: int) -> None:
        if self._root.node == EMPTY:
            self._root = self._root._replace(clock=self.clock + generations)
            return
        try:
            self._work_on(self._jump_within(generations))
        except LifewakeError:
            failed, self._jump = self._jump.generations if self._jump else 1, None
            if failed == 1:
                self._ceiling = _LONGEST_JUMP
                raise
            self._ceiling = 1 << (failed - 1).bit_length() - 1

    def _jump_within(self, generations: int) -> _Jump:
        if self._jump is None or self._jump.generations > generations:
            # The lowest bits go first, so that the short jumps are made while the pattern is smallest.
            longest = min(self._longest, self._ceiling, (generations & -generations) << ODD_BITS)
            length, self._jump = generations % longest or longest, None
            # Life spreads by up to a cell a generation.
            level = max(self._root.level + 2, (length - 1).bit_length() + 3)
            padded = self._with_room(lambda: self._fitted(self._root, level))
            begin(self._heap.store, self._tasks, padded.node, level, step_for(length))
            self._jump = _Jump(length, level)
        return self._jump

    def _work_on(self, begun: _Jump) -> None:
        circuit = circuit_for(self.rule, False)
        blend_table = blend_table_for(self.blend, self.rule) if self.features else NO_TABLE
        store, tasks, cases = self._heap.store, self._tasks, queues.cases

        def run(signals: Signals, thread: int) -> bool:
            return jump(
                store, circuit, blend_table, buffers.wires, tasks, cases, _WORK_PER_CALL, signals, thread
            )

        begun.calls += 1
        is_long = begun.calls > 1 and store.used[0] > _LEAST_SHARED
        threads = min(thread_count(), MOST_THREADS) if is_long else 1
        if run_together(run, threads, SIGNALS):
            self._land(begun)
        elif self._tasks.is_full:
            self._tasks = self._tasks.grown()
        elif self._heap.is_full:
            self._make_room()

    def _land(self, begun: _Jump) -> None:
        clock = self.clock + begun.generations
        later = self._with_room(lambda: self._fitted(Root(self._tasks.result, begun.level - 1, clock)))
        if self._is_too_wide(later):
            raise LifewakeError(f"life reached the board's edge, ±{MAX_TREE_COORDINATE:,}")
        self._jump, self._root = None, later
        # While longer jumps cost no more, their time goes to passing over the tree, so fewer are better.
        factor = 8 if begun.calls < 1.5 * self._last_calls else 2
        self._longest = max(self._longest, factor << (begun.generations - 1).bit_length())
        self._last_calls = begun.calls

    def _is_too_wide(self, root: Root) -> bool:
        if root.level != _WIDEST_LEVEL:
            return root.level > _WIDEST_LEVEL
        bounds = read.bounds(self._heap.store, root.node, root.level)
        return not (bounds and Area.around((0, 0), MAX_TREE_COORDINATE).contains(bounds))

    # Changing

    def edit(self, edit: Edit) -> None:
        starts = range(0, len(edit.cells), _EDIT_BATCH)
        self._write(
            lambda: (
                self._patches_of(edit.cells[at : at + _EDIT_BATCH], edit.colors[at : at + _EDIT_BATCH])
                for at in starts
            )
        )

    def _patches_of(self, cells: Cells, colors: Colors) -> tuple[Cells, Patches]:
        if len(cells) > 1:
            order = np.lexsort((cells >> LEAF_LEVEL).T)
            cells, colors = cells[order], colors[order]
        places = np.empty((len(cells), 2), np.int64)
        patches = np.empty((len(cells), self._planes + 1, LEAF_SIDE), np.uint32)
        count = gather_patches(contiguous(cells, np.int64), contiguous(colors, np.uint8), places, patches)
        return places[:count], patches[:count]

    def add_blocks(self, blocks: Blocks) -> None:
        halves = np.ascontiguousarray(blocks.rows).view(np.uint32).reshape(-1, 2, LEAF_SIDE, 2)
        patches = halves.transpose(0, 1, 3, 2).reshape(-1, 1, LEAF_SIDE).repeat(2, axis=1)
        places = (2 * blocks.places[:, None] + QUADRANTS).reshape(-1, 2)
        self._write(lambda: iter([(places, patches)]))

    def _write(self, batches: Callable[[], Iterator[tuple[Cells, Patches]]]) -> None:
        def written() -> Root:
            (node, level, clock), path = self._root, np.empty((DEEPEST, 4), np.int64)
            for places, patches in batches():
                done = 0
                while True:
                    done, node, level = write_leaves(
                        self._heap.store, node, level, places, patches, done, path
                    )
                    if done == len(places):
                        break
                    self._heap.grow_or_raise(self.memory_limit)
            return Root(node, level, clock)

        self._change(written)

    def clear(self, area: Area, inside: bool) -> None:
        """Kills the cells inside or outside an area."""
        self._change(
            lambda: self._fitted(self._root._replace(node=self._masked(area, keeps_inside=not inside)))
        )

    def _change(self, changed: Callable[[], Root]) -> None:
        self._jump, self._ceiling = None, _LONGEST_JUMP
        self._root = self._with_room(changed)

    def _masked(self, area: Area, keeps_inside: bool) -> Node:
        @cache
        def masked(node: Node, level: int, left: int, top: int, right: int, bottom: int) -> Node:
            """The edges are counted from the node's corner, and lie within it."""
            side, half = 1 << level, 1 << level - 1
            is_all = (left, top, right, bottom) == (0, 0, side, side)
            if node == EMPTY or is_all or left >= right or top >= bottom:
                return node if is_all == keeps_inside else EMPTY
            if level == LEAF_LEVEL:
                mask = np.zeros(LEAF_SIDE, np.uint32)
                mask[top:bottom] = (1 << right) - (1 << left)
                planes = planes_of(self._heap.store, np.array(node, np.uint32), self._planes)
                return self._node((planes & (mask if keeps_inside else ~mask)).ravel())
            parts = []
            for part, (x, y) in zip(self._heap.children(node), (QUADRANTS * half).tolist(), strict=True):
                parts.append(
                    masked(part, level - 1, *clipped((left - x, top - y, right - x, bottom - y), half))
                )
            return self._node(parts)

        def clipped(edges: tuple[int, ...], side: int) -> Iterator[int]:
            return (min(max(edge, 0), side) for edge in edges)

        node, level, _ = self._root
        x, y = area.x + (1 << level - 1), area.y + (1 << level - 1)
        return masked(node, level, *clipped((x, y, x + area.width, y + area.height), 1 << level))

    # Reading

    @property
    def memory(self) -> int:
        return self._heap.memory

    @property
    def step_cost(self) -> int:
        """The cost on tiles, at the most, since the cost here is not known before it is paid."""
        return self.count() // 5 or int(self._root.node != EMPTY)

    def count(self) -> int:
        return read.population(self._heap.store, *self._root[:2])

    def count_in(self, area: Area) -> int:
        node = self._with_room(lambda: self._root._replace(node=self._masked(area, keeps_inside=True))).node
        return read.population(self._heap.store, node, self._root.level)

    def measure(self) -> tuple[int, Area | None]:
        return self.count(), read.bounds(self._heap.store, *self._root[:2])

    def count_colors(self) -> NDArray[Any]:
        counts = np.zeros(CODE_COUNT, object)  # They may pass 64 bits.
        counts[CODE_BY_NUMBER[1:]] = self.tree().count_colors()
        return counts

    def sample(self, blocks: Area, shift: int) -> tuple[Colors, Counts]:
        colors, counts = read.sample(self._heap.store, *self._root[:2], blocks, shift, self.only_color)
        return colors, counts

    def chunks(self, area: Area | None = None, size: int = CHUNK_SIZE) -> Iterator[Edit]:
        if area is not None and area.width * area.height <= size:
            picture = self.picture(area)
            return iter([Edit(cells_of(picture > 0, area), picture[picture > 0])])
        parts = read.chunks(self._heap.store, *self._root[:2], area, size, self.only_color)
        # Joining the parts would take twice the memory.
        if area is None and CHUNK_SIZE < (count := self.count()) <= size:
            whole, filled = Edit(np.empty((count, 2), np.int64), np.empty(count, np.uint8)), 0
            for cells, colors, _ in parts:
                span = slice(filled, filled := filled + len(cells))
                whole.cells[span], whole.colors[span] = cells, colors
            return iter([whole])
        return parts

    def blocks(self) -> Iterator[Blocks]:
        store = self._heap.store
        for nodes, corners in read.nodes_in_rows(store, *self._root[:2], None, _BLOCK_LEVEL):
            for at in range(0, len(nodes), BATCH):
                leaves = planes_of(store, store.units[nodes[at : at + BATCH], :4], self._planes)
                halves = leaves[:, 0].reshape(-1, 2, 2, LEAF_SIDE).transpose(0, 1, 3, 2)
                rows = np.ascontiguousarray(halves).view(np.uint64).reshape(-1, BLOCK_SIDE)
                colors = None
                if self.features:
                    numbers = numbers_in(leaves).reshape(-1, 2, LEAF_SIDE, LEAF_SIDE).transpose(0, 2, 1, 3)
                    colors = CODE_BY_NUMBER[numbers[numbers > 0]]
                yield Blocks(corners[at : at + BATCH] // BLOCK_SIDE, rows, colors)

    def tree(self) -> Quadtree:
        store = self._heap.store
        return Quadtree.traced(
            *self._root[:2],
            lambda nodes: store.units[nodes, :4],
            lambda leaves: planes_of(store, leaves, self._planes),
        )

    @property
    def _planes(self) -> int:
        return COLORED_PLANES if self.features else 1

    # The root and the memory

    @property
    def _root(self) -> Root:
        node, level, clock = self._held_root
        return Root(node.item(), level, clock)

    @_root.setter
    def _root(self, root: Root) -> None:
        self._held_root = _held(root)

    def _node(self, content: Any) -> Node:
        return int(self._heap.add(np.array([content], np.uint32), self.memory_limit)[0])

    def _fitted(self, root: Root, least_level: int = LEAST_LEVEL) -> Root:
        return Root(*self._heap.fitted(root.node, root.level, least_level, self.memory_limit), root.clock)

    def _with_room(self, make: Callable[[], Root]) -> Root:
        """Makes some nodes, and starts over once after a collection if they do not fit."""
        try:
            return make()
        except LifewakeError:
            self._make_room()
            return make()

    def _make_room(self) -> None:
        if self._heap.grow(self.memory_limit):
            return
        begun = self._jump
        held = self._tasks.held_nodes() if begun else np.empty(0, np.int64)
        roots = np.append(held, self._root.node)
        # The collector renumbers the root where it is held. After Ctrl+C the jump starts over.
        self._jump, self._held_root = None, (roots[-1:], *self._held_root[1:])
        has_room = self._heap.collect(roots, begun.level if begun else self._root.level)
        held[:] = roots[:-1].reshape(held.shape)
        self._jump = begun
        if not has_room:
            raise self.memory_limit.error()


def _held(root: Root) -> tuple[NDArray[np.int64], int, int]:
    """A root with its node in an array, where a kernel can change it together with the store."""
    return np.array([root.node], np.int64), root.level, root.clock

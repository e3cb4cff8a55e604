"""The last minutes of a shared board, to which its host can go back.

A moment is dropped only for its age, so no guest can push one out. Memory is bounded when moments are taken
instead: the larger one turns out to be, the longer the next of its kind waits.
"""

import asyncio
import io
import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from itertools import count

from game.errors import LifewakeError
from game.life.limits import MemoryLimit
from game.modes.sandbox.history import Snapshot
from game.net.protocol import limits
from game.net.protocol.updates import MomentInfo
from game.net.server.shared_world import SharedWorld
from game.store import board_archive

_PACKING_SHARE = 0.05  # of the time, for each kind


class _Kind(Enum):
    """The reason for keeping a moment. Each kind has an equal share of the memory."""

    REGULAR = auto()
    BEFORE_LOSS = auto()
    BEFORE_GOING_BACK = auto()


@dataclass(eq=False)
class _Moment:
    """An earlier board, as a copy at first and then compressed."""

    kind: _Kind
    info: MomentInfo
    is_running: bool
    board: Snapshot | bytes

    @property
    def size(self) -> int:
        return len(self.board) if isinstance(self.board, bytes) else self.board.size

    def unpacked(self, limit: MemoryLimit) -> Snapshot:
        if isinstance(self.board, bytes):
            return board_archive.read_board(io.BytesIO(self.board), limit)
        return self.board._replace(grid=self.board.grid.copy())


class History:
    """A list of a shared board's earlier states, called moments, with the oldest first."""

    def __init__(self, board: SharedWorld, clock: Callable[[], float] = time.monotonic) -> None:
        self._board, self._clock, self._began = board, clock, clock()
        self._kept: list[_Moment] = []
        self._ids = count(1)
        self._due = dict.fromkeys(_Kind, 0.0)
        self._version: object = None  # of the board in the newest moment
        self._has_new_drawing = False

    @property
    def time(self) -> int:
        """The whole seconds since it began."""
        return int(self._clock() - self._began)

    @property
    def moments(self) -> tuple[MomentInfo, ...]:
        return tuple(moment.info for moment in self._kept)

    @property
    def size(self) -> int:
        """The bytes that the compressed moments take."""
        return sum(moment.size for moment in self._kept if isinstance(moment.board, bytes))

    def record(self) -> None:
        """Keeps the board if a regular moment is due. An unchanged one only has its time renewed."""
        if self.time < self._due[_Kind.REGULAR]:
            return
        if self._board.version == self._version:
            self._kept[-1].info = self._kept[-1].info.model_copy(update={"time": self.time})
            self._due[_Kind.REGULAR] = self.time + limits.HISTORY_EVERY
        else:
            self._keep(_Kind.REGULAR)

    def note_drawing(self) -> None:
        self._has_new_drawing = True

    def record_before_loss(self) -> None:
        """Keeps what has been drawn since the last moment, before something that may destroy it."""
        if self._has_new_drawing and self.time >= self._due[_Kind.BEFORE_LOSS]:
            self._keep(_Kind.BEFORE_LOSS)

    def restore(self, moment_id: int) -> MomentInfo:
        """Puts a moment in the board's place, and keeps the present so that this can be undone."""
        moment = next((each for each in self._kept if each.info.id == moment_id), None)
        if moment is None:
            raise LifewakeError("That moment is no longer kept.")
        earlier = moment.unpacked(self._board.world.grid.memory_limit)
        self._keep(_Kind.BEFORE_GOING_BACK)
        self._board.replace(earlier)
        self._board.is_running = moment.is_running
        undos = [each for each in self._kept if each.kind is _Kind.BEFORE_GOING_BACK]
        while len(undos) > limits.MOST_UNDOS or sum(each.size for each in undos[:-1]) > _share():
            self._kept.remove(undos.pop(0))
        return moment.info

    async def pack(self) -> None:
        """Compresses the new moments on another thread, and sets when the next of each kind is due."""
        for moment in list(self._kept):
            if isinstance(moment.board, Snapshot):
                began = self._clock()
                moment.board = await asyncio.to_thread(_packed, moment.board)
                for_memory = limits.HISTORY_SECONDS * moment.size / _share()
                for_time = (self._clock() - began) / _PACKING_SHARE
                self._due[moment.kind] = moment.info.time + max(limits.HISTORY_EVERY, for_memory, for_time)

    def _keep(self, kind: _Kind) -> None:
        board, grid = self._board, self._board.world.grid
        info = MomentInfo(
            id=next(self._ids),
            time=self.time,
            generation=grid.generation,
            population=grid.population,
            undoes=kind is _Kind.BEFORE_GOING_BACK,
        )
        self._kept.append(_Moment(kind, info, board.is_running, board.snapshot()))
        self._due[kind], self._version, self._has_new_drawing = math.inf, board.version, False
        # The newest of the old ones stays, since it shows how the board was when the span began.
        for old in [each for each in self._kept if each.info.time <= info.time - limits.HISTORY_SECONDS][:-1]:
            self._kept.remove(old)


def _share() -> float:
    return limits.HISTORY_BYTES / len(_Kind)


def _packed(board: Snapshot) -> bytes:
    file = io.BytesIO()
    board_archive.write_board(board, file)
    return file.getvalue()

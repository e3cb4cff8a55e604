"""The server's binary message: a length, that many bytes of JSON, and then the cells that changed.

The JSON has only the keys of `State` whose values differ from the last update's, and any `UpdateEvents`.
"""

import zlib
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, TypeAdapter

from game.life.color.codes import DEAD, WHITE
from game.life.edits import Edit
from game.life.geometry.cells import Area, Cells, Path, Point, carry_over
from game.life.jit import Bytes, kernel
from game.net.protocol.messages import Color, Count, Model, Offset, Place, Position, Text, View
from game.sim.flying.flyer import Flyer

WALL = 255  # in place of a color
_LONG_GAP = 255
_WORD = 8
WAKE_STRIDE = 3  # One in so many of a wake's points is sent.
_LONG_AGO = 1.0  # seconds since a dash

Words = NDArray[np.uint64]

_LENGTH_BYTES = 4
_JSON = TypeAdapter(dict[str, Any])

Length = Annotated[Offset, Field(gt=0)]
Rectangle = tuple[Offset, Offset, Length, Length]
Bead = tuple[Position, Position, Color]


@kernel
def _list_changes(
    old: Bytes, new: Bytes, old_words: Words, new_words: Words, gaps: Bytes, values: Bytes
) -> tuple[int, int]:
    """Fills the gaps and the values, and returns their lengths. Most words are the same, and are skipped."""
    written = count = reached = 0
    for word in range(len(new_words) + 1):
        if word < len(new_words) and old_words[word] == new_words[word]:
            continue
        for place in range(_WORD * word, min(_WORD * (word + 1), len(new))):
            if old[place] != new[place]:
                while place - reached >= _LONG_GAP:
                    gaps[written] = _LONG_GAP
                    written, reached = written + 1, reached + _LONG_GAP
                gaps[written], values[count] = place - reached, new[place]
                written, count, reached = written + 1, count + 1, place + 1
    return written, count


def _words_of(data: Bytes) -> Words:
    return data[: len(data) // _WORD * _WORD].view(np.uint64)


class Picture(NamedTuple):
    """The cells of a view, as one byte for each block in each layer."""

    view: View
    layers: Bytes  # indexed [layer, y, x]: colors, and then any decay or, in a round, ash

    @staticmethod
    def blank(view: View, layers: int = 1) -> "Picture":
        return Picture(view, np.zeros((layers, view.height, view.width), np.uint8))

    def reframed(self, view: View, layers: int) -> "Picture":
        """Returns a picture of another view, keeping the overlap if the scale and layers are the same."""
        old = self.view
        if (view, layers) == (old, len(self.layers)):
            return self
        new = Picture.blank(view, layers)
        if (view.shift, layers) == (old.shift, len(self.layers)):
            carry_over(self.layers, old.blocks, new.layers, view.blocks)
        return new

    def changes_since(self, before: "Picture") -> tuple[int, bytes]:
        """How many bytes changed, and the zlib stream of the gaps between them and then their values."""
        old, new = before.reframed(self.view, len(self.layers)).layers.ravel(), self.layers.ravel()
        gaps, values = np.empty((2, len(new)), np.uint8)
        written, count = _list_changes(old, new, _words_of(old), _words_of(new), gaps, values)
        if not count:
            return 0, b""
        # Soup has few repeats, so a search for them would cost much and find little.
        packer = zlib.compressobj(1, strategy=zlib.Z_HUFFMAN_ONLY)
        # Ending a block between the two gives each its own Huffman code.
        packed = packer.compress(gaps[:written].data) + packer.flush(zlib.Z_BLOCK)
        return count, packed + packer.compress(values[:count].data) + packer.flush()

    def changed(self, count: int, packed: bytes) -> "Picture":
        """Applies the result of `changes_since`. Data that does not fit is a ValueError."""
        if not count:
            return self
        layers, unpacker = self.layers.copy(), zlib.decompressobj()
        try:
            data = np.frombuffer(unpacker.decompress(packed, 2 * layers.size + 1), np.uint8)
            if not unpacker.eof:
                raise ValueError("the cells are cut off, or are more than the view holds")
            gaps, values = data[:-count], data[-count:]
            is_last = gaps != _LONG_GAP
            layers.ravel()[np.cumsum(gaps + is_last, dtype=np.int64)[is_last] - 1] = values
        except (zlib.error, IndexError) as error:
            raise ValueError(f"the cells do not fit the view: {error}") from None
        return Picture(self.view, layers)

    def painted(self, edit: Edit) -> "Picture":
        """Returns the picture with an edit on it. Zoomed out, erasing is left to the server."""
        layers = self.layers.copy()
        edit = edit.where(self.holds(edit.cells) & ((edit.colors != DEAD) | (self.view.shift == 0)))
        edit = edit.where(layers[0][self.indexes_of(edit.cells)] != WALL)
        layers[0][self.indexes_of(edit.cells)] = edit.colors
        if len(layers) > 1:
            layers[1][self.indexes_of(edit.cells)] = 0 if edit.decay is None else edit.decay
        return Picture(self.view, layers)

    def holds(self, cells: Cells) -> NDArray[np.bool_]:
        ys, xs = self.indexes_of(cells)
        return (xs >= 0) & (xs < self.view.width) & (ys >= 0) & (ys < self.view.height)

    def indexes_of(self, cells: Cells) -> tuple[Cells, Cells]:
        return (cells[:, 1] >> self.view.shift) - self.view.y, (cells[:, 0] >> self.view.shift) - self.view.x

    def edit_at(self, is_wanted: NDArray[np.bool_]) -> Edit:
        """Returns the wanted blocks as cells, each at its block's corner."""
        ys, xs = np.divmod(np.flatnonzero(is_wanted), max(self.view.width, 1))
        colors = self.layers[0, ys, xs]
        colors[colors > WHITE] = DEAD
        cells = np.column_stack((xs + self.view.x, ys + self.view.y)) << self.view.shift
        return Edit(cells, colors, self.layers[1, ys, xs] if len(self.layers) > 1 else None)


class RuleInfo(Model):
    """A description of a rule, with which a client can draw its board without parsing it."""

    text: str = "B3/S23"
    name: str | None = None
    hexagonal: bool = False
    states: int = 2
    area: Rectangle | None = None  # of a bounded grid


class Member(Model):
    """A connected player, as the player list shows them."""

    id: int
    name: Text
    color: Color
    host: bool
    rights: tuple[str, ...]


class FlightInfo(Model):
    """The state of a flying character, apart from its place and velocity."""

    done: int = 0  # the number of its player's last `Fly`
    facing: Place = (1, 0)
    since_dash: float = _LONG_AGO
    hurt_for: float = 0
    wake: tuple[int, ...] = ()  # x, y, x, y, ... in tenths: steps from the character back along its wake
    burning: tuple[int, ...] = ()  # the indexes of the steps that end in fire

    @staticmethod
    def of(flyer: Flyer, done: int) -> "FlightInfo":
        wake = flyer.wake
        # Going by the points' lasting numbers keeps the same ones from update to update.
        kept = slice((len(wake.points) - wake.laid) % WAKE_STRIDE, None, WAKE_STRIDE)
        tenths = np.rint(10 * (wake.points[kept][::-1] - flyer.position)).astype(int)
        return FlightInfo(
            done=done,
            facing=(round(flyer.facing.x, 4), round(flyer.facing.y, 4)),
            since_dash=round(min(flyer.since_dash, _LONG_AGO), 4),
            hurt_for=round(flyer.hurt_for, 1),
            wake=tuple(np.diff(tenths, axis=0, prepend=0).ravel().tolist()),
            burning=tuple(np.flatnonzero(wake.scorch[kept][::-1] > 0).tolist()),
        )

    def wake_from(self, place: Point) -> Path:
        """The wake's places, from the character's back to the oldest."""
        return np.asarray(np.reshape((0, 0, *self.wake), (-1, 2)).cumsum(axis=0) / 10 + place)


class Score(Model):
    """One player's row in a tally or a ranking: their points and what they caught."""

    id: int
    name: Text
    color: Color
    points: Count = 0
    cells: Count = 0
    finds: Text = ""  # the commonest named objects, such as "3 × block, glider"


class RoundInfo(Model):
    """The clock of a round, in whole seconds."""

    countdown: int  # until it begins
    seconds: int  # until it ends


class MomentInfo(Model):
    """A summary of an earlier board, to which a host can go back."""

    id: Count
    time: Count  # on the clock of `State.time`
    generation: Annotated[int, Field(ge=0, lt=2**63)]
    population: Count
    undoes: bool = False  # whether it is the board that a going back replaced


class PlayerState(Model):
    """A player as drawn on the board: their pointer, and their character if they have one."""

    id: int
    pointer: Place | None = None
    at: Place | None = None
    velocity: Place | None = None
    beads: tuple[Bead, ...] | None = None
    flight: FlightInfo | None = None


class EffectInfo(Model):
    """An event at a place, such as a cut or a loop, for clients to animate."""

    kind: str  # cut, chip, land, pulse, collapse, dash, loop or hurt; a later release may add some
    at: Place
    origin: Place | None = None  # of a beam
    color: Color | None = None
    player: int | None = None  # whose loop or hurt it is
    path: tuple[Place, ...] | None = None  # of a loop
    points: int | None = None


class State(Model):
    """The keys of an update that keep their values until they are sent again."""

    generation: Annotated[int, Field(ge=0, lt=2**63)] = 0
    population: Count = 0
    bounds: Rectangle | None = None
    main_body: Rectangle | None = None  # the bounds less outliers, if there are any
    meeting: Place = (0, 0)  # where a player was last at work, or else where life is thickest
    busiest: Place | None = None  # where life is thickest
    running: bool = False
    speed: Annotated[int, Field(ge=1)] = 1
    rule: RuleInfo = RuleInfo()
    blend: str = "wheel"
    link: Text = ""
    players: tuple[Member, ...] = ()
    rights: tuple[str, ...] = ()  # of a new guest
    places: tuple[tuple[int, Position, Position], ...] = ()  # roughly where each player is
    view: View = View()
    layers: Literal[1, 2] = 1
    done: int = 0  # the number of this client's last edit that has been made or refused
    figures: tuple[PlayerState, ...] = ()
    beads: tuple[Bead, ...] = ()  # loose or flying
    crates: tuple[tuple[Position, Position, Length, Length], ...] = ()  # each one's middle, width and height
    round: RoundInfo | None = None
    tally: tuple[Score, ...] = ()  # the best first
    ranking: tuple[Score, ...] = ()  # the tally of the last round
    history: tuple[MomentInfo, ...] = ()  # for hosts alone, with the oldest first
    time: Count = 0  # for hosts alone: the seconds since the server started


class UpdateEvents(Model):
    """The keys of an update that do not carry over to the next."""

    changes: Count = 0
    effects: tuple[EffectInfo, ...] = ()
    notices: tuple[Text, ...] = ()


class ClientState(NamedTuple):
    """A client's copy of the state and the picture."""

    state: State = State()
    picture: Picture = Picture.blank(View())

    @property
    def bounds(self) -> Area | None:
        return Area(*self.state.bounds) if self.state.bounds else None


def write_update(before: ClientState | None, now: ClientState, events: UpdateEvents) -> bytes | None:
    """Encodes what has changed since `before`, or everything if that is None. No change gives None."""
    changes, packed = now.picture.changes_since((before or ClientState()).picture)
    old = vars(before.state) if before else None
    header = {key: value for key, value in vars(now.state).items() if not (old and _is_same(value, old[key]))}
    header |= {key: value for key, value in (vars(events) | {"changes": changes}).items() if value}
    return _framed(header) + packed if header else None


def _is_same(value: object, other: object) -> bool:
    return value is other or value == other


def _framed(header: dict[str, Any]) -> bytes:
    text = _JSON.dump_json(header, exclude_none=True)  # That leaves out None only within a model.
    return len(text).to_bytes(_LENGTH_BYTES, "little") + text


NO_CHANGE = _framed({})


def read_update(before: ClientState, data: bytes) -> tuple[ClientState, UpdateEvents]:
    """Applies an update to what a client had. A message that is not an update is a ValueError."""
    end = _LENGTH_BYTES + int.from_bytes(data[:_LENGTH_BYTES], "little")
    header = data[_LENGTH_BYTES:end]
    sent, events = State.model_validate_json(header), UpdateEvents.model_validate_json(header)
    state = before.state.model_copy(update={key: getattr(sent, key) for key in sent.model_fields_set})
    picture = before.picture.reframed(state.view, state.layers).changed(events.changes, data[end:])
    return ClientState(state, picture), events

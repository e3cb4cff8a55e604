"""The server's binary message: a length, that many bytes of JSON, and then the cells that changed.

The JSON has only the keys of `State` whose values differ from the last update's, and any `UpdateEvents`.
"""

from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, TypeAdapter

from game.life.geometry.cells import Area
from game.net.protocol.board_picture import Picture
from game.net.protocol.messages import Color, Count, Model, Offset, Place, Position, Text, View

_LENGTH_BYTES = 4
_JSON = TypeAdapter(dict[str, Any])

Length = Annotated[Offset, Field(gt=0)]
Rectangle = tuple[Offset, Offset, Length, Length]
Bead = tuple[Position, Position, Color]


class RuleInfo(Model):
    """What a client needs to draw a rule's board without parsing the rule."""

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


class PlayerState(Model):
    """Where a player points, and their character if they have one."""

    id: int
    pointer: Place | None = None
    at: Place | None = None
    velocity: Place | None = None
    beads: tuple[Bead, ...] | None = None


class EffectInfo(Model):
    """Something that happened at a place, for clients to animate."""

    kind: str  # cut, chip, land, pulse, collapse or dash; a later release may add some
    at: Place
    origin: Place | None = None  # of a beam
    color: Color | None = None


class State(Model):
    """The keys of an update that keep their values until they are sent again."""

    generation: Annotated[int, Field(ge=0, lt=2**63)] = 0
    population: Count = 0
    bounds: Rectangle | None = None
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

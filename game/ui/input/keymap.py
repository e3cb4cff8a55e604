"""The default bindings with the player's changes: what a press means, and what a hint should name."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from pyglet.window import key

from game.sim.commands import BUTTON_VERBS, Verb
from game.ui.input.bindings import (
    AIMS,
    LEVEL,
    REMAPPABLE,
    RESERVED,
    Binding,
    Bindings,
    Group,
    Intent,
    goes_by_place,
)
from game.ui.input.chords import Chord, Device, Symbol, chord_named
from game.ui.input.keyboard import PLACES, Keyboard

Changes = Mapping[str, Sequence[str]]  # as the settings file holds them

_MOVES = (Intent.UP, Intent.LEFT, Intent.DOWN, Intent.RIGHT)
_AIMING = (Intent.AIM_UP, Intent.AIM_LEFT, Intent.AIM_DOWN, Intent.AIM_RIGHT)
_ARROWS = ["Up", "Left", "Down", "Right"]
_SETS = {tuple(_ARROWS): "Arrows", tuple(f"D-pad {way.lower()}" for way in _ARROWS): "D-pad"}
_HINT_ORDER = {
    Device.KEYS: (Device.KEYS, Device.MOUSE),
    Device.MOUSE: (Device.MOUSE, Device.KEYS),
    Device.PAD: (Device.PAD, Device.KEYS, Device.MOUSE),
}


def slot_name(group: Group, intent: Intent, device: Device) -> str:
    return f"{group.name}.{intent.name}.{device.value}".lower()


def _usable(name: str, device: Device) -> Chord | None:
    chord = chord_named(name, device)
    return chord if chord and chord.symbol not in RESERVED else None


class Keymap:
    """A table of the intent of each key and the label of each intent.

    It never changes: new bindings make a new keymap.
    """

    def __init__(
        self, changes: Changes, swapped_sticks: bool = False, keyboard: Keyboard | None = None
    ) -> None:
        self.changes, self.keyboard = changes, keyboard or Keyboard()
        # The one that moves, then the one that aims.
        self.sticks = ("Right stick", "Left stick") if swapped_sticks else ("Left stick", "Right stick")
        self._tables: dict[int, tuple[Bindings, dict[Chord, Intent]]] = {}
        self._defaults = {group: self._laid_out(table) for group, table in REMAPPABLE.items()}
        self._labels: dict[tuple[int, Intent, Device], str] = {}

    def chords(self, table: Bindings, intent: Intent, device: Device) -> list[Chord]:
        """The chords that mean this intent in this table, the best known first."""
        meanings = self._meanings(table)
        return [chord for chord, meant in meanings.items() if meant is intent and chord.device is device]

    def intent_of(self, table: Bindings, symbol: Symbol, modifiers: int = 0) -> Intent | None:
        """What a press means. Shift, which is held for focus, matters only to a chord that asks for it."""
        meanings, with_shift = self._meanings(table), bool(modifiers & key.MOD_SHIFT)
        conventions = self.keyboard.conventions
        controls = [bool(modifiers & conventions.control)]
        if controls[0] and any(Chord(each) in meanings for each in conventions.control_keys):
            controls.insert(0, False)  # Ctrl is held for a job of its own.
        tries = (
            Chord(each, control, shift)
            for each in (symbol, self.keyboard.key_of(symbol))
            for control in controls
            for shift in (with_shift, False)
        )
        return next((meanings[chord] for chord in tries if chord in meanings), None)

    def label(self, table: Bindings, intent: Intent, device: Device) -> str:
        """The name of the key or button to show in a hint, or an empty string if there is none."""
        asked = id(table), intent, device
        if asked not in self._labels:  # Every button asks in every frame.
            chords = (chord for each in _HINT_ORDER[device] for chord in self.chords(table, intent, each))
            self._labels[asked] = next(map(self.keyboard.label, chords), "")
        return self._labels[asked]

    def joint_label(self, table: Bindings, intents: Iterable[Intent], device: Device) -> str:
        """One name for several keys, such as "WASD", "Arrows" or "1 to 7"."""
        intents = list(intents)
        in_order = next((ways for ways in (_MOVES, _AIMING) if set(ways) == set(intents)), intents)
        labels = tuple(filter(None, (self.label(table, intent, device) for intent in in_order)))
        if any(len(label) > 1 for label in labels):
            return _SETS.get(labels, " ".join(labels))
        is_a_run = len(labels) > 4 and all(ord(b) == ord(a) + 1 for a, b in pairwise(labels))
        return f"{labels[0]} to {labels[-1]}" if is_a_run else "".join(labels)

    def verb_label(self, verb: Verb, device: Device) -> str:
        if verb not in (Verb.MOVE, Verb.LOOP):
            return self.label(LEVEL, Intent[verb.name], device)
        return self.sticks[0] if device is Device.PAD else self.joint_label(LEVEL, _MOVES, device)

    def verb_hints(self, verbs: Container[Verb], device: Device) -> list[tuple[str, str]]:
        names = {verb: verb.value for verb in Verb if verb in verbs and verb in BUTTON_VERBS}
        if Verb.LOOP in verbs and Verb.MOVE in verbs:
            names[Verb.MOVE] = "move and loop"
        hints = [(self.verb_label(verb, device), name) for verb, name in names.items()]
        if device is not Device.MOUSE:
            aim = self.sticks[1] if device is Device.PAD else self.joint_label(LEVEL, AIMS, device)
            hints.insert(1, (aim, "aim"))
        return hints

    def unusable(self) -> list[str]:
        """The slots for which the file names something that cannot be bound."""
        return [
            slot
            for slot, names in self.changes.items()
            for device in Device
            if slot.endswith(f".{device.value}") and not all(_usable(name, device) for name in names)
        ]

    def rebound(self, group: Group, intent: Intent, chord: Chord) -> tuple[Changes, Intent | None]:
        """The changes that give a chord to an intent, and the intent that loses it, if any.

        One that is left with nothing on that device gets the old chords in exchange.
        """
        table, device = REMAPPABLE[group], chord.device
        wanted, rival = {intent: [chord]}, self._meanings(table).get(chord)
        if rival is intent:
            return self.changes, None
        if rival:
            kept = [each for each in self.chords(table, rival, device) if each != chord]
            wanted[rival] = kept or self.chords(table, intent, device)
        return self._with(group, device, wanted), rival

    def cleared(self, group: Group, intent: Intent, device: Device) -> Changes:
        return self._with(group, device, {intent: []})

    def reset(self, group: Group) -> Changes:
        prefix = f"{group.name.lower()}."
        return {name: chords for name, chords in self.changes.items() if not name.startswith(prefix)}

    def _with(self, group: Group, device: Device, wanted: Mapping[Intent, list[Chord]]) -> Changes:
        named = {
            slot_name(group, intent, device): [chord.name for chord in chords]
            for intent, chords in wanted.items()
        }
        return {**self.changes, **named}

    def _meanings(self, table: Bindings) -> dict[Chord, Intent]:
        if id(table) not in self._tables:
            claims = [
                (binding.group, is_default, chord, intent)
                for intent, binding in table.items()
                for device in Device
                for is_default, chord in self._claims(intent, binding, device)
            ]
            meanings: dict[Chord, Intent] = {}
            # The player's choice beats a default, even one that a later version adds.
            for _, _, chord, intent in sorted(claims, key=lambda claim: claim[:2]):
                meanings.setdefault(chord, intent)
            self._tables[id(table)] = table, meanings  # Holding the table keeps its id from being reused.
        return self._tables[id(table)][1]

    def _claims(self, intent: Intent, binding: Binding, device: Device) -> list[tuple[bool, Chord]]:
        """Each chord that a binding asks for, and whether it is a default."""
        if (chosen := self._chosen(intent, binding, device)) is not None:
            return [(False, chord) for chord in chosen]
        if binding.label:
            defaults = self._defaults[binding.group][intent]
        else:
            defaults = [self._placed(intent, binding, chord) for chord in self._usual(intent, binding)]
        return [(True, chord) for chord in defaults if chord.device is device]

    def _chosen(self, intent: Intent, binding: Binding, device: Device) -> list[Chord] | None:
        """The player's chords for a slot, or None if it has its defaults. Unusable names are passed over."""
        names = self.changes.get(slot_name(binding.group, intent, device)) if binding.label else None
        chosen = [chord for name in names or () if (chord := _usable(name, device))]
        return chosen if chosen or names == [] else None

    def _usual(self, intent: Intent, binding: Binding) -> tuple[Chord, ...]:
        """A binding's default chords on this system, as they are on a US layout."""
        if keys := self.keyboard.conventions.default_keys.get(intent):
            return (*keys, *(chord for chord in binding.chords if chord.device is not Device.KEYS))
        return binding.chords

    def _placed(self, intent: Intent, binding: Binding, chord: Chord) -> Chord:
        return self._at_its_place(chord) if goes_by_place(intent, binding.group, chord) else chord

    def _at_its_place(self, chord: Chord) -> Chord:
        return chord._replace(symbol=self.keyboard.symbol_at(chord.symbol))

    def _laid_out(self, table: Bindings) -> dict[Intent, list[Chord]]:
        """A group's default chords on this layout.

        A chord that the layout lacks, or that is taken, goes to a free key: on a French keyboard Z pans up,
        so the brush size goes to the key where a US keyboard has its Z.
        """
        chosen = {intent: self._chosen(intent, binding, Device.KEYS) for intent, binding in table.items()}
        usual = [
            (intent, chord)
            for intent, binding in table.items()
            for chord in self._usual(intent, binding)
            if chosen[intent] is None or chord.device is not Device.KEYS
        ]
        taken = {chord for chords in chosen.values() for chord in chords or ()}
        present = {self.keyboard.symbol_at(place) for place in PLACES}
        given: dict[tuple[Intent, Chord], Chord] = {}

        def offer(intent: Intent, chord: Chord, candidate: Chord) -> None:
            is_present = candidate.symbol in present or candidate.symbol not in PLACES
            if is_present and candidate not in taken and (intent, chord) not in given:
                given[intent, chord] = candidate
                taken.add(candidate)

        placed = [each for each in usual if goes_by_place(each[0], table[each[0]].group, each[1])]
        for intent, chord in placed:
            offer(intent, chord, self._at_its_place(chord))
        for intent, chord in usual:
            offer(intent, chord, chord)
        for intent, chord in usual:
            offer(intent, chord, self._at_its_place(chord))
        for intent, chord in usual:
            if chord.symbol in PLACES and not any(given.get(each) for each in usual if each[0] is intent):
                for spare in self._spares(chord, placed):
                    offer(intent, chord, spare)
        return {
            intent: [given[each] for each in usual if each[0] is intent and each in given] for intent in table
        }

    def _spares(self, chord: Chord, placed: list[tuple[Intent, Chord]]) -> Iterator[Chord]:
        """Where else a chord may go: a letter to one that moving has left, and a sign to the nearest key."""
        if chr(int(chord.symbol)).isalpha():
            yield from (chord._replace(symbol=left.symbol) for _, left in placed if left.symbol in PLACES)
        here = PLACES.index(int(chord.symbol))
        for place in sorted(PLACES, key=lambda place: abs(PLACES.index(place) - here)):
            yield self._at_its_place(chord._replace(symbol=place))

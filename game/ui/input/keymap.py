"""The default bindings with the player's changes: what a press means, and what a hint should name."""

from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import pairwise

from pyglet.window import key

from game.sim.commands import BUTTON_VERBS, Verb
from game.ui.input.bindings import AIMS, LEVEL, REMAPPABLE, RESERVED, Binding, Bindings, Group, Intent
from game.ui.input.chords import CONTROL, CONTROL_KEYS, UNSHIFTED, Chord, Device, Symbol, chord_named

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
    """Looks up intents and key labels. It never changes: new bindings make a new keymap."""

    def __init__(self, changes: Changes, swapped_sticks: bool = False) -> None:
        self.changes = changes
        # The one that moves, then the one that aims.
        self.sticks = ("Right stick", "Left stick") if swapped_sticks else ("Left stick", "Right stick")
        self._tables: dict[int, tuple[Bindings, dict[Chord, Intent]]] = {}
        self._labels: dict[tuple[int, Intent, Device], str] = {}

    def chords(self, table: Bindings, intent: Intent, device: Device) -> list[Chord]:
        """The chords that mean this intent in this table, the best known first."""
        meanings = self._meanings(table)
        return [chord for chord, meant in meanings.items() if meant is intent and chord.device is device]

    def intent_of(self, table: Bindings, symbol: Symbol, modifiers: int = 0) -> Intent | None:
        """What a press means. Shift, which is held for focus, matters only to a chord that asks for it."""
        meanings, with_shift = self._meanings(table), bool(modifiers & key.MOD_SHIFT)
        controls = [bool(modifiers & CONTROL)]
        if controls[0] and any(Chord(each) in meanings for each in CONTROL_KEYS):
            controls.insert(0, False)  # Ctrl is held for a job of its own.
        tries = (
            Chord(each, control, shift)
            for each in (symbol, UNSHIFTED.get(symbol, symbol) if with_shift else symbol)
            for control in controls
            for shift in (with_shift, False)
        )
        return next((meanings[chord] for chord in tries if chord in meanings), None)

    def label(self, table: Bindings, intent: Intent, device: Device) -> str:
        """The name of the key or button to show in a hint, or an empty string if there is none."""
        asked = id(table), intent, device
        if asked not in self._labels:  # Every button asks in every frame.
            chords = (chord for each in _HINT_ORDER[device] for chord in self.chords(table, intent, each))
            self._labels[asked] = next((chord.label for chord in chords), "")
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
        """Each chord that a binding asks for, and whether it is a default. Unusable names are passed over."""
        names = self.changes.get(slot_name(binding.group, intent, device)) if binding.label else None
        chosen = [chord for name in names or () if (chord := _usable(name, device))]
        if chosen or names == []:
            return [(False, chord) for chord in chosen]
        return [(True, chord) for chord in binding.chords if chord.device is device]

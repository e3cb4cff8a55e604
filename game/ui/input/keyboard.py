"""The player's keyboard: which symbol the key in each place gives, and what is printed on it.

A *place* is named by the symbol that the key there has on a US keyboard.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from pyglet.window import key

from game.ui.input.bindings import Intent
from game.ui.input.chords import MOUSE_LABELS, PAD_LABELS, Chord, Symbol, key_name

ROWS = ("`1234567890-=", "qwertyuiop[]\\", "asdfghjkl;'", "zxcvbnm,./")
_SHIFTED = '~!@#$%^&*()_+qwertyuiop{}|asdfghjkl:"zxcvbnm<>?'
PLACES = [ord(character) for row in ROWS for character in row]
_DIGITS = range(key._0, key._9 + 1)
_LETTERS = range(key.A, key.Z + 1)
_LABELS = {
    key.ESCAPE: "Esc",
    key.ENTER: "Enter",
    key.DELETE: "Del",
    key.LSHIFT: "Shift",
    key.RSHIFT: "Right Shift",
    key.LCTRL: "Ctrl",
    key.RCTRL: "Right Ctrl",
    key.LALT: "Alt",
    key.RALT: "Right Alt",
    key.LCOMMAND: "Cmd",
    key.RCOMMAND: "Right Cmd",
    key.PAGEUP: "Page Up",
    key.PAGEDOWN: "Page Down",
    key.CAPSLOCK: "Caps Lock",
}


class Key(NamedTuple):
    """One of the keys that type a character."""

    place: int
    symbols: tuple[int, ...]  # as pyglet reports it: alone, and then with Shift or AltGr
    character: str  # what it types alone


US_KEYS = tuple(
    Key(place, (place, ord(shifted)), chr(place)) for place, shifted in zip(PLACES, _SHIFTED, strict=True)
)


class Conventions(NamedTuple):
    """The ways in which an operating system's keyboards and shortcuts differ from a PC's."""

    control: int = key.MOD_CTRL  # the modifier of shortcuts such as Copy
    control_keys: tuple[int, ...] = (key.LCTRL, key.RCTRL)
    labels: Mapping[int, str] = {}
    default_keys: Mapping[Intent, tuple[Chord, ...]] = {}


@dataclass(frozen=True)
class Keyboard:
    """A layout of keys, and the system's conventions."""

    keys: tuple[Key, ...] = US_KEYS
    conventions: Conventions = field(default_factory=Conventions)

    def symbol_at(self, place: Symbol) -> Symbol:
        """The symbol that bindings use for the key in a place."""
        return self._symbols_by_place.get(place, place)

    def key_of(self, symbol: Symbol) -> Symbol:
        """The symbol that bindings use for the key that gave this one, whatever was held with it."""
        found = self._keys_by_symbol.get(symbol)
        return self.symbol_at(found.place) if found else symbol

    def bindable(self, symbol: Symbol) -> Symbol:
        """The symbol to bind for a press. One that needs Shift or AltGr, such as `>`, stays as it is."""
        found = self._keys_by_symbol.get(symbol)
        return self.key_of(symbol) if found and found.symbols[0] == symbol else symbol

    def label(self, chord: Chord) -> str:
        if isinstance(chord.symbol, str):
            return (MOUSE_LABELS | PAD_LABELS).get(chord.symbol, "Stick")
        control = self._key_label(self.conventions.control_keys[0])
        return (
            f"{control}+" * chord.with_control + "Shift+" * chord.with_shift + self._key_label(chord.symbol)
        )

    def _key_label(self, symbol: int) -> str:
        if ord(" ") < symbol <= ord("~"):
            return chr(symbol).upper()
        if (found := self._keys_by_symbol.get(symbol)) and found.character:
            capital = found.character.upper()
            return capital if len(capital) == 1 else found.character
        # pyglet has no name for a key of another layout, and gives its code in the high bits.
        name = (key_name(symbol) or f"key {symbol >> 32 or symbol}").replace("_", " ").capitalize()
        return self.conventions.labels.get(symbol) or _LABELS.get(symbol, name)

    @cached_property
    def _symbols_by_place(self) -> dict[Symbol, int]:
        # Keyboards for other scripts have the US letters printed on them too, and French ones the digits.
        is_latin = sum(each.symbols[0] in _LETTERS for each in self.keys) > len(_LETTERS) / 2
        return {
            each.place: each.symbols[0] if is_latin and each.place not in _DIGITS else each.place
            for each in self.keys
        }

    @cached_property
    def _keys_by_symbol(self) -> dict[Symbol, Key]:
        """Where two keys can give a symbol, it is taken to come from the one that needs less held."""
        levels = [(level, symbol, each) for each in self.keys for level, symbol in enumerate(each.symbols)]
        return {symbol: each for _, symbol, each in sorted(levels, reverse=True)}

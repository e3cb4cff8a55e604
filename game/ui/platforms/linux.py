"""Linux, where pyglet uses X11 and fontconfig."""

import ctypes
from collections.abc import Callable
from typing import Any

from pyglet.font.fontconfig import get_fontconfig
from pyglet.font.freetype import FreeTypeFont, FreeTypeGlyphRenderer
from pyglet.libs.x11 import xlib
from pyglet.window import key

from game.ui.input.keyboard import PLACES, Key
from game.ui.platforms.base import MeasuredText, Platform

_KEYCODES = (49, *range(10, 22), *range(24, 36), 51, *range(38, 49), *range(52, 62))  # of the places
_LEVELS = range(4)  # alone, with Shift, with AltGr, and with both
_CORE_KEYBOARD = 0x100
_UNICODE_KEYSYMS = 0x1000000
_DEAD_KEYS = {0xFE50: "`", 0xFE51: "\N{ACUTE ACCENT}", 0xFE52: "^", 0xFE53: "~", 0xFE57: "¨"}

_keysym_of = xlib._lib.XkbKeycodeToKeysym
_keysym_of.restype = ctypes.c_ulong
_keysym_of.argtypes = ctypes.c_void_p, ctypes.c_ubyte, ctypes.c_int, ctypes.c_int
_get_state = xlib._lib.XkbGetState
_get_state.argtypes = ctypes.c_void_p, ctypes.c_uint, ctypes.c_void_p


class _GlyphRenderer(FreeTypeGlyphRenderer):
    """pyglet's, which otherwise colors each new letter a pixel at a time, and drops a frame over a score."""

    def _expand_to_rgba(self, data: bytes, src_format: str, dst_format: str) -> bytes:
        white = bytearray(b"\xff") * (4 * len(data))
        white[dst_format.index("A") :: 4] = bytes(data)
        return bytes(white)


FreeTypeFont.glyph_renderer_class = _GlyphRenderer


class Linux(Platform):
    """The platform for Linux, which reads the layout from XKB and lets dead keys compose."""

    def _keys(self, window: Any) -> tuple[Key, ...]:
        state = ctypes.create_string_buffer(32)  # Its first byte is the layout in use, of up to four.
        _get_state(window._x_display, _CORE_KEYBOARD, state)
        keys = []
        for place, code in zip(PLACES, _KEYCODES, strict=True):
            keysyms = [_keysym_of(window._x_display, code, state.raw[0], level) for level in _LEVELS]
            if keysyms[0]:
                symbols = tuple(_symbol_of(keysym, code) for keysym in keysyms if keysym)
                keys.append(Key(place, symbols, _character_of(keysyms[0])))
        return tuple(keys)

    def attach(self, window: Any, save: Callable[[], None]) -> None:
        look_up = window._event_text_symbol

        def look_up_in_outer_window(event: Any) -> Any:
            # Keys go to an inner window while the pointer is over it, but only the outer one composes.
            event.xany.window = window._window
            return look_up(event)

        window._event_text_symbol = look_up_in_outer_window
        show = window._map

        def show_where_it_was_put() -> None:
            # Without this hint the window manager chooses the monitor for full screen.
            if window.fullscreen:
                hints = xlib.XSizeHints(xlib.USPosition, window.screen.x, window.screen.y)
                xlib.XSetWMNormalHints(window._x_display, window._window, ctypes.byref(hints))
            show()

        window._map = show_where_it_was_put

    def clipboard_text(self, text: str) -> str:
        return MeasuredText(text, len(text.encode()))

    def font_with(self, character: str) -> str | None:
        pattern = get_fontconfig().create_search_pattern()
        parse = pattern._fontconfig.FcNameParse
        parse.restype, parse.argtypes = ctypes.c_void_p, [ctypes.c_char_p]
        pattern._pattern = parse(f"sans-serif:color=false:charset={ord(character):x}".encode())
        match = pattern.match()
        pattern.dispose()
        return match.name if match else None


def _symbol_of(keysym: int, code: int) -> int:
    """The symbol that pyglet reports for a keysym."""
    lowered = keysym + ord("a") - ord("A") if ord("A") <= keysym <= ord("Z") else keysym
    return lowered if lowered in key._key_names else key.user_key(code)


def _character_of(keysym: int) -> str:
    """The character of a Latin-1, Unicode or dead keysym. Other scripts' keys go by their US letter."""
    if keysym <= 0xFF or keysym > _UNICODE_KEYSYMS:
        return chr(keysym % _UNICODE_KEYSYMS)
    return _DEAD_KEYS.get(keysym, "")

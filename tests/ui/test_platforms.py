"""Other systems and keyboards. Layouts are real, by `setxkbmap`.

For Windows and macOS, the real window is given the events that pyglet's source for that system produces, and
stand-ins answer the few calls to the system itself. Their key codes come from pyglet's tables, not from ours.
"""

import runpy
import subprocess
from importlib.resources import files
from types import SimpleNamespace

import pytest

from game.life.color.codes import CODES
from game.store import autosave
from tests.pictures import contents, grid_with
from tests.ui.driver import Driver

W, A, Q, Z, C, V, E, SIX, CARET = 25, 38, 24, 52, 54, 55, 26, 15, 34  # X11's codes for the US places
# What the keys type, row by row.
US = "`1234567890-=qwertyuiop[]\\asdfghjkl;'zxcvbnm,./"
RUSSIAN = "ё1234567890-=йцукенгшщзхъ\\фывапролджэячсмитьбю."
FRENCH = "²1234567890)=AZERTYUIOP^$*QSDFGHJKLMùWXCVBN,;:!"


@pytest.fixture
def layout(tool, display):
    yield lambda *words: subprocess.run([tool("setxkbmap"), *words], check=True)
    subprocess.run([tool("setxkbmap"), "us"], check=True)


def moved_by(game, code):
    before = game.scene.view.camera.to_screen((0, 0))
    game.hold(code, 0.2)
    after = game.scene.view.camera.to_screen((0, 0))
    return tuple((a > b) - (a < b) for a, b in zip(before, after, strict=True))


def test_other_layouts_move_by_place_and_keep_their_shortcuts(game, sandbox_with, layout):
    from game.ui.input.bindings import LEVEL, SANDBOX, Intent

    sandbox, key_for = sandbox_with("glider"), game.app.input.key_for
    game.key("Shift_L")  # X gives xdotool's keyboard a layout of its own until it has been used.
    layout("fr")
    assert (moved_by(game, W), moved_by(game, A)) == ((0, -1), (-1, 0))
    game.key(SIX)
    assert (game.scene.editor.toolbox.color, sandbox.speed) == (CODES["violet"], 15)
    assert [key_for(each, SANDBOX) for each in (Intent.UP, Intent.VIOLET, Intent.BRUSH)] == ["Z", "6", "W"]
    assert [key_for(each, LEVEL) for each in (Intent.LEFT, Intent.REWIND)] == ["Q", "W"]

    game.point((600, 300))
    game.key("ctrl+f", CARET, E)
    assert game.window.widgets.typing_in.text == "ê"
    game.key("Escape")

    layout("ru")
    assert moved_by(game, W) == (0, -1)
    game.key(f"37+{A}", f"37+{C}", f"37+{V}")
    assert len(game.scene.editor.toolbox.stamp.cells) == 5
    assert key_for(Intent.COPY, SANDBOX) == "Ctrl+C"


@pytest.mark.parametrize("name", ["fr", "de", "ru", "gr", "us(dvorak)", "us(colemak)", "tr(f)"])
def test_on_any_layout_every_action_has_a_key_and_saved_bindings_keep_theirs(display, layout, name):
    from pyglet.window import key

    from game.ui.input.bindings import REMAPPABLE, SANDBOX, Intent
    from game.ui.input.chords import Device
    from game.ui.input.keymap import Keymap
    from game.ui.platforms.linux import Linux, xlib

    layout(name)
    connection = xlib.XOpenDisplay(None)
    keyboard = Linux().keyboard(SimpleNamespace(_x_display=connection))
    xlib.XCloseDisplay(connection)
    keymap, usual = Keymap({}, keyboard=keyboard), Keymap({})
    for table in REMAPPABLE.values():
        keyless = [each for each in table if not keymap.chords(table, each, Device.KEYS)]
        assert keyless == [each for each in table if not usual.chords(table, each, Device.KEYS)]
    for each in keyboard.keys:
        saved = Keymap({"sandbox.fit.keys": [f"#{each.symbols[0]}"]}, keyboard=keyboard)
        assert saved.intent_of(SANDBOX, each.symbols[0]) is Intent.FIT
    assert keymap.intent_of(SANDBOX, key.Z, key.MOD_CTRL) is Intent.UNDO


@pytest.fixture
def game_on(display):
    """Opens an empty sandbox in a window that takes itself to be on another system."""
    from game.ui.app.launch import open_window

    windows = []

    def start(platform):
        windows.append(window := open_window(platform=platform))
        game = Driver(window)
        game.warm_up()
        window.navigation.sandbox(grid_with({}).pattern())
        game.wait(0.3)
        return game

    yield start
    for window in windows:
        window.app.warmup.stop()
        window.close()


def send(game, *events):
    for event in events:
        game.window.dispatch_event(*event)
    game.wait(0.05)


def pyglets_table(path):
    """The names in one file of pyglet's, whose package could be imported only on its own system."""
    return runpy.run_path(str(files("pyglet") / path))


def mac_key_codes():
    """In the order of `US`."""
    signs = "BACKQUOTE MINUS EQUALS LEFTBRACKET RIGHTBRACKET BACKSLASH SEMICOLON QUOTE COMMA PERIOD SLASH"
    table, names = pyglets_table("libs/darwin/quartzkey.py"), iter(signs.split())
    return [table[f"QZ_{each if each.isalnum() else next(names)}"] for each in US]


def pc_scan_codes():
    """In the order of `US`. pyglet has them only as Linux's codes, which for these keys are the same."""
    signs = "GRAVE MINUS EQUAL LEFTBRACE RIGHTBRACE BACKSLASH SEMICOLON APOSTROPHE COMMA DOT SLASH"
    table, names = pyglets_table("input/linux/evdev_constants.py"), iter(signs.split())
    return [table[f"KEY_{each.upper() if each.isalnum() else next(names)}"] for each in US]


def typed_by_place(game):
    """What the game believes each key to type, in the order of `US`."""
    characters = {chr(each.place): each.character for each in game.app.input.keyboard.keys}
    return "".join(map(characters.get, US))


class Cocoa:
    """Stands in for pyglet's Cocoa. Any call is answered with itself."""

    def __init__(self):
        self.methods, self.code = {}, 0

    def __getattr__(self, _name):
        return lambda *_: self

    def method(self, _signature):
        return lambda function: self.methods.setdefault(function.__name__, function)

    def keyCode(self):  # noqa: N802
        return self.code


def test_macos(game_on, monkeypatch):
    from pyglet.window import key

    from game.ui.input.bindings import SANDBOX, Intent
    from game.ui.platforms import macos

    cocoa, russian = Cocoa(), dict(zip(mac_key_codes(), RUSSIAN, strict=True))
    monkeypatch.setattr(macos, "_cocoa", lambda: cocoa)
    monkeypatch.setattr(macos, "_typed_by", lambda code, _flags: russian[code])
    game = game_on(macos.MacOS())
    assert typed_by_place(game) == RUSSIAN
    sandbox, camera, command = game.scene.sandbox, game.scene.view.camera, key.MOD_COMMAND
    for x in range(3):
        game.click((x, 0))

    # Cmd+Z, for which no release of Z comes. In Russian it has no symbol either.
    cocoa.code = mac_key_codes()[US.index("z")]
    send(game, ("on_key_press", key.LCOMMAND, command), ("on_key_press", None, command))
    game.wait(1)
    send(game, ("on_key_release", key.LCOMMAND, 0))
    game.wait(1)
    assert sorted(contents(sandbox.grid)) == [(0, 0), (1, 0)]
    assert game.app.input.key_for(Intent.UNDO, SANDBOX) == "Cmd+Z"
    send(game, ("on_key_press", key.LEFT, 0), ("on_key_press", key.LCOMMAND, command))
    send(game, ("on_key_release", key.LCOMMAND, 0))
    assert not game.app.input.held

    zoom = camera.zoom
    send(game, ("on_mouse_scroll", 600, 300, 0, -2), ("on_file_drop", 0, 0, []))
    game.wait(1)
    assert camera.zoom > zoom

    game.window.viewport = 0, 0, 640, 360  # as it is left when the display's density doubles
    send(game, ("_on_internal_scale", 1.0, 96))
    assert game.window.ctx.screen.viewport == (0, 0, 1280, 720)

    cocoa.methods["willTerminate_"](None, None)
    assert autosave.read(autosave.latest()).grid.population == 2

    send(game, ("on_key_press", key.A, command), ("on_key_press", key.BACKSPACE, 0))
    assert sandbox.grid.population == 0
    send(game, ("on_key_press", key.F, command | key.MOD_CTRL))
    assert game.app.settings.now.full_screen


def test_windows(game_on, monkeypatch):
    from pyglet.window import key

    from game.ui.input.bindings import SANDBOX, Intent
    from game.ui.platforms import windows

    with monkeypatch.context() as patch:
        patch.setattr("sys.getwindowsversion", lambda: (10, 0, 19045), raising=False)
        win32 = SimpleNamespace(**pyglets_table("libs/win32/constants.py"))
    french = dict(zip(pc_scan_codes(), FRENCH, strict=True))
    virtual = {
        code: ord(each) if each.isascii() and each.isalnum() else 0x100 + ord(each)
        for code, each in french.items()
    }
    maps = {win32.MAPVK_VSC_TO_VK: virtual.get, win32.MAPVK_VK_TO_CHAR: lambda code: code % 0x100}
    user32 = SimpleNamespace(MapVirtualKeyW=lambda code, kind: maps[kind](code))
    monkeypatch.setattr(windows, "_user32", lambda: user32)
    platform = windows.Windows()
    width, height = platform.room_on(SimpleNamespace(width=1920, height=1080, get_scale=lambda: 1.5))
    monkeypatch.setattr(platform, "room_on", lambda _screen: (width, height))
    game = game_on(platform)
    assert typed_by_place(game) == FRENCH
    assert game.window.height * 1.5 < 1080 - 120
    assert game.app.input.key_for(Intent.LEFT, SANDBOX) == "Q"

    # The wheel's place is in pixels, of which there are 1.5 to a unit.
    camera, point = game.scene.view.camera, (400, 300)
    under, (x, y) = camera.to_board(point), game.pixel(point)
    game.window._mouse_scale = 1.5
    send(game, ("on_mouse_scroll", 1.5 * x, 1.5 * (game.window.height - y), 0, 3))
    game.wait(1)
    assert tuple(camera.to_board(point)) == pytest.approx(tuple(under), abs=0.1)

    game.click(camera.cell_under(point))
    game.window._event_handlers.pop(win32.WM_ENDSESSION)(win32.WM_ENDSESSION, 1, 0)
    assert autosave.read(autosave.latest()).grid.population == 1

    game.key("ctrl+f")
    send(game, ("on_text", "z"), ("on_key_press", key.A, key.MOD_CTRL | key.MOD_ALT), ("on_text", "ą"))
    assert game.window.widgets.typing_in.text == "zą"


def test_other_scripts_are_drawn_with_a_font_that_has_them(game):
    def drawn(text):
        game.app.notices.update(1000)
        game.app.notices.add(text)
        game.wait(0.5)
        return game.screenshot().tobytes()

    game.key("F2")
    assert drawn("日本") != drawn("中国")
    assert drawn("سلم") != drawn("نور")

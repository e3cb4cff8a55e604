"""The names under `bindings` in `settings.json`. Later releases may add names.

Importing pyglet's key codes needs a display, so each test imports its own.
"""

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("display")]

ACTIONS = {
    "character": """up left down right cut focus dash throw pulse aim_up aim_left aim_down aim_right rewind
        retry hurry""",
    "sandbox": """use_tool quick_erase quick_pan play step step_back slower faster reset go_to up left down
        right zoom_out zoom_in fit follow draw erase line rectangle select pan wall crate brush red orange
        yellow green blue violet white undo redo clear select_all copy take paste fill delete delete_outside
        recolor turn_left turn_right flip_across flip_down identify census rule blend health hardy armor
        character open save export search about host make_level start more""",
}
BUTTONS = {
    "keys": "a, 5, lctrl, space, bracketleft, num_add, f9, ctrl+y, shift+tab, ctrl+shift+z, #233",
    "mouse": "mouse left, mouse right, mouse middle, mouse 4, mouse 5",
    "pad": "a, b, x, y, guide, dpad up, dpad down, dpad left, dpad right, leftshoulder, rightshoulder, "
    "lefttrigger, righttrigger, leftstick, rightstick, leftstick up",
}


@pytest.mark.parametrize("group", ACTIONS)
def test_each_action_can_be_bound_by_its_name_on_each_device(group):
    from pyglet.window import key

    from game.ui.input.bindings import LEVEL, SANDBOX
    from game.ui.input.keymap import Keymap

    table, actions = {"character": LEVEL, "sandbox": SANDBOX}[group], ACTIONS[group].split()
    spare = [("keys", "f15", key.F15), ("mouse", "mouse 5", "mouse 5"), ("pad", "guide", "guide")]
    for device, name, symbol in spare:
        unbound = Keymap({}).intent_of(table, symbol)
        meant = {
            each: Keymap({f"{group}.{each}.{device}": [name]}).intent_of(table, symbol) for each in actions
        }
        assert [action for action in actions if meant[action] is unbound] == []
        assert len(set(meant.values())) == len(actions)


@pytest.mark.parametrize("device", BUTTONS)
def test_each_button_keeps_its_name(device):
    from game.ui.input.keymap import Keymap

    slot = f"sandbox.undo.{device}"
    names = [*BUTTONS[device].split(", "), "no such button"]
    assert [name for name in names if Keymap({slot: [name]}).unusable()] == ["no such button"]

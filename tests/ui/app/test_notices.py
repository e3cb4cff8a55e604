"""Where notices show, in the real window."""


def test_a_dialog_covers_earlier_notices_but_not_later_ones(game):
    game.press("Sandbox")
    game.app.notices.add("Earlier")
    game.wait(0.1)
    game.key("ctrl+o")
    game.app.notices.add("Later")
    game.wait(0.1)
    drawn = game.window.painter.words
    assert drawn.index("Earlier") < drawn.index("Open a pattern") < drawn.index("Later")

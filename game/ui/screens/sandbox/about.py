"""What a pattern's file says about it: its name, its author and its comments."""

import textwrap
from itertools import islice

from game.formats.parsing import without_scripts
from game.life.pattern import Caption
from game.ui import theme
from game.ui.board_editor.dialogs import Dialogs
from game.ui.render.painter import Painter
from game.ui.render.rect import Rect
from game.ui.widgets.dialog import Choice, Dialog
from game.ui.widgets.scrolling import ScrollingList
from game.ui.widgets.widgets import Spot, Widgets

_LINE, _LINES_IN_VIEW, _MOST_LINES = 20, 15, 5000
_LETTERS_A_LINE, _LONGEST_NAME, _LONGEST_COMMENT = 100, 120, 20_000
_NARROWEST_LABEL = 90


def draw_label(widgets: Widgets, caption: Caption, room: Rect, spot: Spot) -> None:
    """Draws the name and the author at the right of some room, as a button that shows the rest."""
    painter = widgets.painter
    if caption == Caption() or room.width < _NARROWEST_LABEL:
        return
    name = painter.shortened(caption.name[:_LONGEST_NAME] or "About this pattern", room.width - 20, 13, True)
    left = room.width - 20 - painter.width_of(name, 13, True)
    by = f" by {caption.author[:_LONGEST_NAME]}" if caption.author and left > _NARROWEST_LABEL else ""
    by = painter.shortened(by, left, 13)
    width = painter.width_of(name, 13, True) + painter.width_of(by, 13) + 20
    rect = room._replace(x=room.right - width, width=width)
    is_lit = widgets.declare(Spot(spot.name, rect, spot.action, tip=spot.tip, key=spot.key))
    painter.box(rect, theme.RAISED if is_lit else theme.faded(theme.BACKGROUND, 0.85), 10)
    x = rect.x + 10 + painter.text(name, (rect.x + 10, rect.center[1]), 13, bold=True)
    if by:
        painter.text(by, (x, rect.center[1]), 13, theme.DIM)


def show_about(dialogs: Dialogs, painter: Painter, caption: Caption) -> None:
    wrapped = (
        textwrap.wrap(comment[:_LONGEST_COMMENT], _LETTERS_A_LINE) or [""]
        for comment in without_scripts(caption.comments).splitlines()
    )
    lines = list(islice((line for comment in wrapped for line in comment), _MOST_LINES))
    rows, close = ScrollingList("comments", _LINE), dialogs.close

    def draw(widgets: Widgets, rect: Rect) -> None:
        for line, row in rows.rows(widgets, rect._replace(y=rect.y + 10, height=rect.height - 9), lines):
            painter.text(painter.shortened(line, row.width), (row.x, row.center[1]), color=theme.DIM)

    title = painter.shortened(caption.name[:_LONGEST_NAME] or "This pattern", 680, 24, True)
    by = f"By {caption.author[:_LONGEST_NAME]}" if caption.author else ""
    message = by or ("" if lines else "It has no author or comments.")
    widths = [painter.width_of(title, 24, True), *map(painter.width_of, lines[: 4 * _LINES_IN_VIEW])]
    width = 760 if len(lines) > _LINES_IN_VIEW else min(max(*widths, 380) + 64, 760)
    height = 10 + _LINE * min(len(lines), _LINES_IN_VIEW)
    choices = [Choice("Close", close)]
    dialogs.show(Dialog(title, choices, close, message, width=width, body=draw, body_height=height))

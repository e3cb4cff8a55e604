"""What every screen has in common."""

from typing import TYPE_CHECKING

from game.life.geometry import Point
from game.ui.drawing.dialog import Dialog
from game.ui.drawing.rect import Rect
from game.ui.drawing.widgets import MARGIN, Spot
from game.ui.input.bindings import DIRECTIONS, MENU, Bindings, Intent, label_of

if TYPE_CHECKING:
    from game.ui.window import GameWindow


class Screen:
    """The window calls these. The pointer methods get only what no widget has taken."""

    def __init__(self, window: "GameWindow") -> None:
        self.window = window
        self.widgets = window.widgets
        self.painter = window.painter
        self.dialog: Dialog | None = None

    @property
    def bindings(self) -> Bindings:
        return MENU

    def key_for(self, intent: Intent, bindings: Bindings = MENU) -> str:
        return label_of(bindings, intent, self.window.device)

    def draw_back_button(self) -> None:
        rect = Rect(MARGIN, 14, 68, 36)
        self.widgets.button(
            Spot("Menu", rect, self.on_back, tip="Back to the title", key=self.key_for(Intent.BACK))
        )

    def show_dialog(self, dialog: Dialog | None) -> None:
        self.dialog = dialog
        self.widgets.start_over(dialog.choices[0].name if dialog else None)
        self.widgets.typing_in = dialog.field if dialog else None

    def update(self, seconds: float) -> None:
        pass

    def draw(self) -> None:
        raise NotImplementedError

    def on_intent(self, intent: Intent) -> None:
        if intent in DIRECTIONS:
            self.widgets.select_toward(DIRECTIONS[intent])
        elif intent is Intent.CONFIRM:
            self.widgets.confirm()
        elif intent is Intent.BACK:
            (self.dialog.on_back if self.dialog else self.on_back)()

    def on_back(self) -> None:
        self.window.routes.title()

    def on_press(self, point: Point, button: int) -> None:
        pass

    def on_drag(self, point: Point) -> None:
        pass

    def on_release(self) -> None:
        pass

    def on_scroll(self, point: Point, notches: float) -> None:
        pass

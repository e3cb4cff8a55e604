"""Opening the window, or saying plainly why it cannot open."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from game.errors import LifewakeError

if TYPE_CHECKING:
    from game.ui.routes import Routes
    from game.ui.window import GameWindow

_NO_DISPLAY = (
    "there is no display to open a window on. Run it from a desktop; `lifewake run` needs no screen."
)
_NO_OPENGL = (
    "the window needs OpenGL 3.3, which this graphics driver does not offer. Update the driver; on Debian "
    "or Ubuntu: sudo apt-get install libgl1 libgl1-mesa-dri libglx-mesa0"
)
# By name, since importing some of these is itself what fails.
_CAUSES = {
    "NoSuchDisplayException": _NO_DISPLAY,
    "NoOpenGLException": _NO_OPENGL,
    "ContextException": _NO_OPENGL,
    "NoSuchConfigException": _NO_OPENGL,
    "GLXInfoException": _NO_OPENGL,
    "MissingFunctionException": _NO_OPENGL,
}


def launch(first_screen: "Callable[[Routes], None]", has_sound: bool) -> None:
    window = open_window(has_sound)
    try:
        first_screen(window.routes)
        window.run()
    finally:
        window.routes.shut_down()
        window.warmup.stop()


def open_window(has_sound: bool = True) -> "GameWindow":
    try:
        from game.ui.window import GameWindow

        return GameWindow(has_sound)
    except ImportError as error:
        raise LifewakeError(
            f"the window needs a system library that is missing ({error}). `python3 run.py` installs it."
        ) from None
    except Exception as error:
        if cause := _CAUSES.get(type(error).__name__):
            raise LifewakeError(cause) from None
        raise

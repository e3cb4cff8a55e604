"""What a press can mean. Screens act on intents, and see a raw key only through `Screen.intercept`."""

from enum import Enum, auto


class Intent(Enum):
    """An action that a key can be bound to. The settings file holds the names, so none may change."""

    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    CONFIRM = auto()
    BACK = auto()
    HELP = auto()
    SETTINGS = auto()
    FULL_SCREEN = auto()
    NEXT_FIELD = auto()
    NEXT_PAGE = auto()
    PREVIOUS_PAGE = auto()

    CUT = auto()
    THROW = auto()
    DASH = auto()
    FOCUS = auto()
    PULSE = auto()
    AIM_UP = auto()
    AIM_DOWN = auto()
    AIM_LEFT = auto()
    AIM_RIGHT = auto()
    RETRY = auto()
    REWIND = auto()
    HURRY = auto()
    INTERRUPT = auto()

    USE_TOOL = auto()
    QUICK_ERASE = auto()
    QUICK_PAN = auto()
    PLAY = auto()
    STEP = auto()
    RESET = auto()
    CLEAR = auto()
    SLOWER = auto()
    FASTER = auto()
    ZOOM_OUT = auto()
    ZOOM_IN = auto()
    FIT = auto()
    BLEND = auto()
    STEP_BACK = auto()
    GO_TO = auto()
    UNDO = auto()
    REDO = auto()
    OPEN = auto()
    SAVE = auto()
    EXPORT = auto()
    SEARCH = auto()
    FOLLOW = auto()
    CENSUS = auto()
    IDENTIFY = auto()
    BRUSH = auto()
    SELECT_ALL = auto()
    COPY = auto()
    TAKE = auto()
    PASTE = auto()
    RECOLOR = auto()
    DELETE = auto()
    DELETE_OUTSIDE = auto()
    FILL = auto()
    HEALTH = auto()
    ARMOR = auto()
    HARDY = auto()
    RULE = auto()
    ABOUT = auto()
    MAKE_LEVEL = auto()
    START = auto()
    HOST = auto()
    MORE = auto()
    CHARACTER = auto()
    TURN_LEFT = auto()
    TURN_RIGHT = auto()
    FLIP_ACROSS = auto()
    FLIP_DOWN = auto()
    RED = auto()
    ORANGE = auto()
    YELLOW = auto()
    GREEN = auto()
    BLUE = auto()
    VIOLET = auto()
    WHITE = auto()

    DRAW = auto()
    ERASE = auto()
    LINE = auto()
    RECTANGLE = auto()
    SELECT = auto()
    PAN = auto()
    WALL = auto()
    CRATE = auto()


# The default key of each tool in `board_editor/tools.py`. A new tool needs an intent and a letter here.
TOOL_LETTERS = {
    Intent.DRAW: "b",
    Intent.ERASE: "e",
    Intent.LINE: "n",
    Intent.RECTANGLE: "r",
    Intent.SELECT: "v",
    Intent.PAN: "h",
    Intent.WALL: "l",
    Intent.CRATE: "k",
}

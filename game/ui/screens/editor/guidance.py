"""What the editor tells its user to do."""

from typing import TYPE_CHECKING

from game.ui import theme
from game.ui.widgets.dialog import Choice, Dialog
from game.ui.widgets.widgets import Action

if TYPE_CHECKING:
    from game.ui.screens.editor.screen import EditorScreen

_HELP = (
    "Draw with the tools on the left, or place patterns from the Library tab. Drag the character to where "
    "it starts. Add goals on the right, and choose the verbs and the pace under Setup. Then test. "
    "Your win becomes the level's solution and par. The level saves itself under My levels, on the level map."
)


def next_step(editor: "EditorScreen") -> tuple[str, theme.Color]:
    bench = editor.bench
    if editor.placing.request:
        return editor.placing.request.prompt, theme.YELLOW
    if editor.preview:
        return (
            f"A preview, at generation {editor.preview.grid.generation}. The level is not changed.",
            theme.ACCENT,
        )
    if not (bench.grid.population or bench.world.terrain.blocked or bench.plan.terms.goals):
        return "Draw cells and walls on the map, or take a pattern from the Library.", theme.TEXT
    if editor.flaws:
        return editor.flaws[0].text, theme.ORANGE if bench.plan.terms.goals else theme.TEXT
    if bench.draft().solution:
        return f"Solved, with par {bench.draft().par}. It is ready to share.", theme.GREEN
    return "Ready to test. Your win becomes the level's solution and par.", theme.TEXT


def help_dialog(close: Action) -> Dialog:
    return Dialog("The level editor", [Choice("Close", close)], close, _HELP, width=600)

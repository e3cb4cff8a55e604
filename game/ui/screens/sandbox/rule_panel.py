"""The rule picker. It lies beside the board, which runs on, so that each change is seen at once."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from game.errors import LifewakeError
from game.formats.presets import name_of_rule, preset_of, rule_called
from game.life.analysis.isolated_run import unbounded
from game.life.rules import editing as rule_changes
from game.life.rules.editing import Part
from game.life.rules.neighborhoods import Neighborhood
from game.life.rules.parsing import implied_blend
from game.life.rules.rule import Rule, counts_in
from game.ui import theme
from game.ui.input.bindings import Intent
from game.ui.render.painter import CENTER
from game.ui.render.rect import Rect
from game.ui.screens.sandbox.preset_cards import PresetCards
from game.ui.widgets import icons
from game.ui.widgets.switches import draw_options, draw_stepper, draw_switch
from game.ui.widgets.text_field import TextField
from game.ui.widgets.widgets import Spot

if TYPE_CHECKING:
    from game.ui.screens.sandbox.screen import SandboxScreen

HEALTH_TIP = "Cells harden with age, and take up to three cuts"
HARDY_TIP = "Old cells outlast up to two deaths by the rule"

_LABEL, _ROW, _SWITCHES = 78, 30, 5
_NEIGHBORHOODS = {
    Neighborhood.MOORE: ("8 around", "Moore's neighborhood: sides and corners"),
    Neighborhood.VON_NEUMANN: ("4 sides", "Von Neumann's neighborhood: no corners"),
    Neighborhood.HEXAGONAL: ("6 hexagons", "The cells become hexagons"),
}
_PARTS: dict[Part, tuple[str, str]] = {
    "births": ("Born with", "An empty place with {} gives birth"),
    "survivals": ("Lives with", "A cell with {} lives on"),
}


def title_of(rule: Rule) -> str:
    """Its name and its spelling, as far as it has both."""
    return "  ".join(filter(None, (name_of_rule(rule), str(rule))))


def in_words(rule: Rule) -> str:
    def either(counts: list[int]) -> str:
        *others, last = map(str, counts)
        return f"{', '.join(others)} or {last}" if others else last

    births, survivals = counts_in(rule.births), counts_in(rule.survivals)
    born = f"A cell is born with {either(births)} neighbors" if births else "No cell is born"
    lives = f"lives on with {either(survivals)}" if survivals else "none lives on"
    return f"{born}, and {lives}{'' if rule.is_totalistic else ', in certain shapes'}."


class RulePanel:
    WIDTH = 400

    def __init__(self, screen: "SandboxScreen") -> None:
        self.is_open = False
        self.field = TextField(hint="B36/S23, or a name", on_enter=self._take_typed)
        self._screen, self._sandbox, self._widgets = screen, screen.sandbox, screen.widgets
        self._cards = PresetCards(screen, self.change)
        self._spelled: Rule | None = None  # what the field last showed
        self._refusal = ("", "")  # the text, and what is wrong with it

    def toggle(self) -> None:
        self.is_open = not self.is_open
        self._widgets.typing_in = self.field if self.is_open else None
        self._spell_out()
        self._cards.suggest_a_mode()

    def change(self, rule: Rule) -> None:
        screen, before = self._screen, self._sandbox.grid.rule
        screen.toolbox.cancel()
        screen.view.forget()
        if dropped := self._sandbox.set_rule(rule):
            screen.window.notices.add(
                f"{rule} has no place for {dropped:,} of the cells. "
                f"{screen.key_label(Intent.UNDO)} brings them back."
            )
        if rule.is_hexagonal != before.is_hexagonal or (rule.extent and rule.extent != before.extent):
            screen.toolbox.selection.region = None
            screen.fit()

    def _spell_out(self) -> None:
        self._spelled = self._sandbox.grid.rule
        self.field.replace(str(self._spelled))
        self.field.is_selected = True

    def _take_typed(self) -> None:
        text = self.field.text
        try:
            self.change(rule_called(text))
        except LifewakeError as error:
            cause = str(error).partition(" is not supported: ")[2] or str(error)
            self._refusal, self._widgets.typing_in = (text, f"Not changed: {cause}."), self.field
            return
        if blend := implied_blend(text):
            self._sandbox.grid.blend = blend
        self._spell_out()

    def draw(self, panel: Rect) -> None:
        widgets, rule = self._widgets, self._sandbox.grid.rule
        if rule != self._spelled:
            self._spell_out()
        widgets.panel(panel)
        inner = panel.grown(-14)
        widgets.painter.text("Rule", (inner.x, inner.y + 14), 16, bold=True)
        field = Rect(inner.x + 46, inner.y - 2, inner.width - 82, 32)
        widgets.text_field("Rule text", field, self.field)
        close = Rect(inner.right - 30, field.y, 32, 32)
        key = self._screen.key_label(Intent.RULE)
        widgets.flat_button(Spot("Close the rules", close, self.toggle, tip="Close", key=key), icons.cross)
        self._draw_remark(Rect(inner.x, field.bottom + 6, inner.width, 34), rule)
        top = panel.bottom - 8 - _ROW * _SWITCHES
        self._cards.draw(Rect(inner.x, field.bottom + 44, inner.width, top - field.bottom - 50))
        widgets.painter.box(Rect(inner.x, top - 5, inner.width, 1), theme.EDGE)
        self._draw_switches(Rect(inner.x, top, inner.width, _ROW - 3), rule)

    def _draw_remark(self, rect: Rect, rule: Rule) -> None:
        painter, (refused, cause) = self._widgets.painter, self._refusal
        if cause and self.field.text == refused:
            text, color = cause, theme.ORANGE
        elif self.field.text != str(rule):
            text, color = f"{self._screen.key_for(Intent.CONFIRM)} puts it to work.", theme.DIM
        elif (preset := preset_of(rule)) and preset.starter.caption == self._sandbox.grid.caption:
            text, color = preset.description, theme.DIM
        else:
            text, color = in_words(rule), theme.DIM
        for index, line in enumerate(painter.wrapped(text, rect.width, 13)[:2]):
            painter.text(line, (rect.x, rect.y + 9 + 17 * index), 13, color)

    def _draw_switches(self, first: Rect, rule: Rule) -> None:
        widgets, sandbox, key = self._widgets, self._sandbox, self._screen.key_label
        labels = (*(label for label, _ in _PARTS.values()), "Neighbors", "Grid", "States")
        rows = []
        for index, label in enumerate(labels):
            rows.append(Rect(first.x + _LABEL, first.y + _ROW * index, first.width - _LABEL, first.height))
            widgets.painter.text(label, (first.x, rows[-1].center[1]), 13, theme.DIM)
        for part, row in zip(_PARTS, rows, strict=False):
            self._draw_counts(row, rule, part)

        shapes = [
            (name, tip, partial(self.change, rule_changes.with_neighborhood(rule, each)))
            for each, (name, tip) in _NEIGHBORHOODS.items()
        ]
        draw_options(widgets, rows[2], shapes, _NEIGHBORHOODS[rule.neighborhood][0])
        grids = [
            ("Infinite", "No edges", partial(self.change, unbounded(rule))),
            ("Torus", "The edges join. Type its size after :T", partial(self._bound, wraps=True)),
            (
                "Plane",
                "Nothing lives past the edges. Type its size after :P",
                partial(self._bound, wraps=False),
            ),
        ]
        draw_options(widgets, rows[3], grids, grids[2 - rule.extent.wraps if rule.extent else 0][0])

        third = rows[4]._replace(width=rows[4].width / 3 - 4)
        tip = "With more than two, a cell lingers as it dies, and nothing is born on it"
        draw_stepper(widgets, third, "states", str(rule.states), self._add_states, tip)
        health = Spot(
            "Health", third._replace(x=third.right + 6), sandbox.toggle_health, key=key(Intent.HEALTH)
        )
        hardy = Spot(
            "Hardy", third._replace(x=health.rect.right + 6), sandbox.toggle_hardy, key=key(Intent.HARDY)
        )
        draw_switch(widgets, replace(health, tip=HEALTH_TIP), sandbox.grid.keeps_ages)
        draw_switch(widgets, replace(hardy, tip=HARDY_TIP), sandbox.grid.is_hardy)

    def _bound(self, wraps: bool) -> None:
        self.change(rule_changes.bounded(self._sandbox.grid.rule, wraps, self._sandbox.grid.bounds))

    def _add_states(self, more: int) -> None:
        rule = self._sandbox.grid.rule
        self.change(rule_changes.with_states(rule, rule.states + more))

    def _draw_counts(self, row: Rect, rule: Rule, part: Part) -> None:
        painter, (label, tip) = self._widgets.painter, _PARTS[part]
        stride = (row.width + 4) / (Neighborhood.MOORE.size + 1)
        # With B0 the whole infinite board would be born at once.
        for count in range(part == "births", rule.neighborhood.size + 1):
            rect, share = (
                row._replace(x=row.x + stride * count, width=stride - 4),
                rule_changes.share_of(rule, part, count),
            )
            toggle = partial(self.change, rule_changes.toggled(rule, part, count))
            words = tip.format(f"{count} live neighbor{'s' * (count != 1)}") + ", in some shapes" * (
                0 < share < 1
            )
            is_lit = self._widgets.declare(Spot(f"{label} {count}", rect, toggle, tip=words))
            fill = theme.ACCENT if share == 1 else theme.faded(theme.ACCENT, 0.25) if share else theme.RAISED
            painter.box(rect, fill, 7, theme.TEXT if is_lit else theme.CLEAR)
            color = theme.BACKGROUND if share == 1 else theme.TEXT if share else theme.DIM
            painter.text(str(count), rect.center, 13, color, bold=True, align=CENTER)

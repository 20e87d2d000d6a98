"""Notebook 5's first panel: drag m and p, and watch the tables, the formula and the verdict."""

from functools import lru_cache
from typing import Any

import ipywidgets as widgets
import pandas as pd

from nbcore.display.colours import GREY, tint
from nbcore.display.explanation import Explanation
from nbcore.display.glossary import class_legend
from nbcore.display.messages import _
from nbcore.display.notation import as_written, exact
from nbcore.drawing import legends
from nbcore.drawing.marks import Box
from nbcore.drawing.picture import PHONE_WIDTH, WIDTH, Picture
from nbcore.model.classifier import NaiveBayes
from nbcore.panels.common import steps
from nbcore.panels.example import Ask, Example, Rows
from nbcore.panels.example_controls import ExamplePanel, Question
from nbcore.panels.panel import Preset
from nbcore.panels.posteriors import outcome, posterior_bar
from nbcore.panels.row_editor import RowEditor, footnote
from nbcore.panels.slider import Slider
from nbcore.panels.tables_as_bars import in_rows, stack
from nbcore.panels.who_wins import WhoWins
from nbcore.panels.working import Products

M_STOPS = [*steps(0, 4, 0.05), *steps(4.25, 10, 0.25), *steps(11, 30, 1.0), *steps(35, 100, 5.0)]
M_STOPS += [*steps(125, 200, 25.0), *steps(300, 1000, 100.0)]
NAMED_GUESSES = ["uniform", "pooled"]
EACH_COLUMNS_OWN = "V"  # as m: each feature's number of values
LEFT_PART = 780  # where the bars and the formula end, and the map and the posteriors begin
TOP, BOTTOM = 36, 228  # of the map, and of the bars beside it


def robust(table: pd.DataFrame, /, label: Any = None, ask: Ask | None = None, **values: Any) -> MainPanel:
    """Drag m and p, and watch the tables, the formula and the verdict."""
    example = Example.of_table(table, label)
    first_row, *more_rows = in_rows(example, example.features, WIDTH - 10, LEFT_PART)
    narrow_rows = in_rows(example, example.features, PHONE_WIDTH - 10, PHONE_WIDTH - 10)
    who_wins = WhoWins(example, M_STOPS)

    @lru_cache(maxsize=16)
    def without_smoothing(asked: tuple[Any, ...], rows: Rows) -> Explanation:
        return example.fitted(rows).explain(dict(asked))

    def draw(ask: Ask, rows: Rows, m: Any, p: Any) -> Picture:
        picture, model = Picture(), _smoothed(example.fitted(rows), m, p)
        picture.why = why = model.explain(ask)
        unsmoothed, products = without_smoothing(tuple(ask.items()), rows), Products(picture, example, ask, why)

        left, right, y = picture.either((795, 1090, 305), (10, 420, 18))
        both_numbers = m != EACH_COLUMNS_OWN and p not in NAMED_GUESSES
        heading = f"m p = {exact(m * p, 4)}" if both_numbers else f"m = {as_written(m)}"
        foot = posterior_bar(picture, left, right, y, heading, why)
        foot = posterior_bar(picture, left, right, foot + 24, _("no smoothing"), unsmoothed) + 8
        if picture.narrow:  # one under another: the posteriors, the bars, the formula and the map
            foot = _draw_legend(picture, example, stack(picture, narrow_rows, foot - 6, 106, model, ask))
            top = products.draw(right, foot + 8, cell=95) + 46
            plane = Box(70, top, 400, top + BOTTOM - TOP)
            foot = plane.bottom + 58
        else:
            plane = Box(850, TOP, 1074, BOTTOM)
            top = _draw_legend(picture, example, first_row.draw(picture, TOP, BOTTOM, model, ask))
            foot = max(foot, products.draw(LEFT_PART, top, cell=95))
            foot = stack(picture, more_rows, foot, 144, model, ask)
        who_wins.draw(picture, plane, ask, rows, m, p)

        picture.height = round(foot)
        picture.summary = f"{example.listed(ask.values())}, m = {as_written(m)}, p = {as_written(p)}: {outcome(why)}. "
        picture.summary += f"{_('no smoothing')}: {outcome(unsmoothed)}"
        footnote(picture, example, rows)
        return picture

    def laplace() -> dict[str, Any]:
        sizes = {column.V for column in example.fitted(editor.value).learnt_.counted.values()}
        if len(sizes) > 1 or sizes == {0}:
            return {"m": EACH_COLUMNS_OWN, "p": "uniform"}
        return {"m": max(sizes), "p": 1 / max(sizes)}

    question = Question(example, example.asked(ask, values, "robust"))
    editor = RowEditor(example, question)
    controls = {
        "ask": question,
        "rows": editor,
        "m": Slider("m", 2, M_STOPS, [EACH_COLUMNS_OWN]),
        "p": Slider("p", laplace()["p"], steps(0, 1, 0.01), NAMED_GUESSES),
    }
    presets: dict[str, Preset] = {_("No smoothing"): {"m": 0}, _("Laplace"): laplace}
    presets |= {as_written(p): {"p": p} for p in NAMED_GUESSES}
    return MainPanel(draw, controls, presets)


class MainPanel(ExamplePanel):
    def arrange(self) -> list[Any]:
        """The buttons for p stand beside its slider."""
        guesses = [self.buttons[as_written(p)] for p in NAMED_GUESSES]
        others = [button for button in self.buttons.values() if button not in guesses]
        question = widgets.HBox([self.controls["ask"], self.controls["rows"], *others])
        return [question, widgets.HBox([*self.sliders, *guesses]), self.view]


def _smoothed(raw: NaiveBayes, m: Any, p: Any) -> NaiveBayes:
    if m != EACH_COLUMNS_OWN:
        return raw.smoothed(m, p)
    add_one = raw.smoothed(alpha=1)
    return add_one if p == "uniform" else add_one.smoothed(p=p)


def _draw_legend(picture: Picture, example: Example, top: float) -> float:
    """What the bars' colours and the dotted line stand for. Returns its foot."""
    kinds, y = [(_("real rows"), GREY), (_("imaginary rows"), tint(GREY, 0.35))], top + 14
    classes = class_legend(example.classes)
    if legends.legend_length(name for name, _ink in classes) >= 340:  # the formula names them, in the same colours
        classes = []
    middle, room, entries = picture.either((350, 680, classes + kinds), (175, 340, kinds))  # a phone has them above
    legends.legend(picture, middle, y, entries, room)
    x = middle + room / 2 + 16
    picture.line((x, y), (x + 34, y), width=1.5, dashed=True)
    picture.text(x + 42, y, "p", 19, anchor="start")
    return top + 32

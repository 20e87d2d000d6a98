"""Notebook 5's first panel: drag m and p, and watch the tables, the formula and the verdict."""

from functools import lru_cache
from typing import Any

import ipywidgets as widgets
import numpy as np
import pandas as pd

from nbcore.display.colours import GREY, tint
from nbcore.display.explanation import Explanation
from nbcore.display.glossary import class_legend
from nbcore.display.messages import _
from nbcore.display.notation import as_written, exact
from nbcore.drawing import legends, regions
from nbcore.drawing.axes import Axes
from nbcore.drawing.picture import PHONE_WIDTH, WIDTH, Picture, per_width
from nbcore.model.classifier import NaiveBayes
from nbcore.model.estimate import log, m_estimate
from nbcore.panels.common import steps
from nbcore.panels.example import Ask, Example, Rows, categories
from nbcore.panels.example_controls import ExamplePanel, Question
from nbcore.panels.panel import Preset
from nbcore.panels.posteriors import outcome, posterior_bar
from nbcore.panels.row_editor import RowEditor, footnote
from nbcore.panels.slider import Slider
from nbcore.panels.tables_as_bars import in_rows, stack
from nbcore.panels.working import products

MOST_M = 1000
M_STOPS = [*steps(0, 4, 0.05), *steps(4.25, 10, 0.25), *steps(11, 30, 1.0), *steps(35, 100, 5.0)]
M_STOPS += [*steps(125, 200, 25.0), *steps(300, MOST_M, 100.0)]
NAMED_GUESSES = ["uniform", "pooled"]
EACH_COLUMNS_OWN = "V"  # as m: each feature's number of values
LEFT_PART = 780  # where the bars and the formula end, and the map and the posteriors begin
TOP, BOTTOM = 36, 228  # of the map, and of the bars beside it


def robust(table: pd.DataFrame, /, label: Any = None, ask: Ask | None = None, **values: Any) -> "MainPanel":
    """Drag m and p, and watch the tables, the formula and the verdict."""
    example = Example.of_table(table, label)
    first_row, *more_rows = in_rows(example, example.features, WIDTH - 10, LEFT_PART)
    narrow_rows = in_rows(example, example.features, PHONE_WIDTH - 10, PHONE_WIDTH - 10)

    @per_width
    def who_wins(asked: tuple[Any, ...], rows: Rows, guess: str | None, top: float) -> Picture:
        picture, ask = Picture(), dict(zip(example.features, asked, strict=True))
        _draw_map(_plane(picture, top), example, example.fitted(rows), ask, guess)
        return picture

    @lru_cache(maxsize=16)
    def without_smoothing(asked: tuple[Any, ...], rows: Rows) -> Explanation:
        return example.fitted(rows).explain(dict(zip(example.features, asked, strict=True)))

    def draw(ask: Ask, rows: Rows, m: Any, p: Any) -> Picture:
        picture, model = Picture(), _smoothed(example.fitted(rows), m, p)
        picture.why = why = model.explain(ask)
        asked, guess = tuple(ask.values()), p if p in NAMED_GUESSES else None
        unsmoothed = without_smoothing(asked, rows)

        left, right, y = picture.either((795, 1090, 305), (10, 420, 18))
        both_numbers = m != EACH_COLUMNS_OWN and p not in NAMED_GUESSES
        heading = f"m p = {exact(m * p, 4)}" if both_numbers else f"m = {as_written(m)}"
        foot = posterior_bar(picture, left, right, y, heading, why)
        foot = posterior_bar(picture, left, right, foot + 24, _("no smoothing"), unsmoothed) + 8
        if picture.narrow:
            foot = _draw_legend(picture, example, stack(picture, narrow_rows, foot - 6, 106, model, ask))
            plane = _plane(picture, products(picture, right, foot + 8, example, ask, why, cell=95) + 46)
            foot = plane.bottom + 58
        else:
            plane, top = _plane(picture, TOP), first_row.draw(picture, TOP, BOTTOM, model, ask)
            top = _draw_legend(picture, example, top)
            foot = max(foot, products(picture, LEFT_PART, top, example, ask, why, cell=95))
            foot = stack(picture, more_rows, foot, 144, model, ask)
        picture.add(who_wins(asked, rows, guess, plane.top))
        if m != EACH_COLUMNS_OWN:
            plane.marker(_along(m), 0.5 if guess else p)

        picture.height = round(foot)
        picture.summary = f"{example.listed(ask.values())}, m = {as_written(m)}, p = {as_written(p)}: {outcome(why)}. "
        picture.summary += f"{_('no smoothing')}: {outcome(unsmoothed)}"
        footnote(picture, example, rows)
        return picture

    def laplace() -> dict[str, Any]:
        sizes = {len(feature.values) for feature in categories(example.fitted(editor.value)).values()}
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


def _plane(picture: Picture, top: float) -> Axes:
    left, right = picture.either((850, 1074), (70, 400))
    return Axes(picture, left, top, right, top + BOTTOM - TOP)


def _along(m: Any) -> Any:
    """Where m lies on the map, from 0 to 1. Small values, where most happens, get most of the room."""
    return (1 - (1 + m / 2) ** -0.5) / (1 - (1 + MOST_M / 2) ** -0.5)


def _draw_map(axes: Axes, example: Example, raw: NaiveBayes, ask: Ask, guess: str | None) -> None:
    """The verdict for every m and p. With a named guess, each feature has its own p, and only m is left to vary."""
    ms = np.array([1e-6, 0.001, 0.01, *M_STOPS[1:20], *M_STOPS[20::2]])
    ps = np.array([1e-6, *np.linspace(0, 1, 45)[1:] ** 1.5])
    why = raw.smoothed(1, guess or "uniform").explain(ask)
    log_scores = np.tile(log(why.prior), (len(ps), len(ms), 1))
    for factor in why.factors:
        assert factor.fraction
        counts, totals, _m, p, _alpha = factor.fraction
        own_p = guess or len(categories(raw)[factor.column].values) == 1
        log_scores += log(m_estimate(counts, totals, ms[:, None], p if own_p else ps[:, None, None]))

    lead = regions.leads(log_scores)
    regions.colour_regions(axes, _along(ms), ps, lead, example.colours)
    regions.name_regions(axes, _along(ms), ps, lead, [*class_legend(example.classes), (_("a tie"), GREY)])
    ticks = {_along(m): str(m) for m in (0, 1, 3, 10, 40, MOST_M)}
    axes.picture.text((axes.left + axes.right) / 2, axes.top - 18, _("Who wins?"), 22)
    if guess:
        axes.frame("", "m", ticks, f"p = {as_written(guess)}")
    else:
        axes.frame("", "m", ticks, "p", [0, 0.5, 1], grid=False)

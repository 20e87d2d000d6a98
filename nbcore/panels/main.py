"""Notebook 5's main panel: the m-estimate on the table of people."""

from functools import cache

import numpy as np
import pandas as pd

from nbcore.drawing import charts
from nbcore.drawing.axes import Axes
from nbcore.drawing.picture import GREY, Picture, tint
from nbcore.messages import _
from nbcore.model.classifier import NaiveBayes
from nbcore.model.estimate import m_estimate
from nbcore.model.explanation import Explanation
from nbcore.notation import colours, exact, term
from nbcore.panels.common import class_legend, menu, outcome, posterior_bar, products, slider
from nbcore.panels.independence import FEATURES
from nbcore.panels.panel import Panel

MOST_M = 10


def robust(people: pd.DataFrame, height: int = 160, weight: int = 80) -> Panel:
    """Drag m and p, and watch the tables, the formula and the verdict."""
    raw = NaiveBayes(m=0).fit(people[FEATURES], people["sex"])
    tables, inks = {feature: raw.table(feature) for feature in FEATURES}, colours(raw.classes_)

    def plane(picture: Picture) -> Axes:
        return Axes(picture, 850, 45, 1080, 235, (0, MOST_M))

    @cache
    def backdrop(height: int, weight: int) -> tuple[Explanation, Picture]:
        """All that stays put while m and p move."""
        picture, why = Picture(), raw.explain([height, weight])
        ms, ps = np.linspace(0.001, MOST_M**0.5, 50) ** 2, np.linspace(0.001, 1, 50) ** 2
        scores = why.sizes.astype(float)
        for factor in why.factors:
            assert factor.fraction
            scores = scores * m_estimate(*factor.fraction[:2], ms[:, None], ps[:, None, None])
        axes = plane(picture)
        axes.regions(ms, ps, np.log(scores[..., 1] / scores[..., 0]), inks)
        corner = int(scores[-1, -1].argmax())
        picture.text(1070, 65, term(raw.classes_[corner]), 20, inks[corner], "end")
        axes.frame(_("Who wins?"), "m", [0, 2, 4, 6, 8, 10], "p", [0, 0.5, 1], grid=False)
        kinds = [(_("real rows"), GREY), (_("imaginary rows"), tint(GREY, 0.35))]
        charts.legend(picture, 390, 282, class_legend(raw.classes_) + kinds)
        posterior_bar(picture, 790, 1090, 392, _("no smoothing"), why)
        return why, picture

    def draw(height: int, weight: int, m: float, p: float) -> Picture:
        picture, model = Picture(452), raw.smoothed(m, p)
        unsmoothed, fixed = backdrop(height, weight)
        picture.marks += fixed.marks
        for left, (feature, table), asked in zip((10, 400), tables.items(), (height, weight), strict=True):
            axes = Axes(picture, left, 45, left + 370, 235, charts.slots(len(table)), (0, 0.93))
            real = table.to_numpy() * unsmoothed.sizes / (unsmoothed.sizes + m)
            charts.likelihood_bars(axes, real, model.table(feature, asked).to_numpy(), table.index.get_loc(asked), inks)
            axes.frame(f"P({term(feature)} | {term('sex')})", xticks=charts.slot_ticks(table.index))
        plane(picture).marker(m, p)
        why = model.explain({"height": height, "weight": weight})
        products(picture, [10, 195, 297, 400, 502, 548, 595, 690], [340, 415], why)
        posterior_bar(picture, 790, 1090, 316, f"m p = {exact(m * p, 4)}", why)
        picture.summary = f"({height}, {weight}), m = {exact(m)}, p = {exact(p)}: {outcome(why)}. "
        picture.summary += f"{_('no smoothing')}: {outcome(unsmoothed)}"
        return picture

    values = len(tables["height"])
    controls = {
        "height": menu(term("height"), height, tables["height"].index),
        "weight": menu(term("weight"), weight, tables["weight"].index),
        "m": slider("m", 2, 0, MOST_M, 0.05),
        "p": slider("p", 1 / values, 0, 1, 0.01),
    }
    return Panel(draw, controls, {_("No smoothing"): {"m": 0}, _("Laplace"): {"m": values, "p": 1 / values}})

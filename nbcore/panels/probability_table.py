"""Notebook 1: one feature, and a prior that moves."""

import numpy as np
import pandas as pd

from nbcore.display.messages import _
from nbcore.display.notation import colours, exact, scores, term
from nbcore.drawing import charts
from nbcore.drawing.axes import Axes
from nbcore.drawing.picture import GREY, Picture
from nbcore.model.classifier import NaiveBayes
from nbcore.panels.common import class_legend, menu, outcome, posterior_bar, slider
from nbcore.panels.panel import Panel


def prior(people: pd.DataFrame) -> Panel:
    """Pick a height and move P(female)."""
    model = NaiveBayes(m=0).fit(people[["height"]], people["sex"])
    table, inks = model.table("height"), colours(model.classes_)
    heights = table.index.tolist()

    def draw(height: int, female: float) -> Picture:
        picture, why = Picture(400), model.smoothed(priors={model.classes_[0]: female}).explain([height])
        bars = Axes(picture, 60, 50, 490, 305, charts.slots(len(heights)), (0, 0.7))
        charts.likelihood_bars(bars, table.to_numpy(), table.to_numpy(), heights.index(height), inks)
        title = _("The likelihood P(height | sex) stays put")
        bars.frame(title, _("height (cm)"), charts.slot_ticks(heights), yticks=[0, 0.2, 0.4, 0.6], grid=False)
        charts.legend(picture, 275, 382, class_legend(model.classes_))

        picture.text(820, 26, _("The prior moves the scores"), 22)
        for x, heading in [(730, _("likelihood")), (870, _("prior")), (1020, _("score"))]:
            picture.text(x, 85, heading, 20, GREY)
        for k, y in enumerate([135, 195]):
            picture.text(560, y, term(model.classes_[k]), 26, inks[k], "start")
            likelihood = table.loc[height].iloc[k]
            charts.value(picture, 730, y, f"{likelihood:g}", likelihood == 0, 28, inks[k], 110)
            charts.value(picture, 870, y, exact(why.prior[k]), why.prior[k] == 0, 28, inks[k], 110)
            charts.value(picture, 1020, y, scores(why.logs.tolist())[k], why.logs[k] == -np.inf, 28, inks[k], 140)
            picture.text(800, y, "×", 26)
            picture.text(938, y, "=", 26)
        posterior_bar(picture, 560, 1080, 275, _("posterior: each score's share of their sum"), why)
        picture.summary = f"{term('height')} {height}, P({term('female')}) = {exact(female)}: {outcome(why)}"
        return picture

    female = slider(f"P({term('female')})", 0.5, 0, 1, 0.01)
    return Panel(draw, {"height": menu(term("height"), 170, heights), "female": female})

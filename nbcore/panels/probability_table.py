"""Notebook 1: one feature, and a prior that moves."""

from collections.abc import Hashable
from typing import Any

import ipywidgets as widgets
import numpy as np
import pandas as pd

from nbcore.display.explanation import Explanation
from nbcore.display.messages import _
from nbcore.display.notation import exact, number, scores
from nbcore.drawing import charts
from nbcore.drawing.picture import GREY, Picture
from nbcore.panels.common import class_legend, slider
from nbcore.panels.example import Ask, Example
from nbcore.panels.example_controls import ExamplePanel, Question, feature_menu
from nbcore.panels.tables_as_bars import Chart, draw_row, frame_row
from nbcore.panels.working import class_names, outcome, posterior_bar


def prior(table: pd.DataFrame, /, label: Any = None, ask: Ask | None = None, **values: Any) -> ExamplePanel:
    """Pick one feature's value, and move one class's prior. The other classes share the rest by their sizes."""
    example = Example.of_table(table, label)
    raw, asked = example.fitted(example.rows), example.asked(ask, values, "prior")

    def draw(
        ask: Ask, prior: float, feature: Hashable = example.features[0], whose: Any = example.classes[0]
    ) -> Picture:
        k = example.classes.index(whose)
        shares = raw.prior() / (1 - raw.prior()[k]) * (1 - prior)
        shares[k] = prior
        picture, chart = Picture(), [Chart(feature, 10, 530)]
        model = raw.smoothed(priors=dict(zip(example.classes, shares.clip(0, 1), strict=True)))
        picture.why = why = model.explain({feature: ask[feature]})

        picture.text(270, 22, _("The likelihoods stay put"), 22)
        foot = frame_row(picture, example, chart, 80, 315, ask)
        draw_row(picture, example, chart, 80, 315, raw, ask)
        if charts.legend_length(example.name(label) for label in example.classes) < 530:  # the scores name them too
            charts.legend(picture, 270, foot + 18, class_legend(example.classes))
        picture.text(830, 22, _("The prior moves the scores"), 22)
        y = _draw_scores(picture, example, why) + 75
        y = posterior_bar(picture, 570, 1085, y, _("posterior: each score's share of their sum"), why)

        picture.height = round(max(foot + 34, y + 12))
        picture.summary = f"{example.name(feature)} {example.name(ask[feature])}, "
        picture.summary += f"P({example.name(whose)}) = {exact(prior)}: {outcome(why)}"
        return picture

    controls: dict[str, Any] = {}
    question = Question(example, asked)
    if len(example.features) > 1:
        controls["feature"] = feature_menu(_("feature"), example, [*asked, *example.features][0])
        _show_only_its_menu(question, controls["feature"])
    controls["ask"] = question
    name = f"P({example.name(example.classes[0])})"
    if len(example.classes) > 2:
        options = [(example.name(label), label) for label in example.classes]
        controls["whose"], name = widgets.Dropdown(options=options, description=_("class")), _("prior")
    controls["prior"] = slider(name, raw.prior()[0], 0, 1, 0.01)
    return ExamplePanel(draw, controls)


def _show_only_its_menu(question: Question, chooser: widgets.Dropdown) -> None:
    def show(_change: object = None) -> None:
        for feature, menu in question.menus.items():
            menu.layout.display = None if feature == chooser.value else "none"

    question.description = _("its value")
    chooser.observe(show, "value")
    show()


def _draw_scores(picture: Picture, example: Example, why: Explanation) -> float:
    """Likelihood × prior = score, for each class. Returns where the last line is."""
    for x, heading in [(760, _("likelihood")), (885, _("prior")), (1025, _("score"))]:
        picture.text(x, 78, heading, 20, GREY)
    likelihoods = why.factors[0].log if why.factors else np.zeros(len(why.classes))  # a factor that is left out is 1
    for k, (name, score) in enumerate(zip(class_names(why), scores(why.logs.tolist()), strict=True)):
        y, ink = 125 + (60 if len(why.classes) == 2 else 42) * k, example.colours[k]
        picture.name(570, y, name, 26, ink, "start", 140)
        charts.value(picture, 760, y, number(likelihoods[k]), likelihoods[k] == -np.inf, 28, ink, 90)
        charts.value(picture, 885, y, exact(why.prior[k], 4), why.prior[k] == 0, 28, ink, 100)
        charts.value(picture, 1025, y, score, why.logs[k] == -np.inf, 28, ink, 135)
        picture.text(820, y, "×", 26)
        picture.text(946, y, "=", 26)
    return y

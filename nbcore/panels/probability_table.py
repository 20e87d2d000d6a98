"""Notebook 1: one feature, and a prior that moves."""

from collections.abc import Hashable
from functools import cache
from typing import Any

import ipywidgets as widgets
import numpy as np
import pandas as pd

from nbcore.display.colours import GREY
from nbcore.display.explanation import Explanation
from nbcore.display.glossary import class_legend
from nbcore.display.messages import _
from nbcore.display.notation import exact, number, scores
from nbcore.drawing import charts, legends
from nbcore.drawing.picture import Picture
from nbcore.drawing.slots import widest
from nbcore.panels.common import slider
from nbcore.panels.example import Ask, Example
from nbcore.panels.example_controls import ExamplePanel, Question, menu_of
from nbcore.panels.posteriors import class_names, outcome, posterior_bar
from nbcore.panels.tables_as_bars import in_rows, stack


def prior(table: pd.DataFrame, /, label: Any = None, ask: Ask | None = None, **values: Any) -> ExamplePanel:
    """Pick one feature's value, and move one class's prior. The other classes share the rest by their sizes."""
    example = Example.of_table(table, label)
    raw, asked = example.model, example.asked(ask, values, "prior")
    chart = cache(lambda feature, right: in_rows(example, [feature], right, right))

    def draw(
        ask: Ask, prior: float, feature: Hashable = example.features[0], whose: Any = example.classes[0]
    ) -> Picture:
        k = example.classes.index(whose)
        shares = raw.prior() / (1 - raw.prior()[k]) * (1 - prior)
        shares[k] = prior
        picture = Picture()
        model = raw.smoothed(priors=dict(zip(example.classes, shares.clip(0, 1), strict=True)))
        picture.why = why = model.explain({feature: ask[feature]})

        left, right = picture.either((570, 1085), (10, 420))
        picture.text((left + right) / 2, 22, _("The prior moves the scores"), 22)
        y = _draw_scores(picture, left, right, example, why) + picture.either(75, 46)
        heading = _("posterior: each score's share of their sum")
        if picture.narrow and widest(class_names(why)) > 80:  # the verdict needs the room
            heading = _("posterior")
        y = posterior_bar(picture, left, right, y, heading, why)

        middle, top, height = picture.either((270, 0, 235), (215, y + 14, 140))
        picture.text(middle, top + 22, _("The likelihoods stay put"), 22)
        foot = stack(picture, chart(feature, 2 * middle - 10), top + 34, height, raw, ask)
        if legends.legend_length(map(example.name, example.classes)) < 2 * middle - 10:  # the scores name them too
            legends.legend(picture, middle, foot + 18, class_legend(example.classes))

        picture.height = round(max(foot + 34, y + 12))
        picture.summary = f"{example.name(feature)} {example.name(ask[feature])}, "
        picture.summary += f"P({example.name(whose)}) = {exact(prior)}: {outcome(why)}"
        return picture

    controls: dict[str, Any] = {}
    question = Question(example, asked)
    if len(example.features) > 1:
        controls["feature"] = menu_of(_("feature"), example, example.features, [*asked, *example.features][0])
        _show_only_its_menu(question, controls["feature"])
    controls["ask"] = question
    name = f"P({example.name(example.classes[0])})"
    if len(example.classes) > 2:
        controls["whose"], name = menu_of(_("class"), example, example.classes, example.classes[0]), _("prior")
    controls["prior"] = slider(name, raw.prior()[0], 0, 1, 0.01)
    return ExamplePanel(draw, controls)


def _show_only_its_menu(question: Question, chooser: widgets.Dropdown) -> None:
    def show(_change: object = None) -> None:
        for feature, menu in question.menus.items():
            menu.layout.display = None if feature == chooser.value else "none"

    question.description = _("its value")
    chooser.observe(show, "value")
    show()


def _draw_scores(picture: Picture, left: float, right: float, example: Example, why: Explanation) -> float:
    """Likelihood × prior = score, for each class. Returns where the last line is."""
    shares = np.array([0.22, 0.2, 0.05, 0.21, 0.05, 0.27])  # of the width: name, likelihood, ×, prior, =, score
    widths = (right - left) * shares
    middles = (left + widths.cumsum() - widths / 2).tolist()
    xs, signs, rooms, size = middles[1::2], middles[2::2], widths[1::2], picture.either(28, 22)
    top, pitch = picture.either((125, 60 if len(why.classes) == 2 else 42), (92, 40))
    for x, heading in zip(xs, [_("likelihood"), _("prior"), _("score")], strict=True):
        picture.text(x, top - picture.either(47, 34), heading, 20, GREY)
    likelihoods = why.factors[0].log if why.factors else np.zeros(len(why.classes))  # a factor that is left out is 1
    for k, (name, score) in enumerate(zip(class_names(why), scores(why.logs.tolist()), strict=True)):
        y, ink = top + pitch * k, example.colours[k]
        picture.name(left, y, name, size - 2, ink, "start", widths[0])
        for x, room, text in zip(xs, rooms, [number(likelihoods[k]), exact(why.prior[k], 4), score], strict=True):
            charts.value(picture, x, y, text, size, ink, room)
        for x, sign in zip(signs, "×=", strict=True):
            picture.text(x, y, sign, size - 2)
    return y

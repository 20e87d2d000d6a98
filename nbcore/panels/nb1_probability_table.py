"""Notebook 1: one feature, and a prior that moves."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from nbcore.display.colours import GREY, INK
from nbcore.display.explanation import Explanation
from nbcore.display.glossary import class_legend
from nbcore.display.messages import _
from nbcore.display.notation import exact, number, scores
from nbcore.drawing import font
from nbcore.drawing.layout import Column, Row, Space, Table, show
from nbcore.drawing.picture import Block, Picture, Span
from nbcore.drawing.words import Label, Number, Sentence, legend
from nbcore.panels.common.asking import menu_of, question
from nbcore.panels.common.bars import charts
from nbcore.panels.common.example import Ask, Example
from nbcore.panels.common.posteriors import Posterior, outcome
from nbcore.panels.common.sliders import slider
from nbcore.panels.panel import Panel
from nbcore.panels.panel.controls import Control


def prior(table: pd.DataFrame, /, label: Any = None, ask: Ask | None = None, **values: Any) -> Panel:
    """Pick one feature's value, and move one class's prior. The other classes share the rest by their sizes."""
    example = Example.of_table(table, label)
    raw, asked = example.model, example.asked(ask, values, "prior")
    short_names = font.widest(map(example.name, example.classes)) <= 80  # or else the verdict needs the room
    heading = _("posterior: each score's share of their sum") if short_names else _("posterior")

    def draw(
        ask: Ask, prior: float, feature: Hashable = example.features[0], whose: Any = example.classes[0]
    ) -> Picture:
        k, cell = example.classes.index(whose), {feature: ask[feature]}
        shares = raw.prior() / (1 - raw.prior()[k]) * (1 - prior)
        shares[k] = prior
        why = raw.smoothed(priors=dict(zip(example.classes, shares.clip(0, 1), strict=True))).explain(cell)
        bars = Column(
            Sentence(_("The likelihoods stay put")), *charts(example, raw, cell), legend(class_legend(raw.classes_))
        )
        results = Column(Sentence(_("The prior moves the scores")), _products(why), Posterior(heading, why), gap=14)
        summary = f"{example.name(feature)} {example.name(ask[feature])}, P({example.name(whose)}) = {exact(prior)}"
        return show(
            Row(bars.sized(400, 560), results, gap=30, last_first=True), summary=f"{summary}: {outcome(why)}", why=why
        )

    controls: dict[str, Control] = {"ask": question(example, asked)}
    if len(example.features) > 1:
        feature = menu_of(_("feature"), example, example.features, [*asked, *example.features][0])
        controls = {
            "feature": feature,
            "ask": replace(question(example, asked), label=_("its value"), shown_by="feature"),
        }
    name = f"P({example.name(example.classes[0])})"
    if len(example.classes) > 2:
        controls["whose"], name = menu_of(_("class"), example, example.classes, example.classes[0]), _("prior")
    return Panel(draw, controls | {"prior": slider(name, raw.prior()[0], 0, 1, 0.01)})


def _products(why: Explanation) -> Block:
    """Likelihood × prior = score, for each class."""
    likelihoods = why.factors[0].log if why.factors else np.zeros(len(why.classes))  # a factor that is left out is 1
    headings = ["", _("likelihood"), "", _("prior"), "", _("score")]
    rows: list[list[Block]] = [[Space(25, 40), *(Label(heading, 20, GREY) for heading in headings)]]
    for k, (name, ink) in enumerate(class_legend(why.classes)):
        texts = [number(likelihoods[k]), "×", exact(why.prior[k], 4), "=", scores(why.logs.tolist())[k]]
        rows.append(
            [
                Space(40, 80),
                Label(name, 26, ink, "start"),
                *(Number(text, 28, INK if text in "×=" else ink) for text in texts),
            ]
        )
    sign, figure = Span(18, 28), Span(84, 110)
    return Table(rows, (0, 0), columns=[Span(0, 0), Span(100, 130), figure, sign, figure, sign, Span(100, 140)])

"""Notebook 4: where the zeros are."""

from collections.abc import Hashable
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from nbcore import bayes
from nbcore.display.colours import FAINT, GREY, INK, ZERO, tint
from nbcore.display.explanation import Explanation
from nbcore.display.glossary import colours
from nbcore.display.messages import _
from nbcore.drawing import font
from nbcore.drawing.axes import Axes
from nbcore.drawing.layout import show
from nbcore.drawing.picture import Picture, Span
from nbcore.drawing.plots import Grid
from nbcore.drawing.words import Label, Sentence
from nbcore.model.classifier import NaiveBayes
from nbcore.model.inputs import as_labels
from nbcore.model.vocabulary import Vocabulary
from nbcore.panels.common.asking import on_two_features
from nbcore.panels.common.curves import learning_curves
from nbcore.panels.common.example import Ask, Example
from nbcore.panels.common.needs import require_texts
from nbcore.panels.common.posteriors import class_names, verdict
from nbcore.panels.panel import Panel


def verdict_map(
    table: pd.DataFrame | NaiveBayes, /, label: Any = None, ask: Ask | None = None, **values: Any
) -> Picture | Panel:
    """The verdict for every pair of two features' values, and where a zero decided it.

    A table is counted with no smoothing, and a fitted model is shown as it is.
    """
    example = Example.of_model(table, "y", {}) if isinstance(table, NaiveBayes) else Example.of_table(table, label)
    asked = example.asked(ask, values, "verdict_map")

    def draw(down: Hashable, across: Hashable) -> Picture:
        others = {name: value for name, value in asked.items() if name not in (down, across) and value is not None}
        whys = {}
        for y, x in product(range(len(example.names(down))), range(len(example.names(across)))):
            row = {name: example.values[name].values[at] for name, at in [(down, y), (across, x)] if name is not None}
            whys[x, y] = example.model.explain(others | row)
        zeros = [int(np.isinf(why.logs).sum()) for why in whys.values()]
        summary = _(
            "A class scores 0 in {some} of {cells} cells, and every class in {every}",
            some=np.count_nonzero(zeros),
            cells=len(zeros),
            every=zeros.count(len(example.classes)),
        )
        given = [f"{example.name(name)} = {example.name(value)}" for name, value in others.items()]
        if len(others) < len(example.features) - 2:
            given.append(_("other features are left out"))

        def cells(axes: Axes) -> None:
            for x, y in axes.cells():
                _paint_verdict(axes, x, y, whys[x, y])

        grid = Grid("", example.slots(across, Span(84, 215)), example.slots(down, Span(62, 76)), cells)
        return show(Sentence(summary), Sentence(", ".join(given), 19, GREY), grid, summary=summary)

    return on_two_features(example, asked, draw)


def _paint_verdict(axes: Axes, x: int, y: int, why: Explanation) -> None:
    """One cell: the winner, over the classes that score 0."""
    fill = tint(colours(why.classes)[list(why.classes).index(why.winners[0])], 0.2) if len(why.winners) == 1 else FAINT
    lines = [Label(verdict(why), 23)]
    if dead := [name for name, log_score in zip(class_names(why), why.logs, strict=True) if log_score == -np.inf]:
        text = " = ".join([*dead, "0"])
        fits = font.widest([text]) <= axes.cell(x, y).width - 6
        lines.append(Label(text if fits else _("zeros: {count}", count=len(dead)), 19, ZERO))
    axes.tile(x, y, fill, *lines)


def zero_shares(train: pd.DataFrame, test: pd.DataFrame, start: int | None = None) -> Panel:
    """How many test e-mails meet a zero, as the training set grows from `start` rows, or shrinks from them all."""
    require_texts("zero_shares", train, test)
    train, test = train.dropna(subset="text").sample(frac=1, random_state=0), test.dropna(subset="text")
    sizes = sorted(set(np.geomspace(min(20, len(train) // 2), len(train), 36).round().astype(int).tolist()))
    vocabulary = Vocabulary()  # the texts are read once, and counted for each size
    known, asked = vocabulary.learn(train["text"].to_numpy()), vocabulary.occurrences(test["text"].to_numpy()).sign()
    _classes, labels = as_labels(train["label"], train, len(train))

    def measure(size: int) -> np.ndarray:
        seen = np.flatnonzero(known[:size].sum(axis=0))
        classes, own = np.unique(labels[:size], return_inverse=True)
        table = bayes.count_presence(known[:size][:, seen], own, len(classes))
        present, absent = (bayes.log_likelihoods(side, 0, 0) for side in (table, bayes.absences(table)))
        zeros = np.isinf(bayes.score_presence(present, absent, asked[:, seen], np.ones(len(seen))))
        return np.array([[zeros.any(axis=0).mean(), zeros.all(axis=0).mean()]])

    titles = [_("Test e-mails that meet a zero")]
    series = [(_("a class scores 0:"), ZERO), (_("every class does, so no answer:"), INK)]
    return learning_curves(_("training e-mails"), sizes, start or sizes[-1], titles, series, measure)

"""Notebook 4: where the zeros are."""

from collections.abc import Hashable
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from nbcore import bayes
from nbcore.display.colours import FAINT, GREY, INK, ZERO, tint
from nbcore.display.explanation import Explanation
from nbcore.display.messages import _
from nbcore.drawing.axes import Axes
from nbcore.drawing.picture import Picture
from nbcore.drawing.slots import LONGEST_NAME, name_rows, name_slots, pieces, slots, widest
from nbcore.model.classifier import NaiveBayes
from nbcore.model.inputs import as_labels
from nbcore.model.vocabulary import Vocabulary
from nbcore.panels.curves import learning_curves
from nbcore.panels.example import Ask, Example
from nbcore.panels.example_controls import on_two_features
from nbcore.panels.needs import require_texts
from nbcore.panels.panel import Panel
from nbcore.panels.posteriors import class_names, verdict


def verdict_map(
    table: pd.DataFrame | NaiveBayes, /, label: Any = None, ask: Ask | None = None, **values: Any
) -> Picture | Panel:
    """The verdict for every pair of two features' values, and where a zero decided it.

    A table is counted with no smoothing, and a fitted model is shown as it is.
    """
    example = Example.of_model(table, "y", {}) if isinstance(table, NaiveBayes) else Example.of_table(table, label)
    asked = example.asked(ask, values, "verdict_map")

    def draw(down: Hashable, across: Hashable) -> Picture:
        picture = Picture()
        rows, columns = example.names(down), example.names(across)
        others = {name: value for name, value in asked.items() if name not in (down, across) and value is not None}
        whys = {}
        for y, x in product(range(len(rows)), range(len(columns))):
            row = {name: example.values[name].values[at] for name, at in [(down, y), (across, x)] if name is not None}
            whys[x, y] = example.model.explain(others | row)
        zeros = [int(np.isinf(why.logs).sum()) for why in whys.values()]
        picture.summary = _(
            "A class scores 0 in {some} of {cells} cells, and every class in {every}",
            some=np.count_nonzero(zeros),
            cells=len(zeros),
            every=zeros.count(len(example.classes)),
        )
        middle, line = picture.width / 2, picture.width - 20
        top = picture.sentence(middle, 24, picture.summary, 22, INK, "middle", line) + 26
        if len(example.features) > 2:
            given = [f"{example.name(name)} = {example.name(value)}" for name, value in others.items()]
            if len(others) < len(example.features) - 2:
                given.append(_("other features are left out"))
            top = picture.sentence(middle, top + 2, ", ".join(given), 19, GREY, "middle", line) + 24

        name_room, gap, edge = picture.either((LONGEST_NAME, 60, 20), (100, 40, 4))
        margin = gap + min(widest(rows, 18), name_room)
        room, height = picture.width - margin - edge, len(rows) * (70 if len(rows) <= 4 else 62)
        parts = pieces(len(columns), room / 84)  # on a phone, columns that do not fit go on below
        for part in parts:
            names = columns[part]
            width = min(room * (len(names) / parts[0].stop), 215 * len(names))
            left = max(margin, (picture.width - width) / 2)
            axes = Axes(picture, left, top, left + width, top + height, slots(len(names)), example.rows_of(down))
            for y, x in product(range(len(rows)), range(len(names))):
                _draw_verdict(axes, x, y, example, whys[part.start + x, y])
            name_rows(axes, rows, name_room)
            if down is not None:
                side = left - margin + 0.4 * gap
                picture.text(side, top + height / 2, example.heading(down), room=height + 10, upright=True)
            top = picture.height = round(name_slots(axes, names) + 34)
            picture.text(left + width / 2, top - 20, example.heading(across), room=max(width, picture.either(700, 200)))
        return picture

    return on_two_features(example, asked, draw)


def _draw_verdict(axes: Axes, x: int, y: int, example: Example, why: Explanation) -> None:
    """One cell: the winner, over the classes that score 0."""
    room = axes.x(1) - axes.x(0) - 8
    dead = [name for name, log_score in zip(class_names(why), why.logs, strict=True) if log_score == -np.inf]
    fill = tint(example.colours[example.classes.index(why.winners[0])], 0.2) if len(why.winners) == 1 else FAINT
    axes.bar(x - 0.49, x + 0.49, y - 0.47, y + 0.47, fill)
    axes.picture.name(axes.x(x), axes.y(y) - (12 if dead else 0), verdict(why), 23, INK, "middle", room)
    if dead:
        text = " = ".join([*dead, "0"])
        if widest([text]) > room:
            text = _("zeros: {count}", count=len(dead))
        axes.picture.text(axes.x(x), axes.y(y) + 15, text, 19, ZERO, room=room)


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

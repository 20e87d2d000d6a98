"""Notebook 2: two features, counted together or one at a time."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from nbcore.bayes import m_estimate
from nbcore.display.colours import GOLD, INDIGO, tint
from nbcore.display.glossary import class_legend
from nbcore.display.messages import _
from nbcore.drawing.axes import Axes
from nbcore.drawing.layout import Column, FirstThatFits, Row, Space, show
from nbcore.drawing.picture import WIDTH, Picture, Span
from nbcore.drawing.plots import Grid, twins
from nbcore.drawing.words import Number, Sentence
from nbcore.panels.common.asking import footnote, on_two_features, question, row_edits
from nbcore.panels.common.cards import cards
from nbcore.panels.common.curves import learning_curves
from nbcore.panels.common.example import Ask, Example, Rows
from nbcore.panels.common.needs import features_and_label, require
from nbcore.panels.common.posteriors import Posterior, outcome
from nbcore.panels.common.working import Working
from nbcore.panels.panel import Panel


def joint_tables(table: pd.DataFrame, /, label: Any = None, ask: Ask | None = None, **values: Any) -> Picture | Panel:
    """Each class's counted joint table of two features, beside the product of its margins."""
    example = Example.of_table(table, label)
    asked = example.asked(ask, values, "joint_tables")

    def grid(title: str, shares: np.ndarray, ink: str, down: Hashable, across: Hashable) -> Grid:
        def cells(axes: Axes) -> None:
            for x, y in axes.cells():
                text = "0" if shares[y, x] == 0 else "<.01" if shares[y, x] < 0.005 else f"{shares[y, x]:.2f}"
                axes.tile(
                    x,
                    y,
                    tint(ink, min(0.06 + 1.4 * shares[y, x], 0.48)),
                    Number(text, 18 if axes.cell(x, y).width > 44 else 16),
                )
            if asked.get(across) is not None and asked.get(down) is not None:
                axes.outline(*(example.values[feature].position(asked[feature]) for feature in (across, down)))

        return Grid(title, example.slots(across, Span(40, 150)), example.slots(down, Span(34, 64)), cells)

    def draw(down: Hashable, across: Hashable) -> Picture:
        features = ", ".join(example.name(feature) for feature in (down, across) if feature is not None)
        classes, holes = [], []
        for k, (name, ink) in enumerate(class_legend(example.classes)):
            tables = _joint(example, k, down, across)
            pair = twins(*(grid(title, shares, ink, down, across) for title, shares in tables.items()))
            classes.append(Column(Sentence(f"P({features} | {name})", 24, ink), pair).sized(*pair.ways[0].widths))
            holes += [f"{name}, {title}: {(shares == 0).sum()}" for title, shares in tables.items()]
        return show(Row(*classes, gap=24), summary=_("Cells at zero. {counts}", counts="; ".join(holes)))

    return on_two_features(example, asked, draw)


def _joint(example: Example, k: int, down: Hashable, across: Hashable) -> dict[str, np.ndarray]:
    """By [value of `down`, value of `across`], from class k's rows that have both."""
    counts = np.zeros((len(example.names(down)), len(example.names(across))))
    for *cells, label in example.rows:
        row = dict(zip(example.features, cells, strict=True))
        if label == example.classes[k] and row[across] is not None and row.get(down, "") is not None:
            y = 0 if down is None else example.values[down].position(row[down])
            counts[y, example.values[across].position(row[across])] += 1
    counted = counts / max(counts.sum(), 1)
    return {_("counted"): counted, _("margins multiplied"): np.outer(counted.sum(axis=1), counted.sum(axis=0))}


def factors(table: pd.DataFrame, /, label: Any = None, ask: Ask | None = None, **values: Any) -> Panel:
    """Ask any question, see the rows behind each factor, and add or remove rows."""
    example = Example.of_table(table, label)
    few_cards = cards(example, example.first_values(), example.rows).heights(WIDTH).least <= 300

    def draw(ask: Ask, rows: Rows) -> Picture:
        why, (note, changes) = example.fitted(rows).explain(ask), footnote(example, rows)
        behind = Column(
            Sentence(_("Each card is one row. Filled parts match the question.")), cards(example, ask, rows)
        )
        posterior = Column(Space(0, 40), Posterior(_("posterior"), why), gap=0)
        result = Row(Working(example, ask, why, 58), posterior, last_first=True)
        verdict_first = Column(result, behind, gap=12)  # or else the cards would hide it
        both = FirstThatFits(Column(behind, result, gap=12), verdict_first) if few_cards else verdict_first
        return show(both, note, summary=f"{example.listed(ask.values())}: {outcome(why)}{changes}", why=why)

    asked = example.asked(ask, values, "factors")
    return Panel(draw, {"ask": question(example, asked), "rows": row_edits(example, on_the_web=True)}, {})


def sample_size(table: pd.DataFrame, label: Any = None) -> Panel:
    """Train the joint table and naive Bayes on N rows, and test both on the others (30 draws of each N)."""
    features, label = features_and_label(table, label)
    fits = len(features) == 2 and len(table) >= 50 and table.notna().all(axis=None) and table.nunique().max() <= 100
    require(fits, "sample_size", _("50 rows or more, with two features of categories, a label and no blanks"))
    codes = [pd.factorize(table[name])[0] for name in [*features, label]]
    shape = tuple(column.max() + 1 for column in codes)
    cells = np.ravel_multi_index(codes, shape)
    sizes = sorted({20, *np.geomspace(5, min(2000, len(table) // 2), 56).round().astype(int).tolist()})
    orders = [np.random.RandomState(seed).permutation(cells) for seed in range(30)]

    def trial(order: np.ndarray, size: int) -> list[np.ndarray]:
        train, test = (np.bincount(part, minlength=np.prod(shape)).reshape(shape) for part in np.split(order, [size]))
        totals = train.sum(axis=(0, 1))
        heights, weights = (m_estimate(train.sum(axis=axis, keepdims=True), totals, 0, 0) for axis in (1, 0))
        shares = []
        for scores in (train, heights * weights * totals):
            answered = scores.any(axis=2)
            leading = np.isclose(scores, scores.max(axis=2, keepdims=True), atol=0)  # with no answer, all of them
            right = (test * leading).sum(axis=2) / leading.sum(axis=2)  # a guess among the leaders, on average
            shares.append(np.array([test[~answered].sum(), right[answered].sum(), right.sum()]) / test.sum())
        return shares

    def measure(size: int) -> np.ndarray:
        return np.mean([trial(order, size) for order in orders], axis=0).T

    titles = [_("No answer"), _("Right (no answer = wrong)"), _("Right (no answer = a guess)")]
    methods = [(_("joint table"), GOLD), (_("naive Bayes"), INDIGO)]
    return learning_curves(_("training rows"), sizes, 20, titles, methods, measure)

"""Notebook 2: two features, counted together or one at a time."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from nbcore.bayes import m_estimate
from nbcore.display.colours import GOLD, INDIGO, INK, tint
from nbcore.display.messages import _
from nbcore.drawing import charts
from nbcore.drawing.axes import Axes
from nbcore.drawing.picture import Picture
from nbcore.drawing.slots import LONGEST_NAME, name_rows, name_slots, narrowest_slot, slots, widest
from nbcore.panels.curves import learning_curves
from nbcore.panels.example import Ask, Example
from nbcore.panels.example_controls import on_two_features
from nbcore.panels.needs import features_and_label, require
from nbcore.panels.panel import Panel


def joint_tables(table: pd.DataFrame, /, label: Any = None, ask: Ask | None = None, **values: Any) -> Picture | Panel:
    """Each class's counted joint table of two features, beside the product of its margins."""
    example = Example.of_table(table, label)
    asked = example.asked(ask, values, "joint_tables")

    def draw(down: Hashable, across: Hashable) -> Picture:
        picture, holes = Picture(), []
        rows, columns = example.names(down), example.names(across)
        name_room = picture.either(LONGEST_NAME, min(130, picture.width - 54 - 38 * len(columns)))
        margin = 44 + min(widest(rows, 18), name_room)

        # How many classes stand side by side, and how many of a class's two tables.
        least_cell, least_table = picture.either((44, 160), (40, 140))
        needs = margin + 2 * max(len(columns) * max(narrowest_slot(columns), least_cell), least_table) + 22
        classes_abreast = 2 if needs <= picture.width / 2 else 1
        abreast = 1 if picture.narrow and needs > picture.width else 2
        room = picture.width / classes_abreast - margin - 11 * abreast
        width = min(room / abreast, 150 * len(columns) + 20)
        height = len(rows) * (56 if len(rows) <= 4 and len(example.classes) <= classes_abreast else 32)

        for k, ink in enumerate(example.colours):
            if k % classes_abreast == 0:
                top = picture.height
            left = margin + picture.width / 2 * (k % classes_abreast) + (room - abreast * width) / 2
            middle, name = left + (abreast * (width + 12) - 12) / 2, example.name(example.classes[k])
            features = ", ".join(example.name(feature) for feature in (down, across) if feature is not None)
            x, title_room = picture.either((middle, 2 * width + 20), (picture.width / 2, picture.width - 20))
            picture.text(x, top + 18, f"P({features} | {name})", 24, ink, room=title_room)
            foot = top + 36
            for side, (kind, shares) in enumerate(_joint(example, k, down, across).items()):
                x = left + (width + 12) * (side % abreast)
                y = foot + 44 if x == left else top + 80
                axes = Axes(picture, x, y, x + width, y + height, slots(len(columns)), example.rows_of(down))
                _draw_shares(axes, shares, ink)
                if asked.get(across) is not None and asked.get(down) is not None:
                    i, j = (example.values[feature].position(asked[feature]) for feature in (across, down))
                    axes.bar(i - 0.48, i + 0.48, j - 0.48, j + 0.48, None, stroke=INK, width=2.5)
                picture.text(x + width / 2, y - 24, kind, picture.either(22, 18), room=width + 4)
                foot = picture.height = round(name_slots(axes, columns) + 36)
                if x == left:
                    name_rows(axes, rows, name_room)
                    picture.text(middle, foot - 22, example.heading(across), room=abreast * width)
                    if down is not None:
                        heading, heading_room = example.heading(down), height + picture.either(130, 60)
                        picture.text(left - margin + 20, y + height / 2, heading, room=heading_room, upright=True)
                holes.append(f"{name}, {kind}: {(shares == 0).sum()}")
        picture.summary = _("Cells at zero. {counts}", counts="; ".join(holes))
        return picture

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


def _draw_shares(axes: Axes, shares: np.ndarray, ink: str) -> None:
    for (y, x), share in np.ndenumerate(shares):
        text = "0" if share == 0 else "<.01" if share < 0.005 else f"{share:.2f}"
        fill = tint(ink, min(0.06 + 1.8 * share, 0.62))
        charts.cell(axes, x, y, text, fill, axes.picture.either(18, 16), is_probability=True)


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

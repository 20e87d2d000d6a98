"""Each feature's conditional-probability table as a bar chart, and the charts laid out in rows."""

from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

import numpy as np

from nbcore.drawing import charts
from nbcore.drawing.axes import Axes
from nbcore.drawing.picture import PHONE_WIDTH, WIDTH, Picture
from nbcore.drawing.slots import depth, name_slots, narrowest_slot, pieces, slots, widest
from nbcore.model.classifier import NaiveBayes
from nbcore.model.estimate import Smoothing
from nbcore.panels.example import Ask, Example, categories

_GAP = 20


class Chart(NamedTuple):
    feature: Hashable
    left: float
    right: float
    part: slice = slice(None)  # of the feature's values


def _title(example: Example, feature: Hashable) -> str:
    return f"P({example.name(feature)} | {example.name(example.label)})"


def in_rows(example: Example, first_right: float) -> list[list[Chart]]:
    """As many charts to a row as can be read. The first row ends at `first_right`, and the others take the width."""
    rows, needs, right = [], dict[Hashable, float](), first_right
    for feature in example.features:
        names = example.names(feature)
        slot = max(narrowest_slot(names), 16.5 * len(example.classes))
        title = min(widest([_title(example, feature)]), 400)
        need = min(max(slot * len(names), title), first_right - 10)
        if 10 + sum(needs.values()) + _GAP * len(needs) + need > right:
            rows.append(_spread(example, needs, right))
            needs, right = {}, WIDTH - 10
        needs[feature] = need
    return [*rows, _spread(example, needs, right)]


def in_narrow_rows(example: Example, features: Iterable[Hashable]) -> list[list[Chart]]:
    """On a phone two small charts share a row, and one with too many bars takes several."""
    rows: list[list[Chart]] = []
    room, middle, half_full = PHONE_WIDTH - 20, PHONE_WIDTH / 2, False
    for feature in features:
        names = example.names(feature)
        slot = max(min(narrowest_slot(names), room / 3), 16.5 * len(example.classes))
        small = (
            max(len(names) * max(slot, 30 * len(example.classes)), widest([_title(example, feature)])) <= room / 2 - 10
        )
        if small and half_full:
            rows[-1] = [rows[-1][0]._replace(right=middle - 10), Chart(feature, middle + 10, 10 + room)]
        else:
            rows += [[Chart(feature, 10, 10 + room, part)] for part in pieces(len(names), room / slot)]
        half_full = small and not half_full
    return rows


def stack_rows(
    picture: Picture, example: Example, rows: list[list[Chart]], foot: float, height: float, model: NaiveBayes, ask: Ask
) -> float:
    """Rows of charts, one under another from `foot` down. Returns their own foot."""
    for row in rows:
        top = foot + 46
        foot = frame_row(picture, example, row, top, top + height, ask)
        draw_row(picture, example, row, top, top + height, model, ask)
    return foot


def _spread(example: Example, needs: dict[Hashable, float], right: float) -> list[Chart]:
    """Give every value in the row an equal slot, as wide as may be, but no chart less than it needs."""
    room, slot = right - 10 - _GAP * (len(needs) - 1), 200
    widths = {feature: max(need, slot * len(example.values[feature])) for feature, need in needs.items()}
    while sum(widths.values()) > room and slot:
        slot -= 1
        widths = {feature: max(need, slot * len(example.values[feature])) for feature, need in needs.items()}
    row, left = [], 10 + (room - sum(widths.values())) / 2
    for feature, width in widths.items():
        row.append(Chart(feature, left, left + width))
        left += width + _GAP
    return row


def frame_row(picture: Picture, example: Example, row: list[Chart], top: float, bottom: float, ask: Ask) -> float:
    """All but the bars: the titles, the values' names, and a glow on the one asked. Returns its foot."""
    depths = []
    for feature, left, right, part in row:
        names = example.names(feature)[part]
        axes = Axes(picture, left, top, right, bottom, slots(len(names)))
        if ask[feature] in (values := list(example.values[feature])[part]):
            asked = values.index(ask[feature])
            axes.bar(asked - 0.5, asked + 0.5, 0, 1, charts.HIGHLIGHT)
        picture.text(
            (left + right) / 2, top - 18, _title(example, feature), picture.either(22, 20), room=right - left + _GAP - 8
        )
        axes.frame("")
        name_slots(axes, names)
        depths.append(depth(names, (right - left) / len(names)))
    return bottom + max(depths)


def draw_row(
    picture: Picture, example: Example, row: list[Chart], top: float, bottom: float, model: NaiveBayes, ask: Ask
) -> None:
    """The bars. Their scale leaves room for any m, and so changes only if p outgrows the tallest unsmoothed bar."""
    tables = [_table(example, model, chart.feature, ask[chart.feature]) for chart in row]
    tallest = max(np.nanmax([0.1, *table.counted.flat, *table.guesses]) for table in tables)
    pitches = [
        charts.bar_pitch((right - left) / len(example.names(name)[part]), len(example.classes))
        for name, left, right, part in row
    ]
    limit = tallest / (1 - charts.headroom(min(pitches)) / (bottom - top))
    for (_feature, left, right, part), table in zip(row, tables, strict=True):
        axes = Axes(picture, left, top, right, bottom, slots(len(table.whole[part])), (0, limit))
        guesses = table.guesses[part] if table.m else None
        charts.likelihood_bars(axes, table.real[part], table.whole[part], guesses, example.colours)


class Table(NamedTuple):
    """By [value, class], in the example's order of the values."""

    counted: np.ndarray  # with no smoothing
    whole: np.ndarray  # the m-estimate
    real: np.ndarray  # the part of it that is due to real rows
    guesses: np.ndarray  # p, by value
    m: float


def _table(example: Example, model: NaiveBayes, name: Hashable, asked: Any) -> Table:
    feature, smoothing = categories(model)[name], model.smoothing(name)
    m, p = smoothing.m, smoothing.p
    if isinstance(p, float):  # it is the guess for the value asked about, and the others share the rest
        known = asked is not None and feature.values.position(asked) >= 0 and len(feature.values) > 1
        p = {asked: p} if known else "uniform"
    return Table(
        counted=example.in_order(feature, feature.likelihoods(Smoothing(0, p))),
        whole=example.in_order(feature, feature.likelihoods(Smoothing(m, p))),
        real=example.in_order(feature, feature.counts / np.maximum(feature.totals + m, 1)),
        guesses=example.in_order(feature, feature.guesses(p)),
        m=m,
    )

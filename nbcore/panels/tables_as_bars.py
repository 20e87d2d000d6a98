"""Each feature's conditional-probability table as a bar chart, and the charts laid out in rows."""

from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

import numpy as np

from nbcore.display.colours import HIGHLIGHT
from nbcore.drawing import bars
from nbcore.drawing.axes import Axes
from nbcore.drawing.picture import PHONE_WIDTH, Picture
from nbcore.drawing.slots import depth, name_slots, narrowest_slot, pieces, slots, widest
from nbcore.model.classifier import NaiveBayes
from nbcore.model.column import look_up
from nbcore.model.estimate import m_estimate
from nbcore.panels.example import Ask, Example, categories

_GAP = 20


class Chart(NamedTuple):
    feature: Hashable
    left: float
    right: float
    part: slice  # of the feature's values


def _title(example: Example, feature: Hashable) -> str:
    return f"P({example.name(feature)} | {example.name(example.label)})"


def in_rows(example: Example, features: Iterable[Hashable], right: float, first_right: float) -> list[list[Chart]]:
    """As many charts to a row as can be read. The first row ends at `first_right`, and the others at `right`.

    On a phone, a chart with too many bars takes several rows.
    """
    rows, row, end, room = [], list[_Need](), first_right, first_right - 10
    for feature in features:
        names = example.names(feature)
        slot, parts = max(narrowest_slot(names), 16.5 * len(example.classes)), [slice(0, len(names))]
        if right <= PHONE_WIDTH:
            slot = max(min(slot, room / 3), min(30 * len(example.classes), 66))
            parts = pieces(len(names), room / slot)
        for part in parts:
            values, title = part.stop - part.start, min(widest([_title(example, feature)]), 400)
            need = _Need(feature, part, values, min(max(slot * values, title), room))
            if 10 + sum(each.width + _GAP for each in row) + need.width > end:
                rows.append(_spread(row, end))
                row, end = [], right
            row.append(need)
    return [*rows, _spread(row, end)]


class _Need(NamedTuple):
    feature: Hashable
    part: slice
    values: int
    width: float


def _spread(needs: list[_Need], right: float) -> list[Chart]:
    """Give every value in the row an equal slot, as wide as may be, but no chart less than it needs."""
    room = right - 10 - _GAP * (len(needs) - 1)
    for slot in range(200, -1, -1):
        widths = [max(need.width, slot * need.values) for need in needs]
        if sum(widths) <= room:
            break
    row, left = [], 10 + (room - sum(widths)) / 2
    for need, width in zip(needs, widths, strict=True):
        row.append(Chart(need.feature, left, left + width, need.part))
        left += width + _GAP
    return row


def stack_rows(
    picture: Picture, example: Example, rows: list[list[Chart]], foot: float, height: float, model: NaiveBayes, ask: Ask
) -> float:
    """Rows of charts, one under another from `foot` down. Returns their own foot."""
    for row in rows:
        top = foot + 46
        foot = frame_row(picture, example, row, top, top + height, ask)
        draw_row(picture, example, row, top, top + height, model, ask)
    return foot


def frame_row(picture: Picture, example: Example, row: list[Chart], top: float, bottom: float, ask: Ask) -> float:
    """All but the bars: the titles, the values' names, and a glow on the one asked. Returns its foot."""
    depths = []
    for feature, left, right, part in row:
        names = example.names(feature)[part]
        axes = Axes(picture, left, top, right, bottom, slots(len(names)))
        if ask[feature] in (values := list(example.values[feature])[part]):
            asked = values.index(ask[feature])
            axes.bar(asked - 0.5, asked + 0.5, 0, 1, HIGHLIGHT)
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
        bars.bar_pitch((right - left) / len(example.names(name)[part]), len(example.classes))
        for name, left, right, part in row
    ]
    limit = tallest / (1 - bars.headroom(min(pitches)) / (bottom - top))
    for (_feature, left, right, part), table in zip(row, tables, strict=True):
        axes = Axes(picture, left, top, right, bottom, slots(len(table.whole[part])), (0, limit))
        guesses = table.guesses[part] if table.m else None
        bars.likelihood_bars(axes, table.real[part], table.whole[part], guesses, example.colours)


class Table(NamedTuple):
    """By [value, class], in the example's order of the values. A value that has lost all its rows has NaN."""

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
    guesses, order = feature.guesses(p), feature.values.positions(example.values[name])
    counted, whole = (m_estimate(feature.counts, feature.totals, weight, guesses[:, None]) for weight in (0, m))
    real = feature.counts / np.maximum(feature.totals + m, 1)
    counted, whole, real, guesses = (look_up(each, order, missing=np.nan) for each in (counted, whole, real, guesses))
    return Table(counted, whole, real, guesses, m)

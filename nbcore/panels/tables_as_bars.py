"""Each feature's conditional-probability table as a bar chart, and the charts laid out in rows."""

from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

import numpy as np

from nbcore.bayes import m_estimate
from nbcore.display.colours import HIGHLIGHT
from nbcore.drawing import bars
from nbcore.drawing.axes import Axes
from nbcore.drawing.picture import PHONE_WIDTH, Picture, per_width
from nbcore.drawing.slots import name_slots, narrowest_slot, pieces, slots, widest
from nbcore.model import arguments
from nbcore.model.classifier import NaiveBayes
from nbcore.panels.example import Ask, Example

_GAP = 20


class Chart(NamedTuple):
    feature: Hashable
    title: str
    part: slice  # of the feature's values
    names: list[str]  # of those values
    least_width: float


def in_rows(example: Example, features: Iterable[Hashable], right: float, first_right: float) -> list[ChartRow]:
    """As many charts to a row as can be read. The first row ends at `first_right`, and the others at `right`.

    On a phone, a chart with too many bars takes several rows.
    """
    rows, charts, end, room = [], list[Chart](), first_right, first_right - 10
    for feature in features:
        names, title = example.names(feature), f"P({example.name(feature)} | {example.name(example.label)})"
        slot, parts = max(narrowest_slot(names), 16.5 * len(example.classes)), [slice(0, len(names))]
        if right <= PHONE_WIDTH:
            slot = max(min(slot, room / 3), min(30 * len(example.classes), 66))
            parts = pieces(len(names), room / slot)
        for part in parts:
            width = min(max(slot * len(names[part]), min(widest([title]), 400)), room)
            if 10 + sum(chart.least_width + _GAP for chart in charts) + width > end:
                rows.append(ChartRow(example, charts, end))
                charts, end = [], right
            charts.append(Chart(feature, title, part, names[part], width))
    return [*rows, ChartRow(example, charts, end)]


def stack(picture: Picture, rows: list[ChartRow], foot: float, height: float, model: NaiveBayes, ask: Ask) -> float:
    """The rows one under another from `foot` down, with bars up to `height`. Returns their own foot."""
    for row in rows:
        foot = row.draw(picture, foot + 46, foot + 46 + height, model, ask)
    return foot


class ChartRow:
    """Charts side by side. Every value gets an equal slot, as wide as may be, but no chart less than it needs."""

    def __init__(self, example: Example, charts: list[Chart], right: float) -> None:
        self.example, self.charts, self.frames = example, charts, per_width(self._frames)
        room = right - 10 - _GAP * (len(charts) - 1)
        for slot in range(200, -1, -1):
            widths = [max(chart.least_width, slot * len(chart.names)) for chart in charts]
            if sum(widths) <= room:
                break
        self.spans, left = [], 10 + (room - sum(widths)) / 2
        for width in widths:
            self.spans.append((left, left + width))
            left += width + _GAP
        narrowest = min(width / len(chart.names) for chart, width in zip(charts, widths, strict=True))
        self.headroom = bars.headroom(bars.bar_pitch(narrowest, len(example.classes)))

    def draw(self, picture: Picture, top: float, bottom: float, model: NaiveBayes, ask: Ask) -> float:
        """Returns its foot. The scale leaves room for any m, and changes only if p outgrows the unsmoothed bars."""
        frames, foot = self.frames(top, bottom, *(ask[chart.feature] for chart in self.charts))
        picture.add(frames)
        tables = [_table(self.example, model, chart.feature, ask[chart.feature]) for chart in self.charts]
        limit = max(table.tallest for table in tables) / (1 - self.headroom / (bottom - top))
        for chart, (left, right), table in zip(self.charts, self.spans, tables, strict=True):
            axes = Axes(picture, left, top, right, bottom, slots(len(chart.names)), (0, limit))
            guesses = table.guesses[chart.part] if table.m else None
            bars.likelihood_bars(axes, table.real[chart.part], table.whole[chart.part], guesses, self.example.colours)
        return foot

    def _frames(self, top: float, bottom: float, *asked: Any) -> tuple[Picture, float]:
        """All but the bars: the titles, the values' names, and a glow on those asked. Returns that, and its foot."""
        picture, foot = Picture(), bottom
        for chart, (left, right), value in zip(self.charts, self.spans, asked, strict=True):
            axes = Axes(picture, left, top, right, bottom, slots(len(chart.names)))
            if value in (values := list(self.example.values[chart.feature])[chart.part]):
                axes.bar(values.index(value) - 0.5, values.index(value) + 0.5, 0, 1, HIGHLIGHT)
            room = right - left + _GAP - 8
            picture.text((left + right) / 2, top - 18, chart.title, picture.either(22, 20), room=room)
            axes.frame("")
            foot = max(foot, name_slots(axes, chart.names))
        return picture, foot


class Table(NamedTuple):
    """The arrays go by [value, class], in the example's order of the values. A value with no rows left has NaN."""

    whole: np.ndarray  # the m-estimate
    real: np.ndarray  # the part of it that is due to real rows
    guesses: np.ndarray  # p, by value
    m: float
    tallest: float  # that any m could make a bar


def _table(example: Example, model: NaiveBayes, feature: Hashable, asked: Any) -> Table:
    column, (m, p, _alpha) = model.learnt_.counted[feature], model.smoothings()[feature]
    if isinstance(p, float):  # it is the guess for the value asked about, and the others share the rest
        known = asked is not None and column.values.position(asked) >= 0 and column.V > 1
        p = column.values.shares({asked: p}, "p") if known else "uniform"
    guesses, order = arguments.guesses(column, p), column.values.positions(example.values[feature])
    counts, totals = column.table
    whole, real = m_estimate(counts, totals, m, guesses), counts / np.maximum(totals + m, 1)
    tallest = max(guesses.max(initial=0.1), m_estimate(counts, totals, 0, 0).max(initial=0))
    whole, real, guesses = (np.insert(each.T, column.V, np.nan, axis=0)[order] for each in (whole, real, guesses))
    return Table(whole, real, guesses, m, float(tallest))

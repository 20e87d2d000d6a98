"""Shares plotted against a size, with a slider that reads them off."""

from collections.abc import Callable, Sequence
from functools import cache, partial

import numpy as np

from nbcore.drawing.axes import QUARTERS, Axes, percent, round_ticks
from nbcore.drawing.layout import Column, Row, show
from nbcore.drawing.picture import Picture
from nbcore.drawing.plots import Plot, Scale
from nbcore.drawing.words import legend
from nbcore.panels.panel import Panel
from nbcore.panels.panel.controls import Slider


def learning_curves(
    label: str,
    sizes: Sequence[int],
    start: int,
    titles: Sequence[str],
    series: Sequence[tuple[str, str]],
    measure: Callable[[int], np.ndarray],
    close_up: bool = False,
) -> Panel:
    """A plot for each title, with a curve for each (name, colour). `measure(size)` gives shares by [plot, curve].

    The curves end at the slider, so that a class can guess where they go. A `close_up` does not start at 0%.
    """
    shares_at = cache(measure)  # a typed size is measured when it is asked for
    lowest = min(shares_at(size).min() for size in sizes)
    ticks = [tick for tick in (1, 10, 100, 1000, 10_000) if sizes[0] <= tick <= sizes[-1]] or [sizes[0], sizes[-1]]
    x = Scale(label, ticks, (sizes[0], sizes[-1]), log=True)
    y = Scale("", percent(round_ticks(min(lowest - 0.02, 0.9), 1) if close_up else QUARTERS))

    def curves(number: int, size: int, axes: Axes) -> None:
        so_far = [*(smaller for smaller in sizes if smaller < size), size]
        by_curve = np.array([shares_at(each)[number] for each in so_far]).clip(y.ends[0]).T
        axes.upright(size)
        for shares, (_name, ink) in zip(by_curve, series, strict=True):
            axes.curve(so_far, shares, ink)
            axes.marker(size, shares[-1], ink)

    def draw(size: int) -> Picture:
        plots, readings = [], [f"{label} = {size}"]
        for number, title in enumerate(titles):
            shares = zip(series, shares_at(size)[number], strict=True)
            entries = [(f"{name} {share:.{int(close_up)}%}", ink) for (name, ink), share in shares]
            plots.append(Column(Plot(title, x, y, partial(curves, number, size)), legend(entries)))
            readings.append(f"{title} " + ", ".join(text for text, _ink in entries))
        return show(Row(*plots, gap=28), summary=". ".join(readings))

    return Panel(draw, {"size": Slider(label, start, sizes)}, whole={"size": sizes[-1]})

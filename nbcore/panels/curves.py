"""Shares plotted against a size, with a slider that reads them off."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from nbcore.drawing import charts
from nbcore.drawing.axes import PERCENT, Axes
from nbcore.drawing.picture import WIDTH, Picture
from nbcore.panels.panel import Panel
from nbcore.panels.slider import Slider


def learning_curves(
    label: str,
    sizes: Sequence[int],
    start: int,
    titles: Sequence[str],
    series: Sequence[tuple[str, str]],
    measure: Callable[[int], np.ndarray],
) -> Panel:
    """A plot for each title, with a curve for each (name, colour). `measure(size)` gives shares by [plot, curve]."""
    ticks = [tick for tick in (1, 10, 100, 1000, 10_000) if sizes[0] <= tick <= sizes[-1]]
    shares_at = cache(measure)  # a typed size is measured when it is asked for
    curves = np.array([shares_at(size) for size in sizes])

    def draw(size: int) -> Picture:
        picture, room, readings = Picture(410), WIDTH / len(titles), []
        for plot, title in enumerate(titles):
            left = plot * room
            axes = Axes(picture, left + 70, 50, left + room - 30, 315, (sizes[0], sizes[-1]), log_x=True)
            axes.frame(title, label, ticks, yticks=PERCENT)
            axes.upright(size)
            entries = []
            for curve, (name, ink) in enumerate(series):
                share = shares_at(size)[plot, curve]
                axes.curve(sizes, curves[:, plot, curve], ink)
                axes.marker(size, share, ink)
                entries.append((f"{name} {share:.0%}", ink))
            charts.legend(picture, left + room / 2 + 20, 392, entries)
            readings.append(f"{title} " + ", ".join(text for text, _ink in entries))
        picture.summary = f"{label} = {size}. " + ". ".join(readings)
        return picture

    return Panel(draw, {"size": Slider(label, start, sizes)})

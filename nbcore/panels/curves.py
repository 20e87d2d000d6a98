"""Shares plotted against a size, with a slider that reads them off."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from nbcore.drawing import charts
from nbcore.drawing.axes import Axes, round_ticks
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
    close_up: bool = False,
) -> Panel:
    """A plot for each title, with a curve for each (name, colour). `measure(size)` gives shares by [plot, curve].

    The curves end at the slider, so that a class can guess where they go. A `close_up` does not start at 0%.
    """
    ticks = [tick for tick in (1, 10, 100, 1000, 10_000) if sizes[0] <= tick <= sizes[-1]]
    shares_at = cache(measure)  # a typed size is measured when it is asked for
    lowest = min(shares_at(size).min() for size in sizes)
    levels = round_ticks(min(lowest - 0.02, 0.9), 1) if close_up else [0, 0.25, 0.5, 0.75, 1]

    def draw(size: int) -> Picture:
        picture, room, readings = Picture(410), WIDTH / len(titles), []
        so_far = [*(smaller for smaller in sizes if smaller < size), size]
        curves = np.array([shares_at(each) for each in so_far])
        for plot, title in enumerate(titles):
            left = plot * room
            axes = Axes(picture, left + 62, 50, left + room - 24, 315, (sizes[0], sizes[-1]), (levels[0], 1), True)
            axes.frame(title, label, ticks, yticks={level: f"{level:.0%}" for level in levels})
            axes.upright(size)
            entries = []
            for curve, (name, ink) in enumerate(series):
                shares = curves[:, plot, curve]
                axes.curve(so_far, shares.clip(levels[0]), ink)
                axes.marker(size, max(shares[-1], levels[0]), ink)
                entries.append((f"{name} {shares[-1]:.{int(close_up)}%}", ink))
            charts.legend(picture, left + room / 2 + 8, 392, entries, room - 4)
            readings.append(f"{title} " + ", ".join(text for text, _ink in entries))
        picture.summary = f"{label} = {size}. " + ". ".join(readings)
        return picture

    return Panel(draw, {"size": Slider(label, start, sizes)})

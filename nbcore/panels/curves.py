"""Shares plotted against a size, with a slider that reads them off."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from nbcore.drawing import legends
from nbcore.drawing.axes import plot, round_ticks
from nbcore.drawing.picture import Picture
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
    limits = sizes[0], sizes[-1]
    shares_at = cache(measure)  # a typed size is measured when it is asked for
    lowest = min(shares_at(size).min() for size in sizes)
    levels = round_ticks(min(lowest - 0.02, 0.9), 1) if close_up else [0, 0.25, 0.5, 0.75, 1]

    def draw(size: int) -> Picture:
        picture, readings, alone = Picture(), [], len(titles) == 1
        boxes = [picture.grow(378)] if alone else picture.split(410, [1] * len(titles), [254] * len(titles))
        so_far = [*(smaller for smaller in sizes if smaller < size), size]
        curves = np.array([shares_at(each) for each in so_far])
        for number, (title, box) in enumerate(zip(titles, boxes, strict=True)):
            axes = plot(picture, box.inset(bottom=0 if alone else 32), 62, xlim=limits, ylim=(levels[0], 1), log_x=True)
            axes.frame(title, label, ticks, yticks={level: f"{level:.0%}" for level in levels})
            axes.upright(size)
            entries = []
            for curve, (name, ink) in enumerate(series):
                shares = curves[:, number, curve]
                axes.curve(so_far, shares.clip(levels[0]), ink)
                axes.marker(size, max(shares[-1], levels[0]), ink)
                entries.append((f"{name} {shares[-1]:.{int(close_up)}%}", ink))
            if alone:
                legends.legend_under(picture, entries)
            else:  # in type that need not shrink when a number gains a digit
                legends.legend(picture, box.middle, box.bottom - 18, entries, box.width - 4, picture.either(17, 19))
            readings.append(f"{title} " + ", ".join(text for text, _ink in entries))
        picture.summary = f"{label} = {size}. " + ". ".join(readings)
        return picture

    return Panel(draw, {"size": Slider(label, start, sizes)})

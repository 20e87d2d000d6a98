"""Shares plotted against a size, with a slider that reads them off."""

from collections.abc import Mapping, Sequence

import numpy as np

from nbcore.drawing import charts
from nbcore.drawing.axes import PERCENT, Axes
from nbcore.drawing.picture import WIDTH, Picture
from nbcore.panels.common import ladder
from nbcore.panels.panel import Panel

Series = tuple[str, str, np.ndarray]  # a name, a colour, and a share for each size


def learning_curves(label: str, sizes: Sequence[int], start: int, plots: Mapping[str, Sequence[Series]]) -> Panel:
    """One plot for each title in `plots`, side by side."""
    ticks = [tick for tick in (1, 10, 100, 1000, 10_000) if sizes[0] <= tick <= sizes[-1]]

    def draw(size: int) -> Picture:
        picture, room, readings = Picture(410), WIDTH / len(plots), []
        for position, (title, series) in enumerate(plots.items()):
            left = position * room
            axes = Axes(picture, left + 70, 50, left + room - 30, 315, (sizes[0], sizes[-1]), log_x=True)
            axes.frame(title, label, ticks, yticks=PERCENT)
            axes.upright(size)
            entries = []
            for name, ink, shares in series:
                axes.curve(sizes, shares, ink)
                axes.marker(size, shares[sizes.index(size)], ink)
                entries.append((f"{name} {shares[sizes.index(size)]:.0%}", ink))
            charts.legend(picture, left + room / 2 + 20, 392, entries)
            readings.append(f"{title} " + ", ".join(text for text, _ink in entries))
        picture.summary = f"{label} = {size}. " + ". ".join(readings)
        return picture

    return Panel(draw, {"size": ladder(label, start, sizes)})

"""A plane, coloured and named by the class that wins at each point."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import Any

import numpy as np
from contourpy import contour_generator

from nbcore.display.colours import FAINT, INK, darker, tint
from nbcore.drawing import font
from nbcore.drawing.axes import Axes
from nbcore.drawing.marks import Box, Point

_TIE = 1e-9  # a smaller lead is rounding
_LINE = 24  # the height of a name, in pixels


def leads(log_scores: np.ndarray) -> np.ndarray:
    """How far each class is ahead of its best rival, by [y, x, class]."""
    classes = range(log_scores.shape[2])
    best_rivals = np.stack([np.delete(log_scores, k, axis=2).max(axis=2) for k in classes], axis=2)
    return log_scores - best_rivals


def colour_regions(axes: Axes, xs: np.ndarray, ys: np.ndarray, lead: np.ndarray, colours: Sequence[str]) -> None:
    """Where classes tie, the plane stays grey."""
    axes.bar(*axes.xlim, *axes.ylim, FAINT)
    borders = []
    for k, ink in enumerate(colours):
        contours: Any = contour_generator(
            axes.x(xs), axes.y(ys), lead[:, :, k], line_type="Separate", fill_type="OuterOffset"
        )
        for points, offsets in zip(*contours.filled(_TIE, np.inf), strict=True):
            axes.picture.shape(map(_path, np.split(points, offsets[1:-1])), fill=tint(ink, 0.25))
        if k or len(colours) > 2:  # two classes share one border
            borders += contours.lines(_TIE)
    axes.picture.shape(map(_path, borders), stroke=INK, width=2.5)


def colour_cells(axes: Axes, xs: np.ndarray, ys: np.ndarray, winners: np.ndarray, colours: Sequence[str]) -> None:
    """`winners` goes by [y, x], between the edges `xs` and `ys`. A run of like cells is one box, so they stay few."""
    across, up, boxes = axes.x(xs).tolist(), axes.y(ys).tolist(), defaultdict(list)
    for y, row in enumerate(winners.tolist()):
        x = 0
        for k, run in groupby(row):
            x, start = x + len(list(run)), x
            boxes[k].append(Box(across[start], up[y + 1], across[x], up[y]).corners)
    axes.picture.box(axes.box, tint(colours[0], 0.25))
    for k in range(1, len(colours)):
        axes.picture.shape(boxes[k], fill=tint(colours[k], 0.25))


def _path(points: np.ndarray) -> list[Point]:
    return [(x, y) for x, y in points.tolist()]


def name_regions(
    axes: Axes, xs: np.ndarray, ys: np.ndarray, lead: np.ndarray, labels: Sequence[tuple[str, str]]
) -> None:
    """`labels` holds a (name, colour) for each class, and then one for a tie.

    Each name takes a line of its own, where its class leads most. The smallest region chooses first.
    """
    margin = lead.max(axis=2)
    winners = np.where(margin > _TIE, lead.argmax(axis=2), len(labels) - 1)
    across, down = axes.x(xs), axes.y(ys)
    lines = list(np.linspace(axes.top + _LINE / 2, axes.bottom - _LINE / 2, int((axes.bottom - axes.top) / _LINE)))
    regions = [winners == k for k in range(len(labels))]
    for k in sorted(range(len(labels)), key=lambda k: regions[k].sum()):
        if regions[k].mean() <= (0.2 if k == len(labels) - 1 else 0):  # every border is a tie, but no region
            continue
        name, ink = labels[k]
        half = min(font.width(name, 18) / 2 + 5, (axes.right - axes.left) / 2 - 8)
        places = []
        for y in lines:
            for x in np.linspace(axes.left + half, axes.right - half, 15):
                under = np.ix_(np.abs(down - y) <= _LINE / 2 + 3, np.abs(across - x) <= half + 3)
                places.append((regions[k][under].mean(), margin[under].min().round(3), x, y))
        covered, _lead, x, y = max(places)
        lines.remove(y)
        tag = Box(x - half, y - 11, x + half, y + 11)
        if covered < 0.95:  # the region is too thin to hold its name, which gets a tag in its colour
            axes.picture.box(tag, tint(ink, 0.25), stroke=ink, width=1)
        axes.picture.write(tag.inset(4, 0, 4), name, 18, darker(ink))

"""A part of a picture with scales. Its limits are given, so nothing shifts during a drag."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import lru_cache
from itertools import pairwise, product
from typing import Any, Concatenate, NamedTuple

import numpy as np

from nbcore.display.colours import FAINT, GREY, INK, WHITE
from nbcore.drawing import font
from nbcore.drawing.marks import Box, Point, Shape, Text
from nbcore.drawing.picture import Picture
from nbcore.drawing.words import Label, Sentence

type Ticks = Collection[float] | Mapping[float, str]
QUARTERS = [0, 0.25, 0.5, 0.75, 1]
TICKS, AXIS_TITLE = 28, 26  # the room that they take, in pixels
_MARGINS = Box(90, 52, 30, 58)


class Axes(NamedTuple):
    picture: Picture
    left: float
    top: float
    right: float
    bottom: float
    xlim: tuple[float, float] = (0, 1)
    ylim: tuple[float, float] = (0, 1)
    log_x: bool = False

    @property
    def box(self) -> Box:
        return Box(self.left, self.top, self.right, self.bottom)

    def x(self, value: Any) -> Any:
        low, high = self.xlim
        share = np.log(value / low) / np.log(high / low) if self.log_x else (value - low) / (high - low)
        return self.left + share * (self.right - self.left)

    def y(self, value: Any) -> Any:
        low, high = self.ylim
        return self.bottom - (value - low) / (high - low) * (self.bottom - self.top)

    def points(self, xs: Any, ys: Any) -> list[Point]:
        return list(zip(self.x(np.asarray(xs)).tolist(), self.y(np.asarray(ys)).tolist(), strict=True))

    def frame(
        self, title: str, xlabel: str = "", xticks: Ticks = (), ylabel: str = "", yticks: Ticks = (), grid: bool = True
    ) -> None:
        picture, (left, top, right, bottom) = self.picture, self.box
        picture.write(Box(left - 10, top - title_height(title, right - left), right + 10, top - 10), title, 22)
        for value, label in labelled(yticks):
            if grid:
                picture.line((left, self.y(value)), (right, self.y(value)), colour=FAINT, width=1)
            picture.text(left - 8, self.y(value), label, 18, GREY, "end")
        for value, label in self._thinned(labelled(xticks)):
            picture.text(self.x(value), bottom + 18, label, 18, GREY)
        picture.line((left, bottom), (right, bottom), colour=GREY, width=1.5)
        picture.write(Box(left, bottom + TICKS + 2, right, bottom + TICKS + AXIS_TITLE), xlabel)
        end = left - 10 - font.widest([label for _value, label in labelled(yticks)], 18)
        picture.write_upright(Box(end - AXIS_TITLE, top - 10, end, bottom + 10), ylabel)

    def _thinned(self, ticks: list[tuple[float, str]]) -> list[tuple[float, str]]:
        """Every other tick is left out until no two labels touch."""
        while any(
            self.x(b) - self.x(a) < font.width(one + other, 18) / 2 + 2 for (a, one), (b, other) in pairwise(ticks)
        ):
            ticks = ticks[::2]
        return ticks

    def curve(self, xs: Any, ys: Any, colour: str, width: float = 4, dashed: bool = False) -> None:
        self.picture.line(*self.points(xs, ys), colour=colour, width=width, dashed=dashed)

    def area(self, left: float, right: float, low: float, high: float) -> Box:
        top, bottom = sorted([self.y(low), self.y(high)])
        return Box(self.x(left), top, self.x(right), bottom)

    def bar(self, left: float, right: float, low: float, high: float, fill: str | None, **style: Any) -> None:
        self.picture.box(self.area(left, right, low, high), fill, **style)

    def upright(self, x: float, colour: str = GREY) -> None:
        self.curve([x, x], self.ylim, colour, 2, dashed=True)

    def marker(self, x: float, y: float, colour: str = INK) -> None:
        self.picture.dots([(self.x(x), self.y(y))], WHITE, 21)
        self.picture.dots([(self.x(x), self.y(y))], colour, 15)

    def label(self, x: float, y: float, text: str, size: int, colour: str = INK, anchor: str = "middle") -> None:
        """Just above a point."""
        self.picture.text(self.x(x), self.y(y) - 0.75 * size, text, size, colour, anchor)

    # In a Grid:

    def columns(self) -> range:
        return range(round(self.xlim[0] + 0.5), round(self.xlim[1] + 0.5))

    def rows(self) -> range:
        return range(round(max(self.ylim) + 0.5))

    def cells(self) -> Iterator[tuple[int, int]]:
        return product(self.columns(), self.rows())

    def cell(self, x: float, y: float) -> Box:
        return self.area(x - 0.5, x + 0.5, y - 0.5, y + 0.5).inset(1, 1, 1, 1)

    def tile(self, x: int, y: int, fill: str, *lines: Label) -> None:
        """A coloured cell, and what is written in it."""
        self.picture.box(cell := self.cell(x, y), fill)
        height = min(cell.height / len(lines), 40 if len(lines) == 1 else 27)
        for number, line in enumerate(lines):
            top = cell.y + height * (number - len(lines) / 2)
            line.paint(self.picture, Box(cell.left + 1, top, cell.right - 1, top + height))

    def outline(self, x: float, y: float, colour: str = INK, width: float = 2.5) -> None:
        if self.xlim[0] < x < self.xlim[1]:
            self.picture.box(self.cell(x, y), stroke=colour, width=width)


def plot(picture: Picture, box: Box, margins: Box = _MARGINS, **scales: Any) -> Axes:
    """Axes that leave room in the box for a title, ticks and labels."""
    return Axes(picture, *box.inset(*margins), **scales)


def backdrop[**P](paint: Callable[Concatenate[Axes, P], None]) -> Callable[Concatenate[Axes, P], None]:
    """For what is slow to paint and does not change in a drag: its marks are kept, for each place and arguments."""

    @lru_cache(maxsize=8)
    def marks(place: tuple[Any, ...], *arguments: Any) -> list[Shape | Text]:
        paint(axes := Axes(Picture(), *place), *arguments)  # type: ignore[call-arg]
        return axes.picture.marks

    return lambda axes, *arguments, **_none: axes.picture.marks.extend(marks(axes[1:], *arguments))


def title_height(title: str, width: float) -> float:
    return Sentence(title).heights(width + 20).least + 10


def round_ticks(low: float, high: float) -> list[float]:
    """Two to seven round numbers, evenly spaced, that reach from below `low` to above `high`."""
    span = max(high - low, abs(high) / 20, 0.01)
    power = 10 ** np.floor(np.log10(span / 5))
    step = next(power * factor for factor in (1, 2, 5, 10) if span / (power * factor) <= 5)
    first = int(np.floor(low / step))
    return [round(step * n, 10) for n in range(first, max(int(np.ceil(high / step)), first + 1) + 1)]


def percent(shares: Collection[float]) -> dict[float, str]:
    return {share: f"{100 * share:g}%" for share in shares}


def labelled(ticks: Ticks) -> list[tuple[float, str]]:
    return sorted(ticks.items() if isinstance(ticks, Mapping) else [(value, f"{value:,g}") for value in ticks])

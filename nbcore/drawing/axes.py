"""A part of a picture with scales. Its limits are given, so nothing shifts during a drag."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from nbcore.display.colours import FAINT, GREY, INK, WHITE
from nbcore.drawing import font
from nbcore.drawing.marks import Box, Point
from nbcore.drawing.picture import Picture

Ticks = Iterable[float] | Mapping[float, str]
PERCENT = {share: f"{share:.0%}" for share in (0, 0.25, 0.5, 0.75, 1)}


@dataclass
class Axes:
    picture: Picture
    left: float
    top: float
    right: float
    bottom: float
    xlim: tuple[float, float] = (0, 1)
    ylim: tuple[float, float] = (0, 1)
    log_x: bool = False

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
        picture, middle = self.picture, (self.left + self.right) / 2
        self._title(title)
        for value, label in _labelled(yticks):
            if grid:
                picture.line((self.left, self.y(value)), (self.right, self.y(value)), colour=FAINT, width=1)
            picture.text(self.left - 8, self.y(value), label, 18, GREY, "end")
        for value, label in self._thinned(_labelled(xticks)) if picture.narrow else _labelled(xticks):
            picture.text(self.x(value), self.bottom + 18, label, 18, GREY)
        picture.line((self.left, self.bottom), (self.right, self.bottom), colour=GREY, width=1.5)
        if xlabel:
            picture.text(middle, self.bottom + 42, xlabel, room=self.right - self.left)
        if ylabel:
            x = self.left - 26 - max((font.width(label, 18) for _value, label in _labelled(yticks)), default=0)
            picture.text(x, (self.top + self.bottom) / 2, ylabel, room=self.bottom - self.top + 40, upright=True)

    def _title(self, title: str) -> None:
        """On a phone a long title takes the picture's width, and grows upwards by a line."""
        picture, room = self.picture, self.right - self.left + 20
        if not picture.narrow or font.width(title, 20) <= room - 20:
            picture.text((self.left + self.right) / 2, self.top - 24, title, picture.either(22, 20), room=room)
        else:
            room = picture.width - 12
            y = self.top - (24 if font.width(title, 19) <= room else 40)
            picture.sentence(picture.width / 2, y, title, 19, INK, "middle", room, most_lines=2)

    def _thinned(self, ticks: list[tuple[float, str]]) -> list[tuple[float, str]]:
        """Every other tick is left out until no two labels touch."""
        ticks = sorted(ticks)
        while any(
            self.x(b) - self.x(a) < font.width(one + other, 18) / 2 + 2 for (a, one), (b, other) in pairwise(ticks)
        ):
            ticks = ticks[::2]
        return ticks

    def curve(self, xs: Any, ys: Any, colour: str, width: float = 4, dashed: bool = False) -> None:
        self.picture.line(*self.points(xs, ys), colour=colour, width=width, dashed=dashed)

    def bar(self, left: float, right: float, low: float, high: float, fill: str | None, **style: Any) -> None:
        self.picture.box(self.x(left), self.y(high), self.x(right), self.y(low), fill, **style)

    def upright(self, x: float, colour: str = GREY) -> None:
        self.curve([x, x], self.ylim, colour, 2, dashed=True)

    def marker(self, x: float, y: float, colour: str = INK) -> None:
        self.picture.dots([(self.x(x), self.y(y))], WHITE, 21)
        self.picture.dots([(self.x(x), self.y(y))], colour, 15)


def plot(picture: Picture, box: Box, margin: float = 90, **scales: Any) -> Axes:
    """Axes that leave room in the box for a title, ticks and labels. Those on the left get `margin` pixels."""
    return Axes(picture, *box.inset(margin, 52, 30, 58), **scales)


def round_ticks(low: float, high: float) -> list[float]:
    """Two to seven round numbers, evenly spaced, that reach from below `low` to above `high`."""
    span = max(high - low, abs(high) / 20, 0.01)
    power = 10 ** np.floor(np.log10(span / 5))
    step = next(power * factor for factor in (1, 2, 5, 10) if span / (power * factor) <= 5)
    first = int(np.floor(low / step))
    return [round(step * n, 10) for n in range(first, max(int(np.ceil(high / step)), first + 1) + 1)]


def _labelled(ticks: Ticks) -> list[tuple[float, str]]:
    return list(ticks.items()) if isinstance(ticks, Mapping) else [(value, f"{value:,g}") for value in ticks]

"""What a picture is made of, in pixels from its top left corner."""

from typing import NamedTuple

Point = tuple[float, float]


class Box(NamedTuple):
    """A part of a picture."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2

    @property
    def width(self) -> float:
        return self.right - self.left

    def inset(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> Box:
        return Box(self.left + left, self.top + top, self.right - right, self.bottom - bottom)


class Shape(NamedTuple):
    """Lines through points. A filled shape is closed."""

    paths: tuple[tuple[Point, ...], ...]
    fill: str | None = None
    stroke: str | None = None
    width: float = 2
    dashed: bool = False


class Text(NamedTuple):
    """One line of text. `y` is its middle, and `x` its "start", "middle" or "end"."""

    x: float
    y: float
    text: str
    size: float
    colour: str
    anchor: str
    upright: bool = False

    @property
    def baseline(self) -> Point:
        return (self.x + 0.35 * self.size, self.y) if self.upright else (self.x, self.y + 0.35 * self.size)


def corners(left: float, top: float, right: float, bottom: float) -> tuple[Point, ...]:
    return (left, top), (right, top), (right, bottom), (left, bottom), (left, top)

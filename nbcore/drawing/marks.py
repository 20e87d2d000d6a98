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
    def x(self) -> float:
        """Of its middle."""
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def corners(self) -> tuple[Point, ...]:
        left, top, right, bottom = self
        return (left, top), (right, top), (right, bottom), (left, bottom), (left, top)

    def inset(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> Box:
        return Box(self.left + left, self.top + top, self.right - right, self.bottom - bottom)

    def narrowed(self, width: float, x: float | None = None) -> Box:
        """No wider than `width`, with its middle as near to x as it can be. Unless x is given, the middle stays."""
        width = min(width, self.width)
        left = min(max((self.x if x is None else x) - width / 2, self.left), self.right - width)
        return Box(left, self.top, left + width, self.bottom)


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

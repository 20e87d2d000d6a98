"""The lecture's visual language: a row is a figure, an imaginary row is a ghost, and a fraction is part of a figure."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, cos, radians, sin
from typing import NamedTuple

from nbcore.display.colours import GREY, WHITE, tint
from nbcore.drawing import font
from nbcore.drawing.marks import Box, Point, Shape
from nbcore.drawing.picture import WIDTH, Block, Picture, Span

CAPTION = 26  # its height, in pixels


@dataclass(eq=False)
class Outline:
    """Closed paths in a place that is 1 wide and `tall` high."""

    paths: list[list[Point]]
    tall: float


def _arc(x: float, y: float, radius: float, start: int, end: int) -> list[Point]:
    return [(x + radius * cos(radians(a)), y - radius * sin(radians(a))) for a in range(start, end + 1, 30)]


PERSON = Outline(
    [_arc(0.5, 0.33, 0.23, 0, 360), [*_arc(0.5, 1.02, 0.38, 0, 180), (0.12, 1.5), (0.88, 1.5), (0.88, 1.02)]], 1.6
)
TOKEN = Outline([_arc(0.5, 0.5, 0.4, 0, 360)], 1)
LETTER = Outline([list(Box(0.08, 0.1, 0.92, 0.7).corners), [(0.08, 0.1), (0.5, 0.45), (0.92, 0.1), (0.5, 0.45)]], 0.8)


class Figure(NamedTuple):
    ink: str
    filled: float = 1  # the share of it that is coloured in, from the left
    whole: float = 1  # the share of it that is there at all
    ghost: bool = False
    caption: str = ""


def ghosts(m: float, filled: float, ink: str) -> list[Figure]:
    """m imaginary rows, of which `filled` have the value. Neither need be a whole number."""
    return [Figure(ink, min(max(filled - n, 0), 1), min(m - n, 1), ghost=True) for n in range(ceil(m))]


@dataclass
class Figures(Block):
    """In lines, as large as their box allows. With `places`, they are laid out as if there were that many."""

    figures: Sequence[Figure]
    outline: Outline
    places: int = 0
    size: Span = Span(36, 52)  # of one place
    from_left: bool = False

    def __post_init__(self) -> None:
        self.places = max(self.places, len(self.figures), 1)
        self.caption = min(font.widest([figure.caption for figure in self.figures], 18), 150)
        self.widths = Span(*(min(self.places, 10) * self._pitch(size) for size in self.size))

    def _pitch(self, size: float) -> float:
        return max(size, self.caption + 10 * bool(self.caption))

    def _plan(self, width: float, size: float) -> tuple[int, float]:
        """The places in a line, which are as even as can be, and a line's height."""
        lines = ceil(self.places / max(int(width / self._pitch(size) + 0.01), 1))
        return ceil(self.places / lines), size * self.outline.tall + CAPTION * bool(self.caption)

    def _height(self, width: float, size: float) -> float:
        across, line = self._plan(width, size)
        return ceil(self.places / across) * line

    def heights(self, width: float) -> Span:
        least = self._height(width, self.size.least)
        return Span(least, least * self.size.most / self.size.least)

    def paint(self, picture: Picture, box: Box) -> None:
        sizes = range(int(min(self.size.most, box.width)), 3, -1)
        size = next((size for size in sizes if self._height(box.width, size) <= box.height + 0.01), 3)
        (across, line), pitch = self._plan(box.width, size), self._pitch(size)
        lines = ceil((self.places if self.from_left else len(self.figures)) / across)
        left = box.left if self.from_left else box.x - pitch * min(across, len(self.figures)) / 2
        for number, figure in enumerate(self.figures):
            x, y = left + pitch * (number % across), box.y + line * (number // across - lines / 2)
            picture.marks += _shapes(figure, self.outline, x + (pitch - size) / 2, y, size)
            picture.write(
                Box(x, y + line - CAPTION, x + pitch, y + line - 2),
                figure.caption,
                28 if len(figure.caption) == 1 else 20,
                GREY,
            )


class Shares(Block):
    """Too many figures to draw, as one bar. It would fill its box if there were `places` of them."""

    widths = Span(200, WIDTH)

    def __init__(self, figures: Sequence[Figure], places: int = 0) -> None:
        self.counts, self.places = Counter(figures), max(places, len(figures), 1)

    def heights(self, width: float) -> Span:
        return Span(36, 70)

    def paint(self, picture: Picture, box: Box) -> None:
        spare = max(box.height - 70, 0) / 2
        left, box = box.left, box.inset(0, spare, 0, spare)
        for figure, count in self.counts.items():
            part = box._replace(left=left, right=(left := left + box.width * count / self.places))
            picture.box(part, figure.ink if figure.filled else WHITE, stroke=figure.ink, width=1.5)


def crowd_of(
    figures: Sequence[Figure], outline: Outline | None, places: int, size: Span, from_left: bool = False
) -> Block:
    """With no outline, the figures are too many to draw."""
    return Figures(figures, outline, places, size, from_left) if outline else Shares(figures, places)


@lru_cache(maxsize=512)  # in a drag, most figures stay as they are
def _shapes(figure: Figure, outline: Outline, left: float, top: float, size: float) -> list[Shape]:
    def part(share: float) -> tuple[tuple[Point, ...], ...]:
        cut = 0.1 + 0.8 * share if share < 1 else 1
        paths = [path for path in outline.paths if min(path)[0] < cut]
        return tuple(tuple((left + size * min(x, cut), top + size * y) for x, y in path) for path in paths)

    ink, solid = tint(figure.ink, 0.45) if figure.ghost else figure.ink, figure.filled >= figure.whole
    edge = WHITE if solid and outline is LETTER else figure.ink  # so that the flap shows
    shapes = [Shape(part(figure.whole), ink if solid else WHITE, edge, 1.5, figure.ghost)]
    return [*shapes, Shape(part(figure.filled), ink)] if 0 < figure.filled < figure.whole else shapes

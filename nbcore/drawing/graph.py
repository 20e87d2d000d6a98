"""The graph of naive Bayes: one parent, with an arrow to each of its children."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import hypot

from nbcore.display.colours import GOLD, HIGHLIGHT, INK, STRIPE, ZERO
from nbcore.drawing import font
from nbcore.drawing.marks import Box, Point
from nbcore.drawing.picture import WIDTH, Block, Picture, Span

NODE = 52  # its height, in pixels


@dataclass
class Graph(Block):
    """The children stand under the parent, or beside it if they are many for the width.

    Between neighbours, `link` draws a "crossed" line, an "arrow" or, if it is empty, nothing.
    """

    parent: str
    children: Sequence[str]
    link: str = ""

    def __post_init__(self) -> None:
        self.node = min(font.widest(self.children, 24) + 26, 170)
        self.gap = 70 if self.link else 16
        self.widths = Span(400, min(max(len(self.children), 2) * (self.node + 3 * self.gap), WIDTH))

    def _is_upright(self, width: float) -> bool:
        return len(self.children) * (self.node + self.gap) - self.gap <= width

    def heights(self, width: float) -> Span:
        beside = len(self.children) * (NODE + 0.7 * self.gap)
        return Span(190, 280) if self._is_upright(width) else Span(beside, beside)

    def paint(self, picture: Picture, box: Box) -> None:
        count, upright, half = len(self.children), self._is_upright(box.width), self.node / 2
        if upright:
            pitch = min((box.width - self.node - 4) / max(count - 1, 1), self.node + 3 * self.gap)
            start, places = (
                (box.x, box.top + NODE / 2 + 2),
                [(box.x + pitch * (n - (count - 1) / 2), box.bottom - NODE / 2 - 2) for n in range(count)],
            )
        else:
            box = box.narrowed(2 * self.node + 200).inset(2, 0, 2)
            start, places = (
                (box.left + half, box.y),
                [(box.right - half, box.top + box.height * (n + 0.5) / count) for n in range(count)],
            )
        parent, *children = (Box(x - half, y - NODE / 2, x + half, y + NODE / 2) for x, y in [start, *places])
        wider = max(min(font.width(self.parent, 24) + 26, 170) - self.node, 0)
        parent = parent.inset(-wider / 2, 0, -wider / 2) if upright else parent.inset(right=-wider)

        for child in children:
            _arrow(picture, _facing(parent, child, not upright), INK)
        for one, other in pairwise(children if self.link else ()):
            if self.link == "arrow":
                _arrow(picture, _facing(one, other, upright), GOLD)
            else:
                _crossed(picture, _facing(one, other, upright))
        for node, name in zip([parent, *children], [self.parent, *self.children], strict=True):
            picture.box(node, HIGHLIGHT if node is parent else STRIPE, stroke=INK)
            picture.write(node.inset(5, 2, 5, 2), name, 24)


def _facing(one: Box, other: Box, side_by_side: bool) -> tuple[Point, Point]:
    """The middles of the two edges that face each other."""
    if side_by_side:
        return (one.right, one.y), (other.left, other.y)
    return (one.x, one.bottom), (other.x, other.top)


def _arrow(picture: Picture, ends: tuple[Point, Point], colour: str) -> None:
    (left, top), (x, y) = start, end = ends
    dx, dy = (each * 16 / hypot(x - left, y - top) for each in (x - left, y - top))  # as long as the head
    picture.line(start, (x - dx, y - dy), colour=colour, width=3)
    picture.shape([[end, (x - dx - dy / 2.4, y - dy + dx / 2.4), (x - dx + dy / 2.4, y - dy - dx / 2.4)]], fill=colour)


def _crossed(picture: Picture, ends: tuple[Point, Point]) -> None:
    middle = Box(*ends[0], *ends[1])
    picture.line(*ends, colour=ZERO, dashed=True)
    cross = [[(middle.x - 11, middle.y - up), (middle.x + 11, middle.y + up)] for up in (11, -11)]
    picture.shape(cross, stroke=ZERO, width=4)

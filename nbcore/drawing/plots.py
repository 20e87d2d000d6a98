"""Blocks with axes. Each works out its own margins, and hands `Axes` to a function that paints what is in it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import NamedTuple

from nbcore.display.colours import GREY, INK
from nbcore.drawing import font
from nbcore.drawing.axes import AXIS_TITLE, TICKS, Axes, Ticks, labelled, plot, title_height
from nbcore.drawing.layout import GAP, Column, FirstThatFits, Row
from nbcore.drawing.marks import Box
from nbcore.drawing.picture import WIDTH, Block, Picture, Span
from nbcore.drawing.words import LONGEST_NAME

type Painter = Callable[[Axes], object]


class Scale(NamedTuple):
    """An axis of numbers. Unless it is given limits, it runs from its lowest tick to its highest."""

    title: str
    ticks: Ticks
    limits: tuple[float, float] | None = None
    log: bool = False

    @property
    def ends(self) -> tuple[float, float]:
        return self.limits or (min(self.ticks), max(self.ticks))


@dataclass
class Plot(Block):
    title: str
    x: Scale
    y: Scale
    inside: Painter
    grid: bool = True
    widths: Span = Span(330, WIDTH)
    tall: Span = Span(170, 320)  # inside the axes

    def _margins(self, width: float) -> Box:
        ticks = font.widest([label for _value, label in labelled(self.y.ticks)], 18)
        left = max(ticks + 10 + AXIS_TITLE * bool(self.y.title), 18)
        right = font.widest([label for _value, label in labelled(self.x.ticks)[-1:]], 18) / 2 + 4
        return Box(left, title_height(self.title, width - left - right), right, TICKS + AXIS_TITLE * bool(self.x.title))

    def heights(self, width: float) -> Span:
        _left, top, _right, bottom = self._margins(width)
        return Span(*(top + each + bottom for each in self.tall))

    def paint(self, picture: Picture, box: Box) -> None:
        axes = plot(picture, box, self._margins(box.width), xlim=self.x.ends, ylim=self.y.ends, log_x=self.x.log)
        axes.frame(self.title, self.x.title, self.x.ticks, self.y.title, self.y.ticks, self.grid)
        self.inside(axes)


class Slots(NamedTuple):
    """An axis of categories, with a slot of `size` pixels for each. They are centred on 0, 1, 2 and so on."""

    title: str
    names: Sequence[str]
    size: Span
    rising: bool = False  # down the side: the first one is at the foot
    inks: Sequence[str] = ()  # down the side: the names' colours, if they are classes

    @property
    def type_size(self) -> int:
        return 24 if self.inks else 18


def slot_for(names: Sequence[str]) -> float:
    """The narrowest slot that holds each of the names, in two lines if need be."""
    return font.widest([*font.in_two(name) for name in names]) + 8


@dataclass
class Grid(Block):
    """Columns that do not fit go on below. The painter is then called for each part, and paints its `axes.cells()`."""

    title: str
    across: Slots
    down: Slots
    inside: Painter

    def __post_init__(self) -> None:
        side, count = self._side(WIDTH), len(self.across.names)
        least = max(side + count * self.across.size.least, min(font.widest([self.title]) + 1, 2 * LONGEST_NAME))
        self.widths = Span(least, max(side + count * self.across.size.most, least))

    def _side(self, width: float) -> float:
        """The room for the rows' names, and their title."""
        title, names = AXIS_TITLE * bool(self.down.title), font.widest(self.down.names, self.down.type_size)
        spare = width - title - len(self.across.names) * self.across.size.least
        return title + min(names + 9 * bool(names), LONGEST_NAME + 9, max(spare, 110))

    def _plan(self, width: float) -> tuple[list[range], float, float, float]:
        """The columns of each part, a slot's width, and the heights of what stands above and under a part."""
        room, names = width - self._side(width), self.across.names
        parts = pieces(len(names), (room + 0.1) / self.across.size.least)
        slot = min(room / len(parts[0]), self.across.size.most)
        if slot_for(names) > slot + 0.1:  # they stand upright
            foot = min(font.widest(names), LONGEST_NAME) + 12
        else:
            foot = TICKS if font.widest(names) + 8 <= slot + 0.1 else TICKS + 16
        return parts, slot, 30 * bool(self.title), foot + AXIS_TITLE * bool(self.across.title)

    def heights(self, width: float) -> Span:
        parts, _slot, head, foot = self._plan(width)
        return Span(*(len(parts) * (head + len(self.down.names) * each + foot) for each in self.down.size))

    def paint(self, picture: Picture, box: Box) -> None:
        (parts, slot, head, foot), side, rows = self._plan(box.width), self._side(box.width), len(self.down.names)
        height = min(box.height, self.heights(box.width).most) / len(parts)
        left = box.narrowed(side + slot * len(parts[0])).left + side
        ylim = (-0.5, rows - 0.5) if self.down.rising else (rows - 0.5, -0.5)
        for number, part in enumerate(parts):
            whole = box._replace(top=box.top + number * height, bottom=box.top + (number + 1) * height)
            cells = Box(left, whole.top + head, left + slot * len(part), whole.bottom - foot)
            axes = Axes(picture, *cells, (part.start - 0.5, part.stop - 0.5), ylim)
            self.inside(axes)
            self._name_columns(axes, whole._replace(left=left - side + AXIS_TITLE) if self.down.title else whole, slot)
            self._name_rows(axes, whole._replace(left=left - side))

    def _name_columns(self, axes: Axes, whole: Box, slot: float) -> None:
        picture, names = axes.picture, self.across.names
        for title, size, line in [
            (self.title, 21, whole._replace(bottom=axes.top - 4)),
            (self.across.title, 20, whole._replace(top=whole.bottom - AXIS_TITLE)),
        ]:
            picture.write(line.narrowed(font.width(title, size) + 1, axes.box.x), title, size)
        foot = whole.bottom - AXIS_TITLE * bool(self.across.title)
        for x in axes.columns():
            place = Box(axes.x(x - 0.5) + 3, axes.bottom + 4, axes.x(x + 0.5) - 3, foot)
            if slot_for(names) > slot + 0.1:
                place = place._replace(bottom=min(place.top + font.width(names[x], font.SMALLEST) + 4, foot))
                picture.write_upright(place, names[x], font.SMALLEST, GREY)
            else:
                picture.write(place, names[x], 18 if font.widest(names, 18) + 8 <= slot else font.SMALLEST, GREY)

    def _name_rows(self, axes: Axes, whole: Box) -> None:
        title = whole._replace(right=whole.left + AXIS_TITLE * bool(self.down.title))
        length = min(font.width(self.down.title, 20) + 1, whole.height)
        top = max(axes.box.y - length / 2, whole.top)
        axes.picture.write_upright(title._replace(top=top, bottom=top + length), self.down.title)
        for y, name in enumerate(self.down.names):
            place = axes.cell(0, y)._replace(left=title.right, right=axes.left - 8)
            axes.picture.write(place, name, self.down.type_size, self.down.inks[y] if self.down.inks else GREY, "end")


def twins(first: Grid, second: Grid) -> FirstThatFits:
    """Two grids with the same rows. Side by side, the rows are named once."""
    least = max(first.across.size.least, (font.widest([first.title, second.title]) + 1) / len(first.across.names))
    across = first.across._replace(size=Span(least, max(least, first.across.size.most)))
    first, second = replace(first, across=across), replace(second, across=across)
    unnamed = replace(second, down=second.down._replace(title="", names=[""] * len(second.down.names)))
    return FirstThatFits(Row(first, unnamed), Column(first, second, gap=GAP))


def pieces(count: int, most: float) -> list[range]:
    """`count` things in even runs of no more than `most`."""
    length = ceil(count / ceil(count / max(int(most), 1)))
    return [range(start, min(start + length, count)) for start in range(0, count, length)]


@dataclass
class Bar(Block):
    """A share from 0 to 1, with its label at its end."""

    share: float
    fill: str
    label: str = ""
    colour: str = INK
    tall: Span = Span(28, 42)
    widths: Span = Span(260, WIDTH)

    def heights(self, width: float) -> Span:
        return self.tall

    def paint(self, picture: Picture, box: Box) -> None:
        end = box.left + self.share * (box.width - 100)
        picture.box(box._replace(right=end), self.fill)
        picture.line((box.left, box.top), (box.left, box.bottom), colour=GREY, width=1.5)
        picture.write(box._replace(left=end + 7), self.label, 23, self.colour, "start")

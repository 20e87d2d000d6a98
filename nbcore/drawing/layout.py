"""Blocks that hold other blocks. A row wraps when it has no room, so a phone is only a smaller width."""

from collections.abc import Collection, Sequence
from itertools import accumulate

from nbcore.display.colours import GREY, STRIPE
from nbcore.display.explanation import Explanation
from nbcore.drawing.marks import Box
from nbcore.drawing.picture import Block, Picture, Span

GAP = 16
NOTHING = Block()


def show(*blocks: Block, summary: str, why: Explanation | None = None) -> Picture:
    """A picture of the blocks, one under another."""
    picture = Picture()
    picture.summary, picture.why = summary, why
    picture.add(Column(*blocks))
    return picture


def share(spans: Sequence[Span], room: float) -> list[float]:
    """Each gets its least, and then the same share of what more it could use."""
    least, most = end_to_end(spans, 0)
    if room < least:
        return [span.least * room / least for span in spans]
    part = min((room - least) / (most - least), 1) if most > least else 0
    return [span.least + part * (span.most - span.least) for span in spans]


def end_to_end(spans: Sequence[Span], gap: float) -> Span:
    gaps = gap * (len(spans) - 1)
    return Span(sum([span.least for span in spans]) + gaps, sum([span.most for span in spans]) + gaps)


def largest(spans: Sequence[Span]) -> Span:
    return Span(*map(max, zip(*spans, strict=True)))


class Table(Block):
    """Rows of blocks that line up in columns. It stands in the middle of its box, unless it is to `fill` it.

    `gaps` are those across and down. `striped` and `ruled` number the rows that are shaded, or have a line above them.
    `columns` fixes their widths, for a table whose contents change.
    """

    def __init__(
        self,
        rows: Sequence[Sequence[Block]],
        gaps: tuple[float, float] = (8, 0),
        fill: bool = False,
        striped: Collection[int] = (),
        ruled: Collection[int] = (),
        columns: Sequence[Span] = (),
    ) -> None:
        self.rows, self.gaps, self.fill, self.striped, self.ruled = rows, gaps, fill, striped, ruled
        self.columns = columns or [largest([block.widths for block in column]) for column in zip(*rows, strict=True)]
        self.widths = end_to_end(self.columns, gaps[0])
        self._lines: dict[float, list[Span]] = {}

    def column_widths(self, width: float) -> list[float]:
        room = width - self.gaps[0] * (len(self.columns) - 1)
        widths = share(self.columns, room)
        spare = (room - sum(widths)) / len(widths) if self.fill else 0
        return [each + spare for each in widths]

    def row_heights(self, width: float) -> list[Span]:
        width = round(width, 3)
        if width not in self._lines:
            widths = self.column_widths(width)
            by_cell = [[block.heights(each) for block, each in zip(row, widths, strict=True)] for row in self.rows]
            self._lines[width] = [largest(row) for row in by_cell]
        return self._lines[width]

    def heights(self, width: float) -> Span:
        return end_to_end(self.row_heights(width), self.gaps[1])

    def paint(self, picture: Picture, box: Box) -> None:
        (across, down), widths = self.gaps, self.column_widths(round(box.width, 3))
        heights = share(self.row_heights(box.width), box.height - down * (len(self.rows) - 1))
        box = box.narrowed(sum(widths) + across * (len(widths) - 1))
        lefts, top = list(accumulate([width + across for width in widths[:-1]], initial=box.left)), box.top
        for number, (row, height) in enumerate(zip(self.rows, heights, strict=True)):
            if number in self.striped:
                picture.box(box._replace(top=top, bottom=top + height), STRIPE)
            if number in self.ruled:
                picture.line((box.left, top), (box.right, top), colour=GREY, width=1.5)
            for block, left, width in zip(row, lefts, widths, strict=True):
                block.paint(picture, Box(left, top, left + width, top + height))
            top += height + down


class Column(Table):
    def __init__(self, *blocks: Block, gap: float = 8) -> None:
        super().__init__([[block] for block in blocks if block is not NOTHING] or [[NOTHING]], (0, gap), fill=True)


class Arranged(Block):
    """A block that settles on its parts once it knows its width."""

    _last: tuple[float, Block] = (-1, NOTHING)

    def arrange(self, width: float) -> Block:
        raise NotImplementedError

    def _arranged(self, width: float) -> Block:
        if self._last[0] != (width := round(width, 3)):
            self._last = width, self.arrange(width)
        return self._last[1]

    def heights(self, width: float) -> Span:
        return self._arranged(width).heights(width)

    def paint(self, picture: Picture, box: Box) -> None:
        self._arranged(box.width).paint(picture, box)


class Row(Arranged):
    """Side by side, in as many lines as it takes. If it wraps, `last_first` puts the last line on top."""

    def __init__(self, *blocks: Block, gap: float = GAP, last_first: bool = False) -> None:
        self.blocks, self.gap, self.last_first = blocks or [NOTHING], gap, last_first
        self.widths = end_to_end([block.widths for block in self.blocks], gap)

    def arrange(self, width: float) -> Block:
        lines: list[list[Block]] = []
        for block in self.blocks:
            if lines and end_to_end([each.widths for each in [*lines[-1], block]], self.gap).least <= width + 0.01:
                lines[-1].append(block)
            else:
                lines.append([block])
        tables = [Table([line], (self.gap, 0)) if len(line) > 1 else line[0] for line in lines]
        return Column(*(reversed(tables) if self.last_first else tables), gap=min(self.gap, GAP))


class FirstThatFits(Arranged):
    """Several ways to show one thing, the widest first. The last serves if none fits."""

    def __init__(self, *ways: Block) -> None:
        self.ways, self.widths = ways, Span(ways[-1].widths.least, ways[0].widths.most)

    def arrange(self, width: float) -> Block:
        return next((way for way in self.ways if way.widths.least <= width + 0.01), self.ways[-1])


class Space(Block):
    """Empty, from `least` to `most` pixels high."""

    def __init__(self, least: float, most: float) -> None:
        self.tall = Span(least, most)

    def heights(self, width: float) -> Span:
        return self.tall


class OneOf(Block):
    """Shows one of several blocks, and is as high as the highest, so that a change among them moves nothing else."""

    def __init__(self, blocks: Sequence[Block], shown: int) -> None:
        self.blocks, self.shown, self.widths = blocks, shown, largest([block.widths for block in blocks])

    def heights(self, width: float) -> Span:
        return largest([block.heights(width) for block in self.blocks])

    def paint(self, picture: Picture, box: Box) -> None:
        self.blocks[self.shown].paint(picture, box)


class Framed(Block):
    """A block on a card."""

    def __init__(self, block: Block, fill: str | None, edge: str | None = None, padding: float = 8) -> None:
        self.block, self.fill, self.edge, self.padding = block, fill, edge, padding
        self.widths = Span(*(each + 2 * padding for each in block.widths))

    def heights(self, width: float) -> Span:
        return Span(*(each + 2 * self.padding for each in self.block.heights(width - 2 * self.padding)))

    def paint(self, picture: Picture, box: Box) -> None:
        picture.box(box := box.narrowed(self.widths.most), self.fill, stroke=self.edge)
        self.block.paint(picture, box.inset(*[self.padding] * 4))


class Centred(Column):
    """A column that keeps to the middle of a taller neighbour."""

    def paint(self, picture: Picture, box: Box) -> None:
        spare = max(box.height - self.heights(box.width).most, 0) / 2
        super().paint(picture, box.inset(0, spare, 0, spare))

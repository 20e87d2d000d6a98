"""A picture is a list of shapes and texts, which blocks paint."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from math import ceil
from pathlib import Path
from typing import Any, NamedTuple, Self

from nbcore.display.colours import INK
from nbcore.display.explanation import Explanation
from nbcore.display.messages import _, language, speaking
from nbcore.drawing import font
from nbcore.drawing.marks import Box, Point, Shape, Text
from nbcore.drawing.svg import whole_svg
lazy from nbcore.drawing import still  # matplotlib is slow to import

WIDTH, PHONE_WIDTH = 1100, 430
USUAL_HEIGHT = 436  # blocks that can stretch fill this much, which suits a screen or a slide
MARGIN = 6


class Span(NamedTuple):
    """The fewest pixels in which a block is whole and readable, and the most that it can use."""

    least: float
    most: float


class Block:
    """A part of a picture. Its size must not depend on a slider, or the picture would jump during a drag."""

    widths = Span(0, 0)

    def heights(self, width: float) -> Span:
        return Span(0, 0)

    def paint(self, picture: Picture, box: Box) -> None:
        """In a box that is too narrow, a block wraps or shrinks."""

    def sized(self, least: float, most: float) -> Self:
        """Ask for these widths, whatever the block holds just now."""
        self.widths = Span(least, most)
        return self


class Picture:
    def __init__(self, height: int = 0, width: int = WIDTH) -> None:
        self.width, self.height, self.language = width, height, language()
        self.blocks: list[Block] = []
        self.marks: list[Shape | Text] = []
        self.summary = ""  # the key numbers in a sentence: the alt text, and what nbval compares
        self.why: Explanation | None = None  # the calculation on show, if there is one
        self.panel: Any = None  # the panel whose `set` gave it

    def grow(self, height: int) -> Box:
        """A new part, right across the picture's foot."""
        self.height += height
        return Box(0, self.height - height, self.width, self.height)

    def add(self, block: Block) -> None:
        least, most = block.heights(self.width - 2 * MARGIN)
        height = ceil(min(max(least, USUAL_HEIGHT), most))
        block.paint(self, self.grow(height + 2 * MARGIN).inset(MARGIN, MARGIN, MARGIN, MARGIN))
        self.blocks.append(block)

    def at(self, width: int) -> Picture:
        """The same blocks, laid out for another width."""
        if width == self.width or not self.blocks:
            return self
        with speaking(self.language):
            picture = Picture(0, width)
            picture.summary, picture.why = self.summary, self.why
            for block in self.blocks:
                picture.add(block)
        return picture

    def text(self, x: float, y: float, text: str, size: float = 20, colour: str = INK, anchor: str = "middle") -> None:
        self.marks.append(Text(x, y, text, size, colour, anchor))

    def write(self, box: Box, text: str, size: int = 20, colour: str = INK, anchor: str = "middle") -> None:
        """Text that stays in its box. It wraps if the box is tall enough, then shrinks, and at last is cut short."""
        lines, size = font.fit(text, size, round(box.width), round(box.height))
        x = {"start": box.left, "middle": box.x, "end": box.right}[anchor]
        for number, line in enumerate(lines):
            self.text(x, box.y + (size + font.LEADING) * (number - (len(lines) - 1) / 2), line, size, colour, anchor)

    def write_upright(self, box: Box, text: str, size: int = 20, colour: str = INK) -> None:
        lines, size = font.fit(text, size, round(box.height), 0)
        self.marks += [Text(box.x, box.y, line, size, colour, "middle", upright=True) for line in lines]

    def shape(self, paths: Iterable[Iterable[Point]], **style: Any) -> None:
        self.marks.append(Shape(tuple(map(tuple, paths)), **style))

    def line(self, *points: Point, colour: str = INK, width: float = 2, dashed: bool = False) -> None:
        self.marks.append(Shape((points,), None, colour, width, dashed))

    def box(self, box: Box, fill: str | None = None, **style: Any) -> None:
        self.marks.append(Shape((box.corners,), fill, **style))

    def dots(self, points: Iterable[Sequence[float]], colour: str, size: float) -> None:
        """A dot is the shortest of lines, with round ends."""
        self.shape((((x, y), (x + 0.2, y)) for x, y in points), stroke=colour, width=size)

    def svg(self) -> str:
        return whole_svg(self.marks, self.width, self.height, self.summary)

    def png(self) -> bytes:
        return still.render(self.marks, self.width, self.height, "png")

    def save(self, path: str | Path) -> None:
        """Write the picture as the .svg, .pdf or .png file that `path` names."""
        form = Path(path).suffix.lower().removeprefix(".")
        if form not in ("svg", "pdf", "png"):
            raise ValueError(_("A picture is saved as .svg, .pdf or .png. End the file's name with one of those."))
        characters = {*mark.text for mark in self.marks if isinstance(mark, Text)}
        if missing := "".join(sorted(character for character in characters if not still.font_with(character))):
            raise ValueError(_("matplotlib knows no font on this machine that has {characters}.", characters=missing))
        Path(path).expanduser().write_bytes(still.render(self.marks, self.width, self.height, form))

    def _repr_mimebundle_(self, **_options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data = {"image/png": b64encode(self.png()).decode(), "text/plain": self.summary}
        return data, {"image/png": {"width": self.width, "alt": self.summary}}

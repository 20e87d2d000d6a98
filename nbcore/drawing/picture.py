"""A picture is a list of shapes and texts."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

from nbcore.display.colours import INK
from nbcore.display.explanation import Explanation
from nbcore.display.messages import _, language, speaking
from nbcore.drawing import font
from nbcore.drawing.marks import Box, Point, Shape, Text, corners
from nbcore.drawing.svg import whole_svg
lazy from nbcore.drawing import still  # matplotlib is slow to import

WIDTH, PHONE_WIDTH = 1100, 430
SMALLEST_TYPE = 16

_on_a_phone = ContextVar("on a phone", default=False)


@contextmanager
def on_a_phone(narrow: bool = True) -> Iterator[None]:
    """Pictures that are begun in here are narrow, and stack their parts."""
    with _on_a_phone.set(narrow):
        yield


class Picture:
    def __init__(self, height: int = 0) -> None:
        self.narrow = _on_a_phone.get()
        self.width, self.height = self.either(WIDTH, PHONE_WIDTH), height
        self.redraw: Callable[[], Picture] | None = None  # draws a figure with no controls afresh
        self.panel: Any = None  # the panel whose `set` gave it
        self.marks: list[Shape | Text] = []
        self.summary = ""  # the key numbers in a sentence: the alt text, and what nbval compares
        self.why: Explanation | None = None  # the calculation on show, if there is one

    def either[T](self, wide: T, narrow: T) -> T:
        """Where a part goes, or how large it is, at this picture's width."""
        return narrow if self.narrow else wide

    def grow(self, height: int) -> Box:
        """A new part, right across the picture's foot."""
        self.height += height
        return Box(0, self.height - height, self.width, self.height)

    def split(
        self, height: int, shares: list[int], heights_on_a_phone: list[int], last_first: bool = False
    ) -> list[Box]:
        """New parts that share the width. On a phone they lie one under another, with the last one first if asked."""
        if self.narrow:
            first = [self.grow(heights_on_a_phone[-1])] if last_first else []
            return [self.grow(each) for each in heights_on_a_phone[: len(shares) - len(first)]] + first
        row = self.grow(height)
        edges = [self.width * end / sum(shares) for end in accumulate([0, *shares])]
        return [Box(left, row.top, right, row.bottom) for left, right in pairwise(edges)]

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float = 20,
        colour: str = INK,
        anchor: str = "middle",
        room: float | None = None,
        upright: bool = False,
    ) -> None:
        """Text longer than `room` shrinks, and past the smallest readable size is cut short."""
        if room is not None and (needed := font.width(text, size)) > room:
            size = max(SMALLEST_TYPE, int(size * room / needed))
            text = font.cut(text, size, room)
        self.marks.append(Text(x, y, text, size, colour, anchor, upright))

    def sentence(
        self, x: float, y: float, text: str, size: float, colour: str, anchor: str, room: float, most_lines: int = 3
    ) -> float:
        """Like `text`, but on a phone it wraps. Returns where its last line is."""
        size = self.either(size, min(size, 20))
        lines = font.wrap(text, size, room) if self.narrow else [text]
        if len(lines) > most_lines:  # the last one takes the rest, and is cut short
            lines[most_lines - 1 :] = [" ".join(lines[most_lines - 1 :])]
        for number, line in enumerate(lines):
            self.text(x, y + (size + 3) * number, line, size, colour, anchor, room)
        return y + (size + 3) * (len(lines) - 1)

    def name(self, x: float, y: float, text: str, size: float, colour: str, anchor: str, room: float) -> None:
        """Like `text`, but it takes two small lines rather than be cut short."""
        lines = [text] if font.width(text, SMALLEST_TYPE) <= room else font.in_two(text)
        for number, line in enumerate(lines):
            lift = 9 * (len(lines) - 1) - 18 * number
            self.text(x, y - lift, line, size if len(lines) == 1 else SMALLEST_TYPE, colour, anchor, room)

    def shape(self, paths: Iterable[Iterable[Point]], **style: Any) -> None:
        self.marks.append(Shape(tuple(map(tuple, paths)), **style))

    def line(self, *points: Point, colour: str = INK, width: float = 2, dashed: bool = False) -> None:
        self.marks.append(Shape((points,), None, colour, width, dashed))

    def box(self, left: float, top: float, right: float, bottom: float, fill: str | None = None, **style: Any) -> None:
        self.marks.append(Shape((corners(left, top, right, bottom),), fill, **style))

    def dots(self, points: Iterable[Sequence[float]], colour: str, size: float) -> None:
        """A dot is the shortest of lines, with round ends."""
        self.shape((((x, y), (x + 0.2, y)) for x, y in points), stroke=colour, width=size)

    def add(self, backdrop: Picture) -> None:
        """Another picture's marks, such as those that a drag does not change."""
        self.marks += backdrop.marks
        self.height = max(self.height, backdrop.height)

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


def per_width[T](draw: Callable[..., T]) -> Callable[..., T]:
    """Caches a backdrop, apart for wide and narrow pictures."""
    cached = lru_cache(maxsize=16)(lambda _narrow, *arguments: draw(*arguments))
    return lambda *arguments: cached(_on_a_phone.get(), *arguments)


def redrawable[**P](draw: Callable[P, Picture]) -> Callable[P, Picture]:
    """Gives a figure with no controls its `redraw`, which keeps the figure's language."""

    @wraps(draw)
    def figure(*arguments: P.args, **keywords: P.kwargs) -> Picture:
        picture = draw(*arguments, **keywords)
        picture.redraw = speaking(language())(lambda: figure(*arguments, **keywords))
        return picture

    return figure

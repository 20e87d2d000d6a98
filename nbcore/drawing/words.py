"""Blocks of text: names, numbers, sentences, fractions and legends."""

import re
from collections.abc import Iterable
from math import ceil

from nbcore.display.colours import INK, WHITE, ZERO
from nbcore.drawing import font
from nbcore.drawing.layout import Row
from nbcore.drawing.marks import Box
from nbcore.drawing.picture import Block, Picture, Span

LONGEST_NAME = 170  # pixels. A longer one may be cut short
_A_NUMBER = re.compile(r"([<>] )?\d[\d.,/]*( × 10[⁻⁰¹²³⁴-⁹]+)?|∞")


class Label(Block):
    """A name, on one line, or on two if its neighbours leave it the height."""

    def __init__(self, text: str, size: int = 20, colour: str = INK, anchor: str = "middle") -> None:
        self.text, self.size, self.colour, self.anchor = text, size, colour, anchor
        least, most = font.width(text, font.SMALLEST) + 1, font.width(text, size) + 1
        self.widths = Span(min(least, LONGEST_NAME), min(most, 2 * LONGEST_NAME))

    def heights(self, width: float) -> Span:
        return Span(self.size + 5, self.size + 5)

    def paint(self, picture: Picture, box: Box) -> None:
        picture.write(box, self.text, self.size, self.colour, self.anchor)


class Number(Label):
    """A probability, which never wraps. "0" is only ever written for a true zero, which has a look of its own."""

    def paint(self, picture: Picture, box: Box) -> None:
        if self.text == "0":
            picture.dots([(box.x, box.y)], ZERO, self.size * 1.3)
        line = box._replace(top=box.y, bottom=box.y)
        picture.write(line, self.text, self.size, WHITE if self.text == "0" else self.colour, self.anchor)


class Sentence(Label):
    """Text that wraps. In its size every number counts alike, so it keeps its lines while the numbers change.

    If its words change too, `letters` says how many to keep room for.
    """

    def __init__(self, text: str, size: int = 22, colour: str = INK, anchor: str = "middle", letters: int = 0) -> None:
        self.text, self.size, self.colour, self.anchor = text, size, colour, anchor
        steady = text if _A_NUMBER.fullmatch(text) else _A_NUMBER.sub("0.00", text)  # a bare number is a name
        self.length = font.width("n" * letters or steady, size)
        self.widths = Span(min(0.8 * self.length, LONGEST_NAME), min(self.length, 2 * LONGEST_NAME))

    def heights(self, width: float) -> Span:
        lines = ceil(max(0.86, 17.5 / self.size) * self.length / width)  # it may shrink a little, to save a line
        return Span(height := lines * (self.size + 3) + 3 * bool(lines), height)


class Fraction(Block):
    """It is as high as it would be in type of the size `room_for`."""

    def __init__(self, above: str, below: str, size: int = 22, colour: str = INK, room_for: int = 22) -> None:
        self.above, self.below, self.size, self.colour, self.room_for = above, below, size, colour, room_for
        self.widths = Span(font.widest([above, below]) + 1, font.widest([above, below], size) + 1)

    def heights(self, width: float) -> Span:
        return Span(3 * self.room_for, 3 * self.room_for)

    def paint(self, picture: Picture, box: Box) -> None:
        size = max(min(self.size, int(box.width / font.widest([self.above, self.below], 1))), font.SMALLEST)
        bar = box.narrowed(font.widest([self.above, self.below], size) + 4)
        Number(self.above, size, self.colour).paint(picture, box._replace(top=box.y - 1.5 * size, bottom=box.y))
        picture.line((bar.left, box.y), (bar.right, box.y), colour=self.colour, width=1.5)
        picture.write(box._replace(top=box.y, bottom=box.y + 1.5 * size), self.below, size, self.colour)


class Key(Sentence):
    """One entry of a legend. With no colour, it stands for a dotted line."""

    SWATCH = 24

    def __init__(self, text: str, swatch: str | None, letters: int) -> None:
        super().__init__(text, 19, anchor="start", letters=letters)
        self.swatch, self.widths = (
            swatch,
            Span(0.87 * self.length + self.SWATCH, 1.12 * self.length + 1.5 * self.SWATCH),
        )

    def heights(self, width: float) -> Span:
        fits = width >= self.widths.least - 0.01
        return super().heights(self.length + 1 if fits else width - self.SWATCH)

    def paint(self, picture: Picture, box: Box) -> None:
        box = box.narrowed(font.width(self.text, self.size) + self.SWATCH + 1)
        if self.swatch:
            picture.box(Box(box.left, box.y - 8, box.left + 16, box.y + 8), self.swatch)
        else:
            picture.line((box.left, box.y), (box.left + 19, box.y), width=1.5, dashed=True)
        super().paint(picture, box.inset(self.SWATCH))


def legend(*groups: Iterable[tuple[str, str | None]], letters: int = 0) -> Block:
    """Each (text, colour). It takes whatever width it is given, and wraps first between the groups."""
    return Row(*(Row(*(Key(*entry, letters) for entry in group), gap=4) for group in groups)).sized(0, 0)

"""A small table's rows as cards, filled in where they match the question."""

from collections import Counter
from dataclasses import dataclass
from itertools import batched

from nbcore.display.colours import GOLD, GREY, WHITE
from nbcore.drawing import font
from nbcore.drawing.layout import NOTHING, Arranged, Column, Row, Space, Table
from nbcore.drawing.marks import Box
from nbcore.drawing.picture import WIDTH, Block, Picture, Span
from nbcore.drawing.words import LONGEST_NAME, Label
from nbcore.panels.common.example import Ask, Example, Rows


def cards(example: Example, ask: Ask, rows: Rows) -> Block:
    """Each class's name, and its cards."""
    added, groups = Counter(rows) - Counter(example.rows), []
    names = [] if all(map(example.unit, ask)) else [example.name(feature) for feature in ask]
    values = {name: example.numbers[name].tolist() for name in example.measured} | example.values
    value_width = font.widest([example.with_unit(name, value) for name in ask for value in values[name]])
    name_width = min(font.widest(map(example.name, example.classes), 24) + 1, LONGEST_NAME)
    largest = max(Counter(row[-1] for row in rows).values())
    for label, ink in zip(example.classes, example.colours, strict=True):
        own, hand = [row for row in rows if row[-1] == label], []
        for number, row in enumerate(own):
            cells = [
                (example.with_unit(name, cell), cell is not None and cell == ask[name] and name in example.values)
                for name, cell in zip(ask, row, strict=False)
            ]
            hand.append(Card(cells, ink, is_new=own[number:].count(row) <= added[row]))
        name = Label(example.name(label), 24, ink, "start").sized(name_width, name_width)
        groups.append(Row(name, Bands(hand, names, value_width, largest), gap=12))
    return Column(*groups, gap=12).sized(0, WIDTH)


@dataclass
class Card(Block):
    cells: list[tuple[str, bool]]  # each one's text, and whether it matches
    ink: str
    is_new: bool

    def heights(self, width: float) -> Span:
        return Span(25 * len(self.cells), max(25 * len(self.cells), 76))

    def paint(self, picture: Picture, box: Box) -> None:
        if self.is_new:
            picture.box(box.inset(-2, -2, -2, -2), stroke=GOLD, width=5)
        line = box.height / len(self.cells)
        for number, (text, matches) in enumerate(self.cells):
            cell = box._replace(top=box.top + line * number, bottom=box.top + line * (number + 1))
            picture.box(cell, self.ink if matches else WHITE, stroke=self.ink, width=1.5)
            picture.write(cell.inset(3, 0, 3), text, 20 if line > 30 else 18, WHITE if matches else GREY)


class Bands(Arranged):
    """Cards in as many bands as they need, after the features' `names`. They line up with the `largest` class's."""

    widths = Span(500, WIDTH)

    def __init__(self, hand: list[Card], names: list[str], value_width: float, largest: int) -> None:
        self.hand, self.names, self.value_width, self.largest = hand, names, value_width, largest

    def arrange(self, width: float) -> Block:
        side = min(font.widest(self.names) + 1, LONGEST_NAME, width / 3.5)
        card = min(self.value_width + 1, LONGEST_NAME, width / 4.5)
        count = min(int((width - side) / (card + 20)), self.largest)
        labels = [Label(name, font.SMALLEST, GREY, "end") for name in self.names]
        heading = Table([[label, Space(25, 38)] for label in labels], (0, 0), fill=True) if labels else NOTHING
        padded = [*self.hand, *[NOTHING] * (-len(self.hand) % count)]
        bands = [[heading, *band] for band in batched(padded, count, strict=True)]
        return Table(bands, (8, 8), columns=[Span(side, side), *[Span(card + 7, LONGEST_NAME + 7)] * count])

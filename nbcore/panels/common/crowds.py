"""A table as figures, sorted into the cells of a grid."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence

from nbcore.display.colours import GREY, HIGHLIGHT, INK, STRIPE, tint
from nbcore.drawing.axes import Axes
from nbcore.drawing.figures import Figure, Outline, crowd_of
from nbcore.drawing.layout import Column, Table
from nbcore.drawing.picture import Block, Span
from nbcore.drawing.plots import Grid, Painter, Slots
from nbcore.drawing.words import Fraction, Label, Sentence
from nbcore.panels.common.example import Example

type Cells = Mapping[tuple[int, int], Sequence[Figure]]  # by the column and the row of a grid
CELL_WIDTH, CELL_HEIGHT = Span(72, 220), Span(76, 150)


def sorted_into_cells(example: Example, across: Hashable, down: Hashable = None) -> Cells:
    """By two features' values, or with no `down` by one and the class. A row with a blank there stays out."""
    cells = defaultdict(list)
    for *values, label in sorted(example.rows, key=lambda row: example.classes.index(row[-1])):
        row, k = dict(zip(example.features, values, strict=True)), example.classes.index(label)
        x = example.values[across].position(row[across])
        y = k if down is None else example.values[down].position(row[down])
        if min(x, y) >= 0:
            cells[x, y].append(Figure(example.colours[k]))
    return cells


def class_slots(example: Example) -> Slots:
    return Slots("", [*map(example.name, example.classes)], CELL_HEIGHT, inks=example.colours)


def crowd_grid(
    across: Slots,
    down: Slots,
    cells: Cells,
    outline: Outline | None,
    lit: Sequence[tuple[int, int]] = (),
    framed: int | None = None,
    captions: Mapping[tuple[int, int], str] | None = None,
    over: Painter | None = None,
) -> Grid:
    """Some cells may be `lit`, and one class's row `framed`. The other figures then fade. `over` paints on top."""
    fullest, strip = max(map(len, cells.values()), default=1), 28 if captions else 0

    def inside(axes: Axes) -> None:
        for x, y in axes.cells():
            cell, figures = axes.cell(x, y), cells.get((x, y), [])
            axes.picture.box(cell, HIGHLIGHT if (x, y) in lit else STRIPE)
            if lit and (x, y) not in lit and y != framed:
                faded = {figure: figure._replace(ink=tint(figure.ink, 0.3)) for figure in set(figures)}
                figures = [faded[figure] for figure in figures]
            crowd_of(figures, outline, fullest, Span(10, 46)).paint(axes.picture, cell.inset(3, 3, 3, 3 + strip))
            if captions:
                axes.picture.write(cell._replace(top=cell.bottom - strip - 4), captions[x, y], 24, down.inks[y])
        if framed is not None:
            row = axes.area(*axes.xlim, framed - 0.5, framed + 0.5)
            axes.picture.box(row, stroke=down.inks[framed], width=3, dashed=True)
        if over:
            over(axes)

    return Grid("", across, down._replace(size=Span(*(each + strip for each in down.size))), inside)


def reading(title: str, formula: str, count: int, total: int, ink: str = INK) -> Block:
    """A named share of the figures, as a fraction."""
    line = Table([[Label(f"{formula} =", 26, ink), Fraction(str(count), str(total), 28, ink, room_for=28)]])
    return Column(Sentence(title, 20, GREY), line, gap=0).sized(320, 380)

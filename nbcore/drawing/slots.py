"""An axis with a slot for each category, and room for the categories' names."""

from collections.abc import Sequence
from math import ceil

from nbcore.display.colours import GREY
from nbcore.drawing import font
from nbcore.drawing.axes import Axes
from nbcore.drawing.picture import SMALLEST_TYPE

LONGEST_NAME = 170  # pixels


def slots(count: int) -> tuple[float, float]:
    """The limits of an axis with `count` slots, centred on 0, 1, 2, ..."""
    return -0.5, count - 0.5


def pieces(count: int, most: float) -> list[slice]:
    """`count` slots in even runs of no more than `most`, for an axis that is too long for one line."""
    runs = ceil(count / max(int(most), 1))
    length = ceil(count / runs)
    return [slice(start, min(start + length, count)) for start in range(0, count, length)]


def slot_ticks(labels: Sequence[object]) -> dict[float, str]:
    return {position: str(label) for position, label in enumerate(labels)}


def widest(names: Sequence[str], size: float = SMALLEST_TYPE) -> float:
    return max(font.width(name, size) for name in names)


def narrowest_slot(names: Sequence[str]) -> float:
    """That holds each of the names, in two lines if need be."""
    return widest([*font.in_two(name) for name in names]) + 8


def name_slots(axes: Axes, names: Sequence[str]) -> float:
    """Under the axis: in one line, or else in two, or else upright. Returns their foot."""
    slot = (axes.right - axes.left) / len(names)
    if narrowest_slot(names) > slot:
        for position, name in enumerate(names):
            name = font.cut(name, SMALLEST_TYPE, LONGEST_NAME)
            y = axes.bottom + 9 + font.width(name, SMALLEST_TYPE) / 2
            axes.picture.text(axes.x(position), y, name, SMALLEST_TYPE, GREY, upright=True)
        return axes.bottom + 14 + min(widest(names), LONGEST_NAME)
    size = 18 if widest(names, 18) + 8 <= slot else SMALLEST_TYPE
    for position, name in enumerate(names):
        for line, text in enumerate([name] if font.width(name, size) + 8 <= slot else font.in_two(name)):
            axes.picture.text(axes.x(position), axes.bottom + 18 + 19 * line, text, size, GREY)
    return axes.bottom + (30 if widest(names) + 8 <= slot else 49)


def name_rows(axes: Axes, names: Sequence[str], room: float = LONGEST_NAME) -> None:
    """Left of the axis."""
    write = axes.picture.name if axes.picture.narrow else axes.picture.text
    for position, name in enumerate(names):
        write(axes.left - 8, axes.y(position), name, 18, GREY, "end", room)

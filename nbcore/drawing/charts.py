"""Numbers in a picture: alone, as a fraction, or in a table's cell."""

from nbcore.display.colours import INK, WHITE, ZERO
from nbcore.drawing import font
from nbcore.drawing.axes import Axes
from nbcore.drawing.picture import SMALLEST_TYPE, Picture


def value(
    picture: Picture, x: float, y: float, text: str, size: float, colour: str = INK, room: float | None = None
) -> None:
    """A probability. "0" is only ever written for a true zero, which has a look of its own."""
    if text == "0":
        picture.dots([(x, y)], ZERO, size * 1.3)
    picture.text(x, y, text, size, WHITE if text == "0" else colour, room=room)


def fraction(picture: Picture, x: float, y: float, above: str, below: str, colour: str, room: float, size: int) -> None:
    needed = max(font.width(above, 1), font.width(below, 1))
    half = min(needed * size, room) / 2 + 2
    lift, size = 0.75 * size, max(SMALLEST_TYPE, min(size, int(room / needed)))
    value(picture, x, y - lift, above, size, colour, room)
    picture.line((x - half, y), (x + half, y), colour=colour, width=1.5)
    picture.text(x, y + lift, below, size, colour, room=room)


def cell(axes: Axes, x: int, y: int, text: str, fill: str, size: float, is_probability: bool = False) -> None:
    """One cell of a table whose rows and columns are the axes' slots."""
    axes.bar(x - 0.48, x + 0.48, y - 0.48, y + 0.48, fill)
    write = value if is_probability else Picture.text
    write(axes.picture, axes.x(x), axes.y(y), text, size)

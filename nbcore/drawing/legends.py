"""What the colours of a picture stand for."""

from collections.abc import Iterable, Sequence

from nbcore.display.colours import INK
from nbcore.drawing import font
from nbcore.drawing.picture import SMALLEST_TYPE, Picture


def legend_length(labels: Iterable[str], size: float = 19) -> float:
    return sum(font.width(label, size) + 44 for label in labels)


def legend(
    picture: Picture, middle: float, y: float, entries: Sequence[tuple[str, str]], room: float = 0, size: int = 19
) -> None:
    """A centred row of (label, colour). If it is wider than `room`, the type shrinks and the longest labels are cut."""
    room = room or picture.width - picture.either(60, 0)
    labels, longest = [label for label, _ink in entries], room
    while legend_length(labels, size) > room:
        size, longest = SMALLEST_TYPE, longest * 0.9
        labels = [font.cut(label, size, longest) for label, _ink in entries]
    x = middle - legend_length(labels, size) / 2 + 10
    for label, (_label, ink) in zip(labels, entries, strict=True):
        picture.box(x, y - 8, x + 16, y + 8, ink)
        picture.text(x + 23, y, label, size, anchor="start")
        x += font.width(label, size) + 44


def long_legend(picture: Picture, middle: float, y: float, entries: Sequence[tuple[str, str]]) -> None:
    """A legend, which on a phone is a list that the picture grows to hold."""
    if not picture.narrow:
        return legend(picture, middle, y, entries)
    for label, ink in entries:
        picture.box(20, y - 8, 36, y + 8, ink)
        y = picture.sentence(43, y, label, 19, INK, "start", picture.width - 48) + 26
    picture.height = max(picture.height, round(y - 8))


def legend_under(picture: Picture, entries: Sequence[tuple[str, str]]) -> None:
    """At the picture's foot."""
    foot = picture.grow(32)
    long_legend(picture, foot.middle, foot.top + 14, entries)

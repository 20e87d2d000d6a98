"""Reading a picture as its viewer would."""

from functools import cache

import numpy as np

from nbcore.display.messages import speaking
from nbcore.drawing import font
from nbcore.drawing.marks import Shape, Text
from nbcore.drawing.picture import PHONE_WIDTH, SMALLEST_TYPE, on_a_phone
from nbcore.drawing.still import font_with


def texts(picture):
    return [mark.text for mark in picture.marks if isinstance(mark, Text)]


def narrow(shown):
    """What a panel or a figure shows now, as a phone gets it."""
    with on_a_phone():
        if hasattr(shown, "redraw"):
            wide, picture = shown, shown.redraw()
        else:
            with speaking(shown.language):
                wide, picture = shown.picture, shown.draw(**shown.values)
    assert (picture.width, picture.summary) == (PHONE_WIDTH, wide.summary)
    return picture


def box(text):
    length, half = font.width(text.text, text.size), 0.42 * text.size
    start = {"start": 0, "middle": -length / 2, "end": -length}[text.anchor]
    if text.upright:
        return text.x - half, text.y + start, text.x + half, text.y + start + length
    return text.x + start, text.y - half, text.x + start + length, text.y + half


def faults(picture):
    """Whatever would be clipped, overlapped, tiny or an empty box."""
    boxes = [(mark, box(mark)) for mark in picture.marks if isinstance(mark, Text) and mark.text]
    found = [f"tiny: {mark.text}" for mark, _box in boxes if mark.size < SMALLEST_TYPE]
    found += [f"no glyph: {mark.text}" for mark, _box in boxes if not all(map(has_glyph, mark.text))]
    for mark, (left, top, right, bottom) in boxes:
        if left < 0 or top < 0 or right > picture.width or bottom > picture.height:
            found.append(f"clipped: {mark.text}")
    left, top, right, bottom = np.reshape([sides for _mark, sides in boxes], (-1, 4)).T
    reaches = (left[:, None] < right) & (top[:, None] < bottom)
    for one, other in np.argwhere(np.triu(reaches & reaches.T, 1)):
        found.append(f"overlap: {boxes[one][0].text} / {boxes[other][0].text}")
    points = [point for mark in picture.marks if isinstance(mark, Shape) for path in mark.paths for point in path]
    return found + [
        f"off the picture: {x, y}" for x, y in points if not (0 <= x <= picture.width and 0 <= y <= picture.height)
    ]


@cache
def has_glyph(character):
    return font_with(character) == str(font.FILE)

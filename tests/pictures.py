"""Reading a picture as its viewer would."""

from functools import cache

import numpy as np
from matplotlib.path import Path

from nbcore.drawing import font
from nbcore.drawing.marks import Shape, Text
from nbcore.drawing.picture import PHONE_WIDTH
from nbcore.drawing.still import font_with


def texts(picture):
    return [mark.text for mark in picture.marks if isinstance(mark, Text)]


def narrow(shown):
    """What a panel or a figure shows now, as a phone gets it."""
    wide = getattr(shown, "picture", shown)
    picture = wide.at(PHONE_WIDTH)
    assert (picture.width, picture.summary) == (PHONE_WIDTH, wide.summary)
    return picture


def box(text):
    length, half = font.width(text.text, text.size), 0.42 * text.size
    start = {"start": 0, "middle": -length / 2, "end": -length}[text.anchor]
    if text.upright:
        return text.x - half, text.y + start, text.x + half, text.y + start + length
    return text.x + start, text.y - half, text.x + start + length, text.y + half


def faults(picture):
    """Whatever would be clipped, overlapped, tiny, faint or an empty box."""
    boxes = [(mark, box(mark)) for mark in picture.marks if isinstance(mark, Text) and mark.text]
    found = [f"tiny: {mark.text}" for mark, _box in boxes if mark.size < 16]
    found += [f"no glyph: {mark.text}" for mark, _box in boxes if not all(map(has_glyph, mark.text))]
    for mark, (left, top, right, bottom) in boxes:
        if left < 0 or top < 0 or right > picture.width or bottom > picture.height:
            found.append(f"clipped: {mark.text}")
    left, top, right, bottom = np.reshape([sides for _mark, sides in boxes], (-1, 4)).T
    reaches = (left[:, None] < right) & (top[:, None] < bottom)
    for one, other in np.argwhere(np.triu(reaches & reaches.T, 1)):
        found.append(f"overlap: {boxes[one][0].text} / {boxes[other][0].text}")
    written = [mark for mark, _box in boxes]
    for mark, ground in zip(written, grounds(picture, written), strict=True):
        if contrast(mark.colour, ground) < 4.5:
            found.append(f"faint: {mark.text}")
    points = [point for mark in picture.marks if isinstance(mark, Shape) for path in mark.paths for point in path]
    return found + [
        f"off the picture: {x, y}" for x, y in points if not (0 <= x <= picture.width and 0 <= y <= picture.height)
    ]


@cache
def has_glyph(character):
    return font_with(character) == str(font.FILE)


def grounds(picture, written):
    """The colour under the middle of each text: that of the last fill or large dot there."""
    sides = np.reshape([box(mark) for mark in written], (-1, 4))
    middles, found = (sides[:, :2] + sides[:, 2:]) / 2, np.full(len(written), "#ffffff")
    for mark in picture.marks:
        if isinstance(mark, Shape) and mark.fill:
            found[sum(Path(path).contains_points(middles) for path in mark.paths) % 2 == 1] = mark.fill
        elif isinstance(mark, Shape) and mark.width > 15:
            for start, _end in mark.paths:
                found[np.hypot(*(middles - start).T) < mark.width / 2] = mark.stroke
    return found.tolist()


@cache
def contrast(one, other):
    """WCAG's ratio, which is also how far apart the two are in grey."""
    channels = np.array([[*bytes.fromhex(colour[1:])] for colour in (one, other)]) / 255
    linear = np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
    dark, light = sorted(linear @ [0.2126, 0.7152, 0.0722] + 0.05)
    return light / dark

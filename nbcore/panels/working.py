"""An explanation's product for each class, drawn as fractions."""

import numpy as np

from nbcore.display.colours import GREY, INK
from nbcore.display.explanation import Explanation
from nbcore.display.factor import Fraction
from nbcore.display.messages import _
from nbcore.display.notation import exact, scores
from nbcore.drawing import charts
from nbcore.drawing.picture import SMALLEST_TYPE, Picture
from nbcore.drawing.slots import pieces, widest
from nbcore.panels.example import Ask, Example
from nbcore.panels.posteriors import class_names

_SIGN, _PRIOR, _SCORE = 24, 46, 120  # widths, in pixels


def products(
    picture: Picture, right: float, top: float, example: Example, ask: Ask, why: Explanation, cell: int
) -> float:
    """A fraction for each factor and for the prior, and the scores. Returns its foot.

    Each class gets a line, if that leaves `cell` pixels for each fraction, or else a column. On a phone, columns
    that do not fit go on below.
    """
    found = {factor.column: factor.fraction for factor in why.factors}
    assert why.sizes is not None
    prior = Fraction(why.sizes, np.full(len(why.sizes), why.sizes.sum()), 0, 0)
    fractions = [*(found.get(feature) for feature in example.features), prior]
    name_room = min(widest(class_names(why), 24) + 14, 150)
    shared = right - 10 - name_room - _PRIOR - _SCORE  # by the fractions and the signs
    headings = [example.name(feature) for feature in ask]
    headings += [example.with_unit(feature, value) for feature in ask for value in example.values[feature]]
    needed = max(cell, widest(headings) + 6 - _SIGN)
    room = min((shared - _SIGN) / len(ask) - _SIGN, max(needed, 1.75 * cell))
    if room >= needed and not picture.narrow:
        sign = min((shared - room * len(ask)) / (len(ask) + 1), 2.5 * _SIGN)
        return _in_lines(picture, top, example, ask, why, fractions, (name_room, room, sign))
    if not picture.narrow:
        room = min((right - 220) / len(why.classes), 190)
        return _in_columns(picture, right, top, example, ask, why, fractions, slice(None), room)
    shared = right - min(max(widest([*headings, _("prior")]) + 38, 110), 200)
    blocks = pieces(len(why.classes), shared / 100)  # 100 pixels hold any fraction or score
    for block in blocks:
        top = _in_columns(picture, right, top, example, ask, why, fractions, block, shared / blocks[0].stop) + 12
    return top - 12


def _in_lines(
    picture: Picture,
    top: float,
    example: Example,
    ask: Ask,
    why: Explanation,
    fractions: list[Fraction | None],
    widths: tuple[float, float, float],
) -> float:
    name_room, room, sign = widths
    rooms = [room] * len(ask) + [_PRIOR, _SCORE]
    rights = 10 + name_room + np.cumsum(rooms) + sign * np.arange(len(rooms))
    middles = (rights - np.array(rooms) / 2).tolist()
    if not all(map(example.unit, ask)):  # "160 cm" says what it is, but "high" does not
        for x, feature in zip(middles, ask, strict=False):
            picture.text(x, top + 10, example.name(feature), SMALLEST_TYPE, GREY, room=room + sign - 6)
        top += 19
    headings = [example.with_unit(feature, value) for feature, value in ask.items()] + [_("prior"), _("score")]
    for x, heading, width in zip(middles, headings, rooms, strict=True):
        picture.text(x, top + 11, heading, 19, GREY, room=width + sign - 6)

    for k, (name, score) in enumerate(zip(class_names(why), scores(why.logs.tolist()), strict=True)):
        y, ink = top + 56 + 66 * k, example.colours[k]
        picture.name(10, y, name, 24, ink, "start", name_room - 8)
        for position, fraction in enumerate(fractions):
            _fraction(picture, middles[position], y, fraction, k, ink, rooms[position] - 6, 22)
            picture.text(float(rights[position]) + sign / 2, y, "=" if position == len(ask) else "×", 22)
        charts.value(picture, middles[-1], y, score, why.logs[k] == -np.inf, 24, ink, _SCORE)
    return y + 32


def _in_columns(
    picture: Picture,
    right: float,
    top: float,
    example: Example,
    ask: Ask,
    why: Explanation,
    fractions: list[Fraction | None],
    block: slice,
    room: float,
) -> float:
    columns = list(enumerate(zip(class_names(why), scores(why.logs.tolist()), strict=True)))[block]
    first = right - room * len(columns)
    ys = [top + 56 + 50 * line for line in range(len(fractions))]
    for y in ys[::2]:
        picture.box(6, y - 25, right, y + 25, "#f4f4f4")
    for y, (feature, value) in zip(ys, ask.items(), strict=False):
        picture.text(32, y - 11, example.name(feature), SMALLEST_TYPE, GREY, "start", first - 36)
        picture.text(32, y + 10, example.with_unit(feature, value), 19, INK, "start", first - 36)
    picture.text(32, ys[-1], _("prior"), 19, anchor="start")
    for y in ys[1:]:
        picture.text(17, y, "×")
    foot = ys[-1] + 44
    picture.line((6, foot - 19), (right, foot - 19), width=1.5)
    picture.text(17, foot, "=")
    picture.text(32, foot, _("score"), 19, anchor="start")

    for position, (k, (name, score)) in enumerate(columns):
        x, ink = first + room * (position + 0.5), example.colours[k]
        picture.name(x, top + 12, name, 22, ink, "middle", room - 8)
        for y, fraction in zip(ys, fractions, strict=True):
            _fraction(picture, x, y, fraction, k, ink, room - 8, 17)
        charts.value(picture, x, foot, score, why.logs[k] == -np.inf, 22, ink, room - 6)
    return foot + 18


def _fraction(
    picture: Picture, x: float, y: float, fraction: Fraction | None, k: int, ink: str, room: float, size: int
) -> None:
    if fraction is None:
        picture.text(x, y, _("left out"), 18, GREY, room=room)
    elif fraction.m == fraction.totals[k] == 0:  # no row of this class has a value here, so there is only the guess
        charts.value(picture, x, y, exact(fraction.p, 3), fraction.p == 0, size, ink, room)
    else:
        if widest(fraction.parts(k, 3)) > room:  # write m × p as one number
            m, imaginary = (float(f"{number:.3g}") for number in (fraction.m, fraction.m * fraction.p))
            fraction = fraction._replace(m=m, alpha=imaginary)
        zero = fraction.m == fraction.counts[k] == 0
        charts.fraction(picture, x, y, *fraction.parts(k, 3), zero, ink, room, size)

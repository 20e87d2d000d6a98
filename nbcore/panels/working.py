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


class Products:
    """A fraction for each factor and for the prior, and the scores."""

    def __init__(self, picture: Picture, example: Example, ask: Ask, why: Explanation) -> None:
        assert why.sizes is not None
        self.picture, self.example, self.ask, self.why = picture, example, ask, why
        self.names, self.scores = class_names(why), scores(why.logs.tolist())
        found = {factor.column: factor.fraction for factor in why.factors}
        prior = Fraction(why.sizes, np.full(len(why.sizes), why.sizes.sum()), 0, 0)
        self.fractions = [*(found.get(feature) for feature in ask), prior]

    def draw(self, right: float, top: float, cell: int) -> float:
        """A line for each class, if that leaves `cell` pixels for each fraction, or else a column. Returns its foot."""
        example, classes = self.example, range(len(self.names))
        headings = [example.name(feature) for feature in self.ask]
        headings += [example.with_unit(feature, value) for feature in self.ask for value in example.values[feature]]
        if self.picture.narrow:  # columns that do not fit go on below
            shared = right - min(max(widest([*headings, _("prior")]) + 38, 110), 200)
            blocks = pieces(len(classes), shared / 100)  # 100 pixels hold any fraction or score
            for block in blocks:
                top = self._in_columns(right, top, classes[block], shared / blocks[0].stop) + 12
            return top - 12
        name_room = min(widest(self.names, 24) + 14, 150)
        shared = right - 10 - name_room - _PRIOR - _SCORE  # by the fractions and the signs
        needed = max(cell, widest(headings) + 6 - _SIGN)
        room = min((shared - _SIGN) / len(self.ask) - _SIGN, max(needed, 1.75 * cell))
        if room < needed:
            return self._in_columns(right, top, classes, min((right - 220) / len(classes), 190))
        sign = min((shared - room * len(self.ask)) / (len(self.ask) + 1), 2.5 * _SIGN)
        return self._in_lines(top, name_room, room, sign)

    def _in_lines(self, top: float, name_room: float, room: float, sign: float) -> float:
        picture, example, ask = self.picture, self.example, self.ask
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

        for k, ink in enumerate(example.colours):
            y = top + 56 + 66 * k
            picture.name(10, y, self.names[k], 24, ink, "start", name_room - 8)
            for position, fraction in enumerate(self.fractions):
                self._fraction(middles[position], y, fraction, k, rooms[position] - 6, 22)
                picture.text(float(rights[position]) + sign / 2, y, "=" if position == len(ask) else "×", 22)
            charts.value(picture, middles[-1], y, self.scores[k], 24, ink, _SCORE)
        return y + 32

    def _in_columns(self, right: float, top: float, classes: range, room: float) -> float:
        picture, example, first = self.picture, self.example, right - room * len(classes)
        ys = [top + 56 + 50 * line for line in range(len(self.fractions))]
        for y in ys[::2]:
            picture.box(6, y - 25, right, y + 25, "#f4f4f4")
        for y, (feature, value) in zip(ys, self.ask.items(), strict=False):
            picture.text(32, y - 11, example.name(feature), SMALLEST_TYPE, GREY, "start", first - 36)
            picture.text(32, y + 10, example.with_unit(feature, value), 19, INK, "start", first - 36)
        picture.text(32, ys[-1], _("prior"), 19, anchor="start")
        for y in ys[1:]:
            picture.text(17, y, "×")
        foot = ys[-1] + 44
        picture.line((6, foot - 19), (right, foot - 19), width=1.5)
        picture.text(17, foot, "=")
        picture.text(32, foot, _("score"), 19, anchor="start")

        for position, k in enumerate(classes):
            x, ink = first + room * (position + 0.5), example.colours[k]
            picture.name(x, top + 12, self.names[k], 22, ink, "middle", room - 8)
            for y, fraction in zip(ys, self.fractions, strict=True):
                self._fraction(x, y, fraction, k, room - 8, 17)
            charts.value(picture, x, foot, self.scores[k], 22, ink, room - 6)
        return foot + 18

    def _fraction(self, x: float, y: float, fraction: Fraction | None, k: int, room: float, size: int) -> None:
        picture, ink = self.picture, self.example.colours[k]
        if fraction is None:
            picture.text(x, y, _("left out"), 18, GREY, room=room)
        elif fraction.m == fraction.totals[k] == 0:  # no row of this class has a value here: there is only the guess
            charts.value(picture, x, y, exact(fraction.p, 3), size, ink, room)
        else:
            if widest(fraction.parts(k)) > room:  # write m × p as one number
                m, imaginary = (float(f"{number:.3g}") for number in (fraction.m, fraction.m * fraction.p))
                fraction = fraction._replace(m=m, alpha=imaginary)
            charts.fraction(picture, x, y, *fraction.parts(k), ink, room, size)

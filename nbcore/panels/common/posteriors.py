"""An explanation's posteriors and verdict, in words and as a bar."""

import numpy as np

from nbcore.display.colours import FAINT, GREY, INK, WHITE
from nbcore.display.explanation import Explanation
from nbcore.display.glossary import colours, translated
from nbcore.display.messages import _
from nbcore.display.notation import posteriors
from nbcore.drawing import font
from nbcore.drawing.axes import Axes
from nbcore.drawing.marks import Box
from nbcore.drawing.picture import Block, Picture, Span


def class_names(why: Explanation) -> list[str]:
    return [translated(label, why.classes) for label in why.classes]


def verdict(why: Explanation) -> str:
    if len(why.winners) == 1:
        return translated(why.winners[0], why.classes)
    return _("a tie") if why.winners else _("no answer")


def outcome(why: Explanation) -> str:
    """The posteriors and the verdict, for a picture's summary."""
    shares = zip(class_names(why), posteriors(why.log_posterior.tolist()), strict=True)
    return ", ".join(f"{name} {share}" for name, share in shares) + f" → {verdict(why)}"


class Posterior(Block):
    """A heading and the verdict, then each class's name and posterior, over a bar that they share."""

    widths = Span(290, 380)
    LINE, BAR = 25, 18

    def __init__(self, heading: str, why: Explanation) -> None:
        self.heading, self.why, self.names, self.inks = heading, why, class_names(why), colours(why.classes)

    def _abreast(self, width: float) -> int:
        return 2 if font.widest(self.names) + 95 <= width / 2 else 1  # 95 pixels hold a number such as 7.8 × 10⁻⁵

    def heights(self, width: float) -> Span:
        lines = 1 + len(self.names[:: self._abreast(width)])
        return Span(height := lines * self.LINE + self.BAR, height)

    def paint(self, picture: Picture, box: Box) -> None:
        why, line, abreast = self.why, box._replace(bottom=box.top + self.LINE), self._abreast(box.width)
        ink = self.inks[list(why.classes).index(why.winners[0])] if len(why.winners) == 1 else INK
        room = min(font.width(f"→ {verdict(why)}", 24) + 1, max(box.width - font.widest([self.heading]) - 10, 100))
        picture.write(line.inset(right=room + 9), self.heading, 19, GREY, "start")
        picture.write(line.inset(box.width - room), f"→ {verdict(why)}", 24, ink, "end")

        room = box.width / abreast - 4
        for k, (name, share) in enumerate(zip(self.names, posteriors(why.log_posterior.tolist()), strict=True)):
            tail = f": {share}" if name[-1:].isdigit() else f" {share}"  # or class 1 and 0.25 would read as 10.25
            text = font.cut(name, font.SMALLEST, room - 1 - font.widest([tail])) + tail
            if k % abreast == 0:
                line = line.inset(0, self.LINE, 0, -self.LINE)
            x, anchor = (box.right, "end") if k % abreast else (box.left, "start")
            picture.write(line.narrowed(room, x), text, 21, self.inks[k], anchor)
        self._paint_bar(Axes(picture, box.left, line.bottom + 2, box.right, line.bottom + self.BAR - 2))

    def _paint_bar(self, bar: Axes) -> None:
        if not self.why.winners:
            return bar.bar(0, 1, 0, 1, FAINT)
        ends = np.cumsum([0, *np.exp(self.why.log_posterior)]).tolist()
        for k, ink in enumerate(self.inks):
            bar.bar(ends[k], ends[k + 1], 0, 1, ink)
        if len(self.inks) == 2:  # whoever passes the half-way mark wins
            bar.curve([0.5, 0.5], [-0.15, 1.15], INK, 2)
            bar.curve([0.5, 0.5], [0.05, 0.95], WHITE, 2)

"""An explanation's posteriors and verdict, in words and as a bar."""

import numpy as np

from nbcore.display.colours import FAINT, GREY, INK
from nbcore.display.explanation import Explanation
from nbcore.display.glossary import colours, translated
from nbcore.display.messages import _
from nbcore.display.notation import posteriors
from nbcore.drawing import font
from nbcore.drawing.axes import Axes
from nbcore.drawing.picture import SMALLEST_TYPE, Picture
from nbcore.drawing.slots import widest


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


def posterior_bar(picture: Picture, left: float, right: float, y: float, heading: str, why: Explanation) -> float:
    """A heading and the verdict, then each class's name and posterior, over a bar that they share. Returns its foot."""
    inks, names, room = colours(why.classes), class_names(why), right - left
    ink = inks[list(why.classes).index(why.winners[0])] if len(why.winners) == 1 else INK
    verdict_room = min(font.width("→ " + verdict(why), 24), room - font.width(heading, SMALLEST_TYPE) - 10)
    picture.text(left, y, heading, 19, GREY, "start", room=room - verdict_room - 9)
    picture.text(right, y - 1, "→ " + verdict(why), 24, ink, "end", room=verdict_room)

    in_a_line = 2 if widest(names) + 95 <= room / 2 else 1  # 95 pixels hold a number such as 7.8 × 10⁻⁵
    room = room / in_a_line - 4
    for k, share in enumerate(posteriors(why.log_posterior.tolist())):
        tail = f": {share}" if names[k][-1:].isdigit() else f" {share}"  # or class 1 and 0.25 would read as 10.25
        name = font.cut(names[k], SMALLEST_TYPE, room - font.width(tail, SMALLEST_TYPE))
        x, anchor = (right, "end") if k % in_a_line else (left, "start")
        y += 0 if k % in_a_line else 25
        picture.text(x, y, name + tail, 21, inks[k], anchor, room)

    bar = Axes(picture, left, y + 15, right, y + 29)
    if not why.winners:
        bar.bar(0, 1, 0, 1, FAINT)
        return bar.bottom
    ends = np.cumsum([0, *np.exp(why.log_posterior)]).tolist()
    for k, ink in enumerate(inks):
        bar.bar(ends[k], ends[k + 1], 0, 1, ink)
    if len(inks) == 2:  # whoever passes the half-way mark wins
        bar.curve([0.5, 0.5], [-0.2, 1.2], INK, 2)
    return bar.bottom

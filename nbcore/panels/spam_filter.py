"""Notebook 3: type a message or edit an e-mail, and see which way each word pushes."""

from collections import Counter
from collections.abc import Sequence

import ipywidgets as widgets
import numpy as np

from nbcore.display.colours import GREY
from nbcore.display.explanation import Explanation
from nbcore.display.factor import strongest
from nbcore.display.glossary import colours
from nbcore.display.messages import _
from nbcore.drawing.picture import Picture
from nbcore.model.classifier import NaiveBayes
from nbcore.model.tokens import words
from nbcore.panels.needs import require_filter
from nbcore.panels.panel import Panel
from nbcore.panels.posteriors import class_names, outcome, posterior_bar
from nbcore.panels.pushes import draw_pushes, note_left_out, push_axes


class WordBox(widgets.Text):
    """Where nothing can be typed, as in the web edition, its first words and those on `offer` can be picked."""

    def __init__(self, label: str, text: str, offer: str) -> None:
        super().__init__(text, description=label)
        self.offer = Counter(words(text)) | Counter(words(offer))  # how many times each may be used


def message(model: NaiveBayes, text: str, offer: str = "") -> Panel:
    """Type any message. A vocabulary of a few words is on offer whole."""
    require_filter("message", model)
    vocabulary = model.table(next(iter(model.kinds_))).index
    box = WordBox(_("message"), text, offer or (" ".join(vocabulary) if len(vocabulary) <= 8 else ""))
    return Panel(lambda text: _pushes(model.explain(text), 4), {"text": box})


def edit(model: NaiveBayes, email: str, offer: str = "") -> Panel:
    """Start from a real e-mail, and add or remove words. Its three strongest are on offer to remove."""
    require_filter("edit", model)

    def draw(add: str, remove: str) -> Picture:
        removed = set(words(remove))
        kept = [word for word in words(f"{email} {add}") if word not in removed]
        return _pushes(model.explain(" ".join(kept)), 30, pinned=words(add))

    present = [factor for factor in model.explain(email).factors if factor.kind == "present"]
    loudest = " ".join(factor.value for factor in strongest(present, np.arange(2), 3)[0])
    return Panel(draw, {"add": WordBox(_("add words"), "", offer), "remove": WordBox(_("remove words"), "", loudest)})


def _pushes(why: Explanation, reach: float, pinned: Sequence[str] = ()) -> Picture:
    picture, inks = Picture(), colours(why.classes)
    picture.why = why
    pushes, verdict = picture.split(410, [780, 320], [390, 84], last_first=True)
    axes = push_axes(picture, pushes.inset(top=42), reach, 8)
    y, room = axes.top - 21, picture.either(245, 100)
    picture.text(axes.x(0) - 15, y, "← " + class_names(why)[0], 22, inks[0], "end", room)
    picture.text(axes.x(0) + 15, y, class_names(why)[1] + " →", 22, inks[1], "start", room)
    picture.text(axes.left - picture.either(75, 10), y, _("push (log ratio)"), 20, GREY, "end")
    names = draw_pushes(axes, why, 8, pushes.left + 10, pinned)
    posterior_bar(picture, verdict.left + 10, verdict.right - 10, picture.either(90, 20), _("posterior"), why)
    note_left_out(picture, why)
    picture.summary = f"{outcome(why)}. " + ", ".join(names)
    return picture

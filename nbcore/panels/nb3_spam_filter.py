"""Notebook 3: type a message or edit an e-mail, and see which way each word pushes."""

from collections.abc import Sequence

import numpy as np

from nbcore.display.explanation import Explanation
from nbcore.display.factor import strongest
from nbcore.display.messages import _
from nbcore.drawing.layout import Column, Row, Space, show
from nbcore.drawing.picture import Picture
from nbcore.model.classifier import NaiveBayes
from nbcore.model.tokens import words
from nbcore.panels.common.needs import require_filter
from nbcore.panels.common.posteriors import Posterior, outcome
from nbcore.panels.common.pushes import left_out, pushes
from nbcore.panels.panel import Panel
from nbcore.panels.panel.controls import TextBox


def message(model: NaiveBayes, text: str, offer: str = "") -> Panel:
    """Type any message. A vocabulary of a few words is on offer whole."""
    require_filter("message", model)
    vocabulary = model.table(next(iter(model.kinds_))).index
    box = TextBox(_("message"), text, offer or (" ".join(vocabulary) if len(vocabulary) <= 8 else ""))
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
    return Panel(draw, {"add": TextBox(_("add words"), "", offer), "remove": TextBox(_("remove words"), "", loudest)})


def _pushes(why: Explanation, reach: float, pinned: Sequence[str] = ()) -> Picture:
    bars, names = pushes(why, reach, 8, pinned)
    posterior = Column(Space(0, 70), Posterior(_("posterior"), why), gap=0)
    summary = f"{outcome(why)}. " + ", ".join(names)
    return show(Row(bars, posterior, last_first=True), left_out(why), summary=summary, why=why)

"""Notebook 3: type a message or edit an e-mail, and see which way each word pushes."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from nbcore.display.colours import GREY, HIGHLIGHT, INK, STRIPE, WHITE, ZERO
from nbcore.display.explanation import Explanation
from nbcore.display.factor import strongest
from nbcore.display.glossary import SPAM_COLOURS, class_legend, colours
from nbcore.display.messages import _
from nbcore.drawing.axes import Axes
from nbcore.drawing.figures import LETTER, Figure, Figures
from nbcore.drawing.layout import NOTHING, Centred, Column, Framed, Row, Space, Table, show
from nbcore.drawing.picture import Picture, Span
from nbcore.drawing.plots import Grid, Slots
from nbcore.drawing.words import Label, Sentence, legend
from nbcore.model.classifier import NaiveBayes
from nbcore.model.tokens import words
from nbcore.panels.common.needs import require, require_filter, require_texts
from nbcore.panels.common.posteriors import Posterior, outcome
from nbcore.panels.common.pushes import left_out, pushes
from nbcore.panels.panel import Panel
from nbcore.panels.panel.controls import TextBox
from nbcore.spam import Trial


def lit_words(mails: pd.DataFrame, text: str | None = None) -> Picture:
    """A few mails as rows of lit and unlit words. With a `text`: that one row, and the factor that each word gives."""
    require_texts("lit_words", mails)
    model = NaiveBayes(m=0, kinds={"text": "words"}).fit(mails[["text"]].fillna(""), mails["label"])
    vocabulary = list(model.table(next(iter(model.kinds_))).index)
    require(
        0 < len(vocabulary) <= 10 and len(mails) <= 24, "lit_words", _("up to 24 mails, with up to 10 words in all")
    )
    across, grids, said = Slots("", vocabulary, Span(40, 130)), [], []
    has = np.array([np.isin(vocabulary, words(each)) for each in mails["text"].fillna("")])
    by_class = [has[mails["label"] == label] for label in model.classes_]
    there = np.isin(vocabulary, words(text or ""))
    classes = class_legend(model.classes_)

    def lights(rows: np.ndarray, ink: str, axes: Axes) -> None:
        for x, y in axes.cells():
            if y < len(rows):
                lit = rows[y, x]
                axes.tile(x, y, ink if lit else STRIPE, Label(str(int(lit)), 20, WHITE if lit else GREY))
            elif y == axes.rows()[-1]:
                axes.tile(x, y, HIGHLIGHT, Label(f"{rows[:, x].sum()}/{len(rows)}", 20, ink))

    def factors(axes: Axes) -> None:
        for x in axes.columns():
            axes.tile(x, 0, INK if there[x] else STRIPE, Label(str(int(there[x])), 26, WHITE if there[x] else GREY))
            for k, (rows, (_name, ink)) in enumerate(zip(by_class, classes, strict=True), 1):
                share = f"{(rows[:, x] == there[x]).sum()}/{len(rows)}"
                axes.tile(
                    x, k, HIGHLIGHT if there[x] else STRIPE, Label(share, 26 if axes.cell(x, k).width > 60 else 20, ink)
                )

    if text is not None:
        why, down = (
            model.explain(text),
            Slots(
                "",
                [_("message"), *(name for name, _ink in classes)],
                Span(50, 80),
                inks=[INK, *colours(model.classes_)],
            ),
        )
        note = Sentence(_("Yellow: the share of mails with the word. Grey: the share without it"), 20, GREY)
        return show(Grid(f"“{text}”", across, down, factors), note, summary=f"“{text}”: {outcome(why)}", why=why)
    down = Slots("", [""] * (max(map(len, by_class)) + 1), Span(30, 46))
    for rows, (name, ink) in zip(by_class, classes, strict=True):
        grids.append(Grid(name, across, down, partial(lights, rows, ink)).sized(400, 540))
        said.append(f"{name} {rows.sum(axis=0).tolist()} / {len(rows)}")
    return show(Row(*grids, gap=30), summary=f"{', '.join(vocabulary)}: {'; '.join(said)}")


def hundred(model: NaiveBayes, test: pd.DataFrame, spam: Any = None) -> Picture:
    """How the filter fares on the test e-mails, as a hundred letters."""
    rates = Trial(model, test, spam).rates(model)
    right, unanswered = rates[_("right")], rates[_("no answer")]
    groups = [
        (_("right"), right, Figure(SPAM_COLOURS[0])),
        (_("wrong"), max(1 - right - unanswered, 0), Figure(INK)),
        (_("no answer"), unanswered, Figure(ZERO, filled=0)),
    ]
    ends = np.round(100 * np.cumsum([share for _name, share, _figure in groups]))
    letters = [groups[group][2] for group in np.searchsorted(ends, np.arange(100), side="right")]
    lines = [(f"{name} {share:.1%}", figure) for name, share, figure in groups]
    key = Table([[Figures([figure], LETTER), Label(text, 30, figure.ink, "start")] for text, figure in lines], (12, 14))
    title = Sentence(_("Of every 100 e-mails"))
    waffle = Figures(letters, LETTER, size=Span(40, 48)).sized(400, 490)
    return show(title, Row(waffle, Centred(key), gap=60), summary=", ".join(text for text, _figure in lines))


def mail(model: NaiveBayes, email: str, word: str = "") -> Picture:
    """An e-mail's strongest words, and one more `word`, each in the colour of the class that it speaks for."""
    require_filter("mail", model)
    why, inks = model.explain(email), colours(model.classes_)
    present = [factor for factor in why.factors if factor.kind == "present"]
    shown, rest = strongest(present, np.arange(2), 12, words(word))
    chips = []
    for factor in sorted(shown, key=lambda factor: factor.value):
        ink = inks[int(factor.log.argmax())]
        is_veto = factor.log.min() == -np.inf
        label = Label(factor.value, 30, WHITE if is_veto else ink)
        chips.append(Framed(label.sized(*[min(label.widths.most, 300)] * 2), ink if is_veto else WHITE, ink))
    others = Sentence(_("and {count} weaker words", count=len(rest)), 20, GREY) if rest else NOTHING
    key = legend([(_("speaks for {name}", name=name), ink) for name, ink in class_legend(why.classes)])
    card = Framed(Column(Row(*chips, gap=12), others, key, gap=16), STRIPE, padding=18).sized(400, 680)
    summary = f"{outcome(why)}. " + ", ".join(factor.value for factor in shown)
    return show(Row(card, Centred(Posterior(_("the filter says"), why)), gap=30), summary=summary, why=why)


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

"""Notebook 7: two classifiers side by side."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from nbcore.display.colours import FAINT, GOLD, INDIGO
from nbcore.display.messages import _
from nbcore.drawing.picture import Picture
from nbcore.model.classifier import NaiveBayes
from nbcore.panels.common import decades
from nbcore.panels.curves import learning_curves
from nbcore.panels.needs import features_and_label, require, require_filter
from nbcore.panels.panel import Panel
from nbcore.panels.posteriors import outcome, posterior_bar
from nbcore.panels.pushes import draw_pushes, note_left_out, push_axes
from nbcore.panels.spam_filter import WordBox

Accuracy = Callable[[pd.DataFrame], float]  # trains on some rows, and tests on others


def presence_or_counts(presence: NaiveBayes, counts: NaiveBayes, text: str, offer: str = "") -> Panel:
    """Type a message, and see each factor's push in a Bernoulli model and in a multinomial one."""
    models = {_("presence (Bernoulli)"): presence, _("counts (multinomial)"): counts}
    for model in models.values():
        require_filter("presence_or_counts", model)

    def draw(text: str) -> Picture:
        picture, outcomes = Picture(), []
        boxes = picture.split(410, [1, 1], [372, 372])
        for box, (title, model) in zip(boxes, models.items(), strict=True):
            why = model.explain(text)
            foot = posterior_bar(picture, box.left + 12, box.right - 12, box.top + 20, title, why)
            draw_pushes(push_axes(picture, box._replace(top=foot + 4), 8, 6), why, 6, box.left + 10)
            outcomes.append(f"{title}: {outcome(why)}")
        picture.line((box.left, box.top), (boxes[0].right, boxes[0].bottom), colour=FAINT)  # the edge that they share
        note_left_out(picture, why)
        picture.summary = ". ".join(outcomes)
        return picture

    return Panel(draw, {"text": WordBox(_("message"), text, offer)})


def race(train: pd.DataFrame, naive_bayes: Accuracy, logistic: Accuracy, label: str | None = None) -> Panel:
    """The accuracy of the two as they get more of the training rows. Each point is the mean of up to 20 samples."""
    _features, label = features_and_label(train, label)
    require(len(train) > 40 and train[label].nunique() > 1, "race", _("over 40 rows, and two classes or more"))
    most = 0.8 * len(train)
    sizes = sorted({*map(int, decades(20, most)[::2] + decades(600, most)), len(train)})  # a small size takes longest
    orders = [train.sample(frac=1, random_state=seed) for seed in range(20)]

    def measure(size: int) -> np.ndarray:
        samples = [order[:size] for order in orders[: max(2 * len(train) // size - 1, 1)]]  # large samples vary little
        samples = [rows for rows in samples if rows[label].nunique() > 1] or samples
        return np.mean([[[naive_bayes(rows), logistic(rows)]] for rows in samples], axis=0)

    methods = [(_("naive Bayes"), INDIGO), (_("logistic regression"), GOLD)]
    titles = [_("How often is it right on the test rows?")]
    with threadpool_limits(1):  # on fits this small, threads only wait for each other: for long, if the machine is busy
        return learning_curves(_("training rows"), sizes, sizes[0], titles, methods, measure, close_up=True)

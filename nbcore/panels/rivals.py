"""Notebook 7: two classifiers side by side."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from nbcore.display.messages import _
from nbcore.display.notation import GOLD, INDIGO
from nbcore.drawing.axes import Axes
from nbcore.drawing.picture import FAINT, Picture
from nbcore.model.classifier import NaiveBayes
from nbcore.panels.common import decades, require
from nbcore.panels.curves import learning_curves
from nbcore.panels.example import features_and_label
from nbcore.panels.panel import Panel
from nbcore.panels.spam_filter import WordBox, draw_pushes, note_left_out, require_filter
from nbcore.panels.working import outcome, posterior_bar

Accuracy = Callable[[pd.DataFrame], float]  # trains on some rows, and tests on others


def presence_or_counts(presence: NaiveBayes, counts: NaiveBayes, text: str, offer: str = "") -> Panel:
    """Type a message, and see each factor's push in a Bernoulli model and in a multinomial one."""
    for model in (presence, counts):
        require_filter("presence_or_counts", model)

    def draw(text: str) -> Picture:
        picture, outcomes = Picture(440, 806), []
        for k, (title, model) in enumerate(
            [(_("presence (Bernoulli)"), presence), (_("counts (multinomial)"), counts)]
        ):
            why, (left, top) = model.explain(text), picture.either((555 * k, 0), (0, 376 * k))
            posterior_bar(picture, left + 15, left + picture.either(530, 420), top + 20, title, why)
            box = picture.either((left + 265, 90, left + 475, 405), (196, top + 74, 424, top + 362))
            axes = Axes(picture, *box, (-8, 8), (8.5, -0.5))
            draw_pushes(axes, why, 6, left + 10)
            outcomes.append(f"{title}: {outcome(why)}")
        picture.line(*picture.either([(550, 10), (550, 405)], [(0, 372), (picture.width, 372)]), colour=FAINT)
        note_left_out(picture, 15, axes.bottom + 20, why)
        picture.summary = ". ".join(outcomes)
        return picture

    return Panel(draw, {"text": WordBox(_("message"), text, offer)})


def race(train: pd.DataFrame, naive_bayes: Accuracy, logistic: Accuracy, label: str | None = None) -> Panel:
    """The accuracy of the two as they get more of the training rows. Each point is the mean of up to 20 samples."""
    _features, label = features_and_label(train, label)
    require(len(train) > 40 and train[label].nunique() > 1, "race", _("over 40 rows, and two classes or more"))
    sizes = [int(size) for size in decades(20, 0.8 * len(train))[::2]] + [len(train)]
    orders = [train.sample(frac=1, random_state=seed) for seed in range(20)]

    def measure(size: int) -> np.ndarray:
        samples = [order[:size] for order in orders[: max(2 * len(train) // size - 1, 1)]]  # large samples vary little
        samples = [rows for rows in samples if rows[label].nunique() > 1] or samples
        return np.mean([[[naive_bayes(rows), logistic(rows)]] for rows in samples], axis=0)

    methods = [(_("naive Bayes"), INDIGO), (_("logistic regression"), GOLD)]
    titles = [_("How often is it right on the test rows?")]
    return learning_curves(_("training rows"), sizes, sizes[0], titles, methods, measure, close_up=True)

"""Notebook 7b: two classifiers side by side."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from nbcore.display.colours import GOLD, INDIGO
from nbcore.display.messages import _
from nbcore.drawing.layout import Column, Row, show
from nbcore.drawing.picture import Picture
from nbcore.model.classifier import NaiveBayes
from nbcore.panels.common.curves import learning_curves
from nbcore.panels.common.needs import features_and_label, require, require_filter
from nbcore.panels.common.posteriors import Posterior, outcome
from nbcore.panels.common.pushes import left_out, pushes
from nbcore.panels.common.sliders import decades
from nbcore.panels.panel import Panel
from nbcore.panels.panel.controls import TextBox

type Accuracy = Callable[[pd.DataFrame], float]  # trains on some rows, and tests on others


def presence_or_counts(presence: NaiveBayes, counts: NaiveBayes, text: str, offer: str = "") -> Panel:
    """Type a message, and see each factor's push in a Bernoulli model and in a multinomial one."""
    models = {_("presence (Bernoulli)"): presence, _("counts (multinomial)"): counts}
    for model in models.values():
        require_filter("presence_or_counts", model)

    def draw(text: str) -> Picture:
        whys = {title: model.explain(text) for title, model in models.items()}
        halves = [Column(Posterior(title, why), pushes(why, 8, 6)[0]) for title, why in whys.items()]
        summary = ". ".join(f"{title}: {outcome(why)}" for title, why in whys.items())
        return show(Row(*halves, gap=40), left_out(list(whys.values())[-1]), summary=summary)

    return Panel(draw, {"text": TextBox(_("message"), text, offer)})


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

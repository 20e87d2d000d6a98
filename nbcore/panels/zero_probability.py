"""Notebook 4: where the zeros are."""

from itertools import product

import numpy as np
import pandas as pd

from nbcore.display.messages import _
from nbcore.display.notation import ZERO, colours, term
from nbcore.drawing import charts
from nbcore.drawing.axes import Axes
from nbcore.drawing.picture import FAINT, INK, Picture, tint
from nbcore.model.classifier import NaiveBayes
from nbcore.panels.common import FEATURES, verdict
from nbcore.panels.curves import learning_curves
from nbcore.panels.panel import Panel


def verdict_map(model: NaiveBayes) -> Picture:
    """The verdict for every height and weight, and where a zero decided it."""
    picture, inks = Picture(400), dict(zip(model.classes_, colours(model.classes_), strict=True))
    heights, weights = (model.smoothed(p="uniform").table(feature).index for feature in FEATURES)
    axes = Axes(picture, 140, 50, 1000, 335, charts.slots(len(weights)), charts.slots(len(heights)))
    zeros = []
    for (y, height), (x, weight) in product(enumerate(heights), enumerate(weights)):
        why = model.explain([height, weight])
        dead = why.classes[np.isinf(why.log_scores)]
        zeros.append(len(dead))
        axes.bar(x - 0.49, x + 0.49, y - 0.47, y + 0.47, tint(inks[why.winners[0]], 0.2) if why.winners else FAINT)
        picture.text(axes.x(x), axes.y(y) - 13 * bool(len(dead)), verdict(why), 23, INK)
        if len(dead):
            picture.text(axes.x(x), axes.y(y) + 15, " = ".join([*map(term, dead), "0"]), 19, ZERO)
    picture.summary = _(
        "A class scores 0 in {some} of {cells} cells, and both do in {both}",
        some=np.count_nonzero(zeros),
        cells=len(zeros),
        both=zeros.count(2),
    )
    ticks = [charts.slot_ticks(values) for values in (weights, heights)]
    axes.frame(picture.summary, _("weight (kg)"), ticks[0], _("height (cm)"), ticks[1], grid=False)
    return picture


def zero_shares(train: pd.DataFrame, test: pd.DataFrame) -> Panel:
    """How many test e-mails meet a zero, as the training set grows."""
    train = train.sample(frac=1, random_state=0)
    sizes = np.geomspace(20, len(train), 36).round().astype(int).tolist()

    def measure(size: int) -> np.ndarray:
        model = NaiveBayes(m=0).fit(train[["text"]][:size], train["label"][:size])
        zeros = np.isinf(model.predict_joint_log_proba(test[["text"]])).sum(axis=1)
        return np.array([[np.mean(zeros >= 1), np.mean(zeros >= 2)]])

    titles = [_("Test e-mails that meet a zero")]
    series = [(_("a class scores 0:"), ZERO), (_("both do, so no answer:"), INK)]
    return learning_curves(_("training e-mails"), sizes, sizes[-1], titles, series, measure)

"""Notebook 2: two features, counted together or one at a time."""

import numpy as np
import pandas as pd

from nbcore.display.messages import _
from nbcore.display.notation import GOLD, INDIGO, colours, term
from nbcore.drawing import charts
from nbcore.drawing.axes import Axes
from nbcore.drawing.picture import GREY, WHITE, Picture, tint
from nbcore.model.classifier import NaiveBayes
from nbcore.model.estimate import m_estimate
from nbcore.panels.common import FEATURES, menu, outcome, posterior_bar, products
from nbcore.panels.curves import learning_curves
from nbcore.panels.panel import Panel


def joint_tables(people: pd.DataFrame) -> Picture:
    """Each class's counted joint table, beside the product of its margins."""
    picture, holes = Picture(370), []
    model = NaiveBayes(m=0).fit(people[FEATURES], people["sex"])
    heights, weights = (model.table(feature) for feature in FEATURES)
    for k, (label, ink) in enumerate(zip(model.classes_, colours(model.classes_), strict=True)):
        rows = people[people["sex"] == label]
        counted = pd.crosstab(rows["height"], rows["weight"], normalize=True)
        counted = counted.reindex(index=heights.index, columns=weights.index, fill_value=0).to_numpy()
        multiplied = np.outer(heights[label], weights[label])
        picture.text(305 + 540 * k, 18, f"P({term('height')}, {term('weight')} | {term(label)})", 24, ink)
        for side, (title, table) in enumerate([(_("counted"), counted), (_("margins multiplied"), multiplied)]):
            left = 80 + 540 * k + 232 * side
            axes = Axes(picture, left, 80, left + 220, 305, charts.slots(len(weights)), charts.slots(len(heights)))
            for (y, x), share in np.ndenumerate(table):
                charts.cell(axes, x, y, f"{share:.2f}" if share else "0", tint(ink, 0.06 + 1.8 * share), zero=not share)
            ticks = {} if side else charts.slot_ticks(heights.index)
            ylabel = "" if side or k else term("height")
            axes.frame(title, term("weight"), charts.slot_ticks(weights.index), ylabel, ticks, grid=False)
            holes.append(f"{term(label)}, {title}: {(table == 0).sum()}")
    picture.summary = _("Cells at zero. {counts}", counts="; ".join(holes))
    return picture


def factors(people: pd.DataFrame, height: int = 170, weight: int = 50) -> Panel:
    """Pick any height and weight, and see the rows behind each factor."""
    model = NaiveBayes(m=0).fit(people[FEATURES], people["sex"])

    def draw(height: int, weight: int) -> Picture:
        picture, why = Picture(430), model.explain([height, weight])
        picture.text(550, 18, _("Each card is one person. Filled halves match the question."), 22)
        for k, (label, ink) in enumerate(zip(model.classes_, colours(model.classes_), strict=True)):
            top, rows = 48 + 92 * k, people.loc[people["sex"] == label, FEATURES].to_numpy()
            picture.text(20, top + 38, term(label), 24, ink, "start")
            for (person, line), cell in np.ndenumerate(rows):
                x, y, match = 125 + 96 * person, top + 38 * line, cell == (height, weight)[line]
                picture.box(x, y, x + 88, y + 38, ink if match else WHITE, stroke=ink, width=1.5)
                picture.text(x + 44, y + 19, f"{cell} {('cm', 'kg')[line]}", 20, WHITE if match else GREY)
        headings = f"{height} cm", f"{weight} kg", _("prior"), _("score")
        for x, heading in zip([190, 320, 450, 590], headings, strict=True):
            picture.text(x, 252, heading, 20, GREY)
        products(picture, [20, 190, 255, 320, 385, 450, 515, 590], [305, 385], why)
        posterior_bar(picture, 720, 1078, 312, _("posterior"), why)
        picture.summary = f"({height}, {weight}): {outcome(why)}"
        return picture

    start = {"height": height, "weight": weight}
    return Panel(draw, {name: menu(term(name), start[name], model.table(name).index) for name in FEATURES})


def sample_size(adults: pd.DataFrame) -> Panel:
    """Train the joint table and naive Bayes on N binned adults, and test both on the others (30 draws of each N)."""
    codes = [pd.factorize(adults[name])[0] for name in [*FEATURES, "sex"]]
    shape = tuple(column.max() + 1 for column in codes)
    cells = np.ravel_multi_index(codes, shape)
    sizes = sorted({20, *np.geomspace(5, 2000, 56).round().astype(int).tolist()})
    orders = [np.random.RandomState(seed).permutation(cells) for seed in range(30)]

    def trial(order: np.ndarray, size: int) -> list[list[float]]:
        train, test = (np.bincount(part, minlength=np.prod(shape)).reshape(shape) for part in np.split(order, [size]))
        totals = train.sum(axis=(0, 1))
        heights, weights = (m_estimate(train.sum(axis=axis, keepdims=True), totals, 0, 0) for axis in (1, 0))
        shares = []
        for scores in (train, heights * weights * totals):
            answered = scores.any(axis=2)
            right = np.take_along_axis(test, scores.argmax(axis=2)[..., None], axis=2)[answered].sum()
            shares.append([test[~answered].sum() / test.sum(), right / test.sum()])
        return shares

    def measure(size: int) -> np.ndarray:
        return np.mean([trial(order, size) for order in orders], axis=0).T

    titles = [_("How often is there no answer?"), _("How often is the answer right?")]
    methods = [(_("joint table"), GOLD), (_("naive Bayes"), INDIGO)]
    return learning_curves(_("training rows"), sizes, 20, titles, methods, measure)

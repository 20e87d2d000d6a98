"""The pictures in which a row is a figure, on the lecture's table and on others."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest

from nbcore import NaiveBayes, datasets, leave_one_out, panels, set_language
from nbcore.display.colours import CLASS_COLOURS, tint
from nbcore.drawing.marks import Shape
from tests.pictures import faults, texts
from tests.test_own_example import both_widths, fit, random_table

FEMALE, MALE = CLASS_COLOURS[:2]


def figures(picture):
    """A figure is an outlined shape with a round part."""
    return [
        mark
        for mark in picture.marks
        if isinstance(mark, Shape) and mark.stroke and mark.fill and len(mark.paths[0]) > 10
    ]


@pytest.mark.parametrize("seed", range(16))
def test_any_small_table_is_drawn_whole_and_readably(seed):
    table, label, ask = random_table(seed)
    set_language("ko" if seed % 4 == 3 else "en")
    first, *others = ask
    shown = [panels.crowd(table, label, sorted_by=stage) for stage in range(3)]
    shown += [make(table, label, ask) for make in (panels.row_and_column, panels.area, panels.shrinking)]
    shown += [panels.ghosts(table, label, ask, m=7.3), panels.add_one(table, first, label), panels.graph(table, label)]
    shown += [panels.on_a_grid(table, label, ask, borrow) for borrow in (True, False) if others]
    for each in shown:
        for picture in both_widths(each):
            assert faults(picture) == [], picture.summary
    for stage, rows in zip(shown, [table, table, table.dropna(subset=first)], strict=False):
        for picture in both_widths(stage):
            drawn = Counter(mark.fill for mark in figures(picture))
            assert [drawn[ink] for ink in CLASS_COLOURS if drawn[ink]] == rows.groupby(label).size().tolist()
    np.testing.assert_allclose(shown[5].why.logs, fit(table, label, m=0).explain(ask).logs)


def test_a_fractional_count_is_part_of_a_figure():
    panel = panels.ghosts(datasets.people())

    def widths(ink):
        """Of the ghosts' outlines, and of what is filled in, as shares of a whole figure."""
        shapes = [mark for mark in panel.picture.marks if isinstance(mark, Shape)]
        whole, *_rest = sizes = [np.ptp([x for x, _y in mark.paths[-1]]) for mark in shapes]
        there = [size / whole for size, mark in zip(sizes, shapes, strict=True) if mark.dashed and mark.stroke == ink]
        return sum(there), sum(
            size / whole for size, mark in zip(sizes, shapes, strict=True) if mark.fill == tint(ink, 0.45)
        )

    assert widths(FEMALE) == (0, 0)
    for m, p in [(4, 0.25), (2.5, 0.2), (7.75, 0.9), (0.5, 1)]:
        panel.set(m=m, p=p)
        assert widths(FEMALE) == widths(MALE) == pytest.approx((m, m * p), abs=0.03)
        expected = NaiveBayes(m, p).fit(*datasets.people().pipe(lambda t: (t[["height", "weight"]], t["sex"])))
        pd.testing.assert_series_equal(panel.why.posterior, expected.explain([160, 80]).posterior)


def test_a_score_is_an_area():
    panel = panels.area(datasets.people())
    panel.set(prior=0.3, height=160)
    boxes = {
        mark.fill: np.ptp(mark.paths[0], axis=0).prod()
        for mark in panel.picture.marks[::-1]
        if getattr(mark, "fill", None)
    }
    square = boxes[tint(FEMALE, 0.14)] + boxes[tint(MALE, 0.14)]
    assert [boxes[FEMALE] / square, boxes[MALE] / square] == pytest.approx([0.3 * 0.6, 0.7 * 0.2])


def test_stepping_out_is_leave_one_out():
    trips = datasets.commute()
    accuracy = leave_one_out(trips.drop(columns="travel"), trips["travel"], alpha=[1])["accuracy"][0]
    assert panels.stepping_out(trips).set(row=15).summary.endswith(f"{round(15 * accuracy)} of 15")


def test_a_still_shows_what_the_live_panel_hides():
    panel = panels.washout(0.6)
    assert "N = 10," in panel.picture.summary and "p = 0.05 → 0.599" in texts(panel.still())


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda table: panels.crowd(table, feature="Wind"), "unknown column 'Wind'"),
        (lambda table: panels.add_one(table, "play"), "unknown column 'play'"),
        (lambda table: panels.on_a_grid(table[["wind", "play"]]), "two features or more"),
        (lambda table: panels.row_and_column(table, ask={"wind": None}), "needs a value for 'wind'"),
        (lambda table: panels.row_and_column(table).set(ask={"wind": "weak"}), "no control called 'wind'"),
        (lambda table: panels.ghosts(table, m=9), "from 0 to 8"),
        (lambda table: panels.stepping_out(table[:3]), "two rows or more in each class"),
        (lambda table: panels.lit_words(datasets.emails()[:5]), "up to 10 words"),
        (lambda table: panels.balance(3, 2), "count from 0 to the total"),
    ],
)
def test_or_they_say_what_they_need(call, cause):
    with pytest.raises(ValueError, match=cause):
        call(datasets.tennis())

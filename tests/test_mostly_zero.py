"""Measurements such as rainfall, where one value fills much of the column."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import norm

from nbcore import NaiveBayes, leave_one_out, panels, tune


def rainfall(seed, dry=(0.55, 0.55), means=(50, 100), usual=0, rows=3000):
    random = np.random.default_rng(seed)
    y = random.integers(2, size=rows)
    x = np.where(random.random(rows) < np.take(dry, y), usual, random.normal(np.take(means, y), 8))
    return pd.DataFrame({"x": x}), pd.Series(y)


@pytest.mark.parametrize("fit", [NaiveBayes().fit, tune])
@pytest.mark.parametrize(
    ("how", "best"),
    [
        ({}, 0.725),  # only the size tells
        ({"dry": (0.9, 0.4), "means": (70, 70)}, 0.75),  # only the zero tells
        ({"dry": (0.8, 0.5)}, 0.75),
        ({"usual": 75}, 0.725),
    ],
)
def test_both_the_zero_and_the_size_are_used(fit, how, best):
    model = fit(*rainfall(0, **how))
    assert model.kinds_ == {"x": "spike"}
    assert model.score(*rainfall(1, **how)) == pytest.approx(best, abs=0.025)


def test_tune_finds_a_usual_value_that_fills_less_than_half():
    how = {"dry": (0.4, 0.4), "means": (60, 80)}
    model = tune(*rainfall(0, **how))
    assert model.kinds_ == {"x": "spike"} and model.score(*rainfall(1, **how)) > 0.71


def test_by_hand():
    X, y = pd.DataFrame({"x": [0, 0, 0, 10, 14, 0, 0, 0, 0, 30, 40, None]}), list("aaaaabbbbbbb")
    model = NaiveBayes(m=0, kinds="spike").fit(X, y)
    assert model.explain([0]).scores.tolist() == pytest.approx([5 / 12 * 3 / 5, 7 / 12 * 4 / 6])
    wet = [5 / 12 * 2 / 5 * norm.pdf(20, 12, 8**0.5), 7 / 12 * 2 / 6 * norm.pdf(20, 35, 50**0.5)]
    assert model.explain([20]).scores.tolist() == pytest.approx(wet)
    assert np.exp(model.predict_joint_log_proba([[20], [None]])) == pytest.approx(np.array([wet, [5 / 12, 7 / 12]]))
    assert "x ≠ 0" in repr(model.explain([20])) and "x = 20" in repr(model.explain([20]))
    assert model.table("x")["a"].tolist() == pytest.approx([3 / 5, 2 / 5, 12, 8**0.5])


def test_leave_one_out_equals_refitting():
    X, y = rainfall(0, rows=40, means=(50, 60))
    refits = [NaiveBayes(m=2, kinds="spike").fit(X.drop(t), y.drop(t)) for t in X.index]
    losses = [-refit.predict_log_proba(X.loc[[t]])[0, y[t]] for t, refit in enumerate(refits)]
    assert leave_one_out(X, y, m=2, kinds="spike")["log_loss"][0] == pytest.approx(np.mean(losses))


def test_notebook_8_opens_such_a_table():
    X, y = rainfall(0, dry=(0.7, 0.7), rows=300)
    assert panels.own_data(X.assign(label=y)).model.kinds_ == {"x": "spike"}

"""What holds for every table."""

import tracemalloc
import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from nbcore import NaiveBayes, leave_one_out
from nbcore.model.arguments import Smoothing
from nbcore.model.leave_one_out import HeldOut
from nbcore.model.training import train

quick = settings(max_examples=60, derandomize=True, deadline=None, database=None, phases=[Phase.generate])
KINDS = {"a": "category", "b": "category", "text": "words", "tally": "counts", "x": "gaussian"}
row = st.fixed_dictionaries(
    {
        "a": st.sampled_from([None, *"pqrPR"]),
        "b": st.sampled_from([None, 1, 2, 3, 4, 5]),
        "text": st.none() | st.lists(st.sampled_from("uuuvvwxyz"), max_size=4).map(" ".join),
        "tally": st.none() | st.lists(st.sampled_from("uuuvvwxyz"), max_size=5).map(" ".join),
        "x": st.sampled_from([None, 0.1, 0.1, 0.3, 2.0, 5.5, 1e7]),
        "label": st.sampled_from("ABC"),
    }
)
tables = st.lists(row, min_size=2, max_size=10).map(lambda rows: pd.DataFrame(rows)[[*KINDS, "label"]])
ms = st.sampled_from([0, 0.5, 3])
ps = st.sampled_from(["uniform", "pooled", 0, 0.2, 1])


def for_each(p, columns=KINDS):
    """Word counts take no number for p."""
    return {name: "uniform" if name == "tally" and not isinstance(p, str) else p for name in columns}


def fit(table, m, p):
    return NaiveBayes(m, for_each(p), KINDS).fit(table.drop(columns="label"), table["label"])


@quick
@given(tables, ms, ps)
def test_tables_sum_to_one(table, m, p):
    model = fit(table, m, p)
    asked = [("a", value) for value in table["a"].dropna()] + [("text", word) for word in model.table("text").index]
    for column, value in asked:
        np.testing.assert_allclose(model.table(column, asked=value).sum(), 1)
    if len(words := model.table("tally")):
        np.testing.assert_allclose(words.sum(), 1)


@quick
@given(tables, ms, ps, st.permutations(list(KINDS)), st.integers(0, 99))
def test_row_and_column_order_do_not_matter(table, m, p, columns, seed):
    shuffled = table.sample(frac=1, random_state=seed)[[*columns, "label"]]
    X = table[list(KINDS)]
    np.testing.assert_allclose(*(fit(t, m, p).predict_joint_log_proba(X) for t in (table, shuffled)), atol=1e-7)


@quick
@given(tables)
def test_the_estimate_tends_to_p(table):
    for label, estimates in fit(table, 1e12, "pooled").table("a").items():
        assert estimates.to_dict() == pytest.approx(table["a"].value_counts(normalize=True).to_dict()), label


@quick
@given(tables, row, st.sampled_from(["uniform", "pooled"]))
def test_smoothing_leaves_no_zero(table, query, p):
    assert np.isfinite(fit(table, 0.01, p).predict_joint_log_proba([[query[name] for name in KINDS]])).all()


@quick
@given(tables, row, ms, ps)
def test_an_explanation_adds_up_to_the_prediction(table, query, m, p):
    model, cells = fit(table, m, p), [query[name] for name in KINDS]
    np.testing.assert_allclose(model.explain(cells).log_scores, model.predict_joint_log_proba([cells])[0], atol=1e-9)
    assert "posterior" in repr(model.explain(cells))


def assert_leave_one_out_equals_refitting(X, y, kinds):
    ps = [for_each(p, kinds) for p in ("uniform", "pooled", 0.2, 1)]
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        results = [leave_one_out(X, y, m=[0, 2.5], p=ps, kinds=kinds), leave_one_out(X, y, kinds=kinds, alpha=[0.5])]
    grid = [Smoothing(m, p) for m in (0, 2.5) for p in ps] + [Smoothing(alpha=0.5)]
    refits = [NaiveBayes(kinds=kinds).fit(X.drop(t), y.drop(t)) for t in X.index]
    rows = [refit.encode(X.loc[[t]]) for t, refit in enumerate(refits)]
    fast = HeldOut(train(X, y, kinds)).log_scores(grid)
    classes = sorted(set(y))
    for position, found in pd.concat(results, ignore_index=True).iterrows():
        verdicts, losses = [], []
        for t, refit in enumerate(refits):
            model = refit.smoothed(*grid[position])
            known = [classes.index(label) for label in model.classes_]
            np.testing.assert_allclose(fast[known, position, t], model.predict_joint_log_proba(rows[t])[0], atol=1e-6)
            verdicts.append(model.predict(rows[t])[0])
            logs = dict(zip(model.classes_, model.predict_log_proba(rows[t])[0], strict=True))
            losses.append(np.inf if verdicts[-1] is None else -logs.get(y[t], -np.inf))
        assert found["accuracy"] == pytest.approx(np.mean(y == verdicts))
        assert found["undecided"] == pytest.approx(verdicts.count(None) / len(y))
        assert found["log_loss"] == pytest.approx(np.mean(losses), rel=1e-7, abs=1e-6)


@settings(quick, max_examples=100)
@given(tables, st.sets(st.sampled_from(list(KINDS)), min_size=1).map(sorted))
def test_leave_one_out_equals_refitting(table, columns):
    assert_leave_one_out_equals_refitting(table[columns], table["label"], {name: KINDS[name] for name in columns})


@quick
@given(tables)
def test_leave_one_out_on_word_counts_equals_refitting(table):
    assert_leave_one_out_equals_refitting(table[["tally"]], table["label"], {"tally": "counts"})


@quick
@given(tables, st.randoms())
def test_scoring_only_some_rows_changes_none_of_them(table, random):
    training = train(table[list(KINDS)], table["label"], KINDS)
    rows = np.array(random.sample(range(len(table)), len(table) // 2))
    np.testing.assert_allclose(
        HeldOut(training, rows).log_scores([Smoothing()]), HeldOut(training).log_scores([Smoothing()])[:, :, rows]
    )


def test_a_class_with_one_row_is_named():
    with pytest.warns(UserWarning, match="single row: C"):
        result = leave_one_out([["x"], ["x"], ["y"], ["y"], ["y"]], list("AABBC"))
    assert result.loc[0, ["accuracy", "log_loss"]].tolist() == [0.8, np.inf]


def test_memory_does_not_grow_with_the_grid():
    random = np.random.default_rng(0)
    X, y = random.integers(4, size=(5000, 2)), random.integers(2, size=5000)
    peaks = []
    for size in (100, 1000):
        tracemalloc.start()
        assert len(leave_one_out(X, y, m=np.linspace(1, 9, size))) == size
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.2 * peaks[0]

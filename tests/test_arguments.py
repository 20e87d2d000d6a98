"""alpha, priors, word counts and `tune`."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone

from nbcore import NaiveBayes, datasets, leave_one_out, tune

X = pd.DataFrame({"two": list("ssttt"), "three": list("uuvvw"), "text": ["a a b", "a", "b c", "c c c", "c d"]})
Y = list("AAABB")


def fit(**arguments):
    return NaiveBayes(kinds={"text": "counts"}, **arguments).fit(X, Y)


def test_alpha_is_added_to_every_count_of_every_column():
    model = fit(alpha=1)
    assert model.table("two")["B"].tolist() == pytest.approx([1 / 4, 3 / 4])
    assert model.table("three")["B"].tolist() == pytest.approx([1 / 5, 2 / 5, 2 / 5])
    assert model.table("text")["B"].tolist() == pytest.approx([1 / 9, 1 / 9, 5 / 9, 2 / 9])
    assert "(0 + 1) / (2 + 3) = 0.2" in repr(model.explain({"three": "u"}))
    assert repr(clone(model)) == "NaiveBayes(alpha=1, kinds={'text': 'counts'})"


def test_pooled_p_for_counts_is_the_words_share_of_all_occurrences():
    assert fit(m=2).table("text", asked="c").loc["c", "A"] == pytest.approx((1 + 2 * 5 / 11) / (6 + 2))


@pytest.mark.parametrize(
    ("first", "change", "same"),
    [
        ({"m": 7, "p": "uniform"}, {"alpha": 2}, {"alpha": 2}),
        ({"alpha": 2}, {"m": 3}, {"m": 3, "p": "uniform"}),
        ({"alpha": 2}, {"p": "pooled"}, {"m": {"two": 4, "three": 6, "text": 8}}),
        ({"alpha": 2}, {"priors": {"A": 0.1}}, {"alpha": 2, "priors": {"B": 0.9}}),
        ({"priors": {"A": 0.1}}, {"m": 3}, {"m": 3, "priors": {"A": 0.1}}),
    ],
)
def test_smoothed_changes_only_what_is_given(first, change, same):
    np.testing.assert_allclose(fit(**first).smoothed(**change).predict_proba(X), fit(**same).predict_proba(X))


def test_priors_take_the_place_of_the_class_shares():
    assert fit(priors={"A": 0.25, "B": 0.75}).explain({}).posterior.tolist() == pytest.approx([0.25, 0.75])
    assert fit(priors=pd.Series({"b": 1 / 3})).prior().tolist() == pytest.approx([2 / 3, 1 / 3])
    assert "A scores 0 because of its prior" in repr(fit(priors={"A": 0}).explain(X.iloc[0]))


def test_word_counts_have_no_factor_for_absent_or_unseen_words():
    why = fit(m=0).explain({"text": "c zzz c"})
    assert why.scores.tolist() == pytest.approx([3 / 5 * (1 / 6) ** 2, 2 / 5 * (4 / 5) ** 2])
    assert "“c” 2 times" in repr(why) and "absent" not in repr(why) and "zzz" in why.left_out[-1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"p": 0.5}, "word counts in 'text' must be .* sums to 1"),
        ({"alpha": 1, "m": 2}, "alpha takes the place of m and p"),
        ({"alpha": -1}, "alpha must be a finite number"),
        ({"priors": {"A": 0.7, "B": 0.7}}, "priors sums to 1.4"),
        ({"priors": {"A": 0.2, "B": 0.2}}, "priors sums to 0.4"),
        ({"priors": {"C": 0.5}}, "priors names 'C'"),
        ({"priors": {"A": -0.1}}, "from 0 to 1"),
        ({"priors": [0.5, 0.5]}, "must map classes"),
    ],
)
def test_bad_arguments_name_their_cause(arguments, message):
    with pytest.raises(ValueError, match=message):
        fit(**arguments)


def mails():
    sample = datasets.emails()[::20]
    return sample[["text"]], sample["label"]


def adults():
    sample = datasets.adults(bin_width=5)[:80]
    return sample[["height", "weight"]], sample["sex"]


def mixed():
    texts, labels = mails()
    return texts.assign(long=texts["text"].str.len() > 900, size=texts["text"].str.len()), labels


@pytest.mark.parametrize("data", [mails, adults, mixed])
def test_tune_gives_the_fitted_model_that_its_table_puts_first(data):
    X, y = data()
    model = pickle.loads(pickle.dumps(tune(X, y)))
    chosen, search = model.search_.iloc[0], model.search_
    near = search[search["accuracy"] >= search["accuracy"].max() - 0.001]
    assert chosen["accuracy"] >= near["accuracy"].min() and chosen["log_loss"] == near["log_loss"].min()
    again = leave_one_out(X, y, model.m, model.p, model.kinds_, model.alpha).iloc[0]
    assert again[["accuracy", "log_loss"]].tolist() == pytest.approx(chosen[["accuracy", "log_loss"]].tolist())
    np.testing.assert_allclose(model.predict_log_proba(X), clone(model).fit(X, y).predict_log_proba(X))
    assert chosen["accuracy"] >= leave_one_out(X, y)["accuracy"][0] - 0.001, "the defaults are among those tried"


def test_tune_chooses_between_presence_and_counts_unless_told():
    texts, labels = ["good good good bad", "bad bad bad good"] * 10, ["up", "down"] * 10
    texts = [f"{text} n{n}" for n, text in enumerate(texts)]
    model = tune(texts, labels)
    assert model.kinds_ == {0: "counts"} and {kinds[0] for kinds in model.search_["kinds"]} == {"words", "counts"}
    assert all(kinds == {0: "words"} for kinds in tune(texts, labels, kinds={0: "words"}).search_["kinds"])
    assert not hasattr(model.smoothed(m=5), "search_")


def test_tune_ignores_copies_that_drown_a_better_column_unless_their_kind_is_given():
    random = np.random.default_rng(0)
    y = random.integers(2, size=600)
    weak = random.normal(0.5 * y)
    X = pd.DataFrame({"strong": random.normal(3 * y)} | {f"copy {n}": weak for n in range(12)})
    model = tune(X, y)
    ignored = [name for name, kind in model.kinds_.items() if kind == "ignored"]
    assert len(ignored) >= 8 and "strong" not in ignored and model.search_["kinds"][0] == model.kinds_
    assert model.score(X, y) == model.score(X.drop(columns=ignored), y) > NaiveBayes().fit(X, y).score(X, y) + 0.05
    assert f"The ignored columns: {ignored[0]}" in repr(model.explain(X.iloc[0]))
    assert set(tune(X, y, kinds="gaussian").kinds_.values()) == {"gaussian"}


@pytest.mark.parametrize("seed", range(5))
def test_tune_keeps_columns_that_all_help(seed):
    random = np.random.default_rng(seed)
    y = random.integers(2, size=200)
    assert set(tune(random.normal(y[:, None], size=(200, 6)), y).kinds_.values()) == {"gaussian"}


def test_tune_counts_numbers_that_no_bell_curve_fits():
    codes = np.arange(400) % 20
    model = tune(codes[:, None], codes % 2)
    assert model.kinds_ == {0: "category"} and model.score(codes[:, None], codes % 2) == 1


def test_an_ignored_column_may_hold_anything():
    odd = X.assign(tags=[["u"], {"v": 1}, None, (1, 2), 3])
    model = NaiveBayes(kinds={"tags": "ignored"}).fit(odd, Y)
    np.testing.assert_allclose(model.predict_proba(odd), NaiveBayes().fit(X, Y).predict_proba(X))
    np.testing.assert_allclose(model.explain(odd.iloc[0]).posterior, model.predict_proba(X)[0])


def test_tune_copes_with_only_measurements_and_with_a_class_of_one_row():
    assert len(tune([[1.1], [1.3], [5.1], [5.4]], list("aabb")).search_) == 1
    assert tune([["x"], ["x"], ["y"], ["y"], ["y"]], list("AABBC")).search_["accuracy"][0] == 0.8

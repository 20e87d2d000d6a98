"""Small inputs on which other tools go wrong."""

import unicodedata
from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

from nbcore import NaiveBayes, datasets, leave_one_out
from nbcore.model.tokens import words

T = pd.DataFrame({"h": list("ssttt"), "w": list("lllvv")})
Y = list("AAABB")


def fit(X=T, y=Y, m=2, p="uniform", **more):
    return NaiveBayes(m, p, **more).fit(X, y)


def posterior(model, row):
    """The posterior, which `explain` and `predict_proba` must agree on."""
    why = model.explain(row)
    np.testing.assert_allclose(model.predict_proba([row])[0], why.posterior)
    return why.posterior


@pytest.mark.parametrize(("h", "reason"), [("x", "h = x was never seen"), (None, "h is blank"), (" ", "h is blank")])
def test_an_unseen_or_blank_value_is_left_out(h, reason):
    assert posterior(fit(), [h, "v"])["B"] == pytest.approx(5 / 7)
    assert reason in repr(fit().explain([h, "v"]))


def test_a_blank_in_training_leaves_numerator_and_denominator():
    assert posterior(fit(T.assign(h=[None, *"sttt"])), ["s", "l"])["A"] == pytest.approx(48 / 53)


def test_a_class_with_no_rows_for_a_feature_gets_p():
    assert fit(T.assign(h=[*"sst", None, None]), m=0, p="pooled").table("h")["B"].tolist() == [2 / 3, 1 / 3]


def test_zeros_are_exact():
    model = fit(m=0)
    assert posterior(model, ["s", "v"]).isna().all()
    assert model.predict([["s", "v"], ["t", "v"]]).tolist() == [None, "B"]
    assert posterior(model, ["t", "v"]).tolist() == [0, 1]
    assert "No verdict" in repr(model.explain(["s", "v"]))
    assert "A scores 0 because of w = v" in repr(model.explain(["t", "v"]))


def test_columns_match_by_name():
    assert fit().predict_proba(pd.DataFrame({"w": ["l"], "h": ["t"]}))[0, 0] == pytest.approx(64 / 89)


@pytest.mark.parametrize("row", [(170, 60), (170.0, 60), ("170", "60"), (np.float32(170), " 60.0")])
def test_categories_match_by_value(row):
    model = fit(pd.DataFrame({"h": [160, 160, 170, 170, 170], "w": [50, 50, 50, 60, 60]}))
    assert posterior(model, row)["B"] == pytest.approx(75 / 91)


@pytest.mark.parametrize("dtype", ["float64", "float32", "Float64", "category", "str"])
def test_decimals_stay_apart(dtype):
    model = fit(pd.DataFrame({"x": [1.6, 1.6, 1.8, 1.8]}).astype(dtype), list("AABB"))
    for asked in (1.8, np.float32(1.8), float(np.float32(1.8))):
        assert posterior(model, [asked])["B"] == pytest.approx(3 / 4)


def test_three_classes():
    assert fit([[1], [0], [0]], list("ABC")).table(0).loc[1, "A"] == pytest.approx(2 / 3)


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_a_tie_in_every_column_order(order):
    X = np.array([list(row) for row in ["011", "001", "000", "110", "100", "000"]])[:, order]
    model = fit(X, list("AAABBB"))
    assert "A tie between A, B" in repr(model.explain([1, 1, 1]))
    assert model.predict([[1, 1, 1]])[0] == "A"


def test_two_thousand_features_do_not_underflow():
    model = fit([[1] * 2000, [0] * 2000], ["A", "B"])
    row = [1] * 1001 + [0] * 999
    assert posterior(model, row)["A"] == pytest.approx(4 / 5)
    assert "× 10⁻⁶" in repr(model.explain(row))


def test_one_class():
    assert posterior(fit(y=["A"] * 5), ["s", "v"]).tolist() == [1]


def test_labels_in_another_order_are_refused():
    with pytest.raises(ValueError, match="different indexes"):
        fit(y=pd.Series(Y)[::-1])
    pd.testing.assert_frame_equal(fit(y=pd.DataFrame(Y)).table("h"), fit().table("h"))


def test_columns_with_no_names_match_by_position():
    model = fit(T.to_numpy())
    assert model.score(T, Y) == model.score(model.encode(T.to_numpy()), Y) == 1
    np.testing.assert_allclose(model.predict_proba(T), fit().predict_proba(T.to_numpy()))


@pytest.mark.parametrize("text", ["", "zzz"])
def test_a_text_with_no_known_word(text):
    model = fit(["win cash", "win prize", "team lunch"], ["spam", "spam", "ham"])
    before = model.table(0)
    assert posterior(model, [text])["spam"] == pytest.approx(2187 / 3211)
    assert "no known word" in repr(model.explain(text))
    pd.testing.assert_frame_equal(model.table(0), before)


def test_words_in_any_script():
    assert len(fit(["돈 줘 지금", "밥 먹자"], ["spam", "ham"]).table(0)) == 5
    why = fit(["무료 쿠폰", "밥 먹자"], ["spam", "ham"]).explain(unicodedata.normalize("NFD", "무료 쿠폰"))
    assert [factor.value for factor in why.factors if factor.kind == "present"] == ["무료", "쿠폰"]
    assert words("किताब") == ["किताब"]
    assert words("STRASSE Straße a_b x2") == ["strasse", "strasse", "a", "b", "x2"]


def test_an_absent_word_can_be_to_blame_for_a_zero():
    model = fit(["win cash", "win prize", "team lunch", "cash lunch"], ["spam", "spam", "ham", "ham"], m=0)
    assert "spam scores 0 because of no “win”" in repr(model.explain("cash"))


def test_a_constant_gaussian_column_leaves_the_prior():
    model = fit([[0.1]] * 3, list("ABB"), kinds={0: "gaussian"})
    assert posterior(model, [7.0]).tolist() == pytest.approx([1 / 3, 2 / 3])


@pytest.mark.parametrize("scale", [1e6, 1e-6])
def test_the_unit_of_a_gaussian_column_does_not_matter(scale):
    X, y = datasets.adults().iloc[:60, :2], datasets.adults()["sex"][:60]
    scaled = X.assign(height=X["height"] * scale)
    np.testing.assert_allclose(fit(scaled, y).predict_proba(scaled), fit(X, y).predict_proba(X))


def test_a_gaussian_class_with_too_few_values_borrows_from_the_column():
    table = fit([[1.0], [3.0], [8.0], [None]], list("AABC"), kinds={0: "gaussian"}).table(0)
    np.testing.assert_allclose(table, [[2, 8, 4], [2**0.5, 13**0.5, 13**0.5]])


def test_kinds_are_guessed_and_shown():
    X = pd.DataFrame({"few": [1, 2] * 6, "many": range(12), "text": [f"item number {n}" for n in range(12)]})
    X = X.assign(fixed=pd.Categorical(range(12)), likert=["do not agree", "fully agree"] * 6, typed=X["many"].map(str))
    model = NaiveBayes().fit(X, list("AB") * 6)
    assert list(model.kinds_.values()) == ["category", "gaussian", "words", "category", "category", "gaussian"]
    assert "'many': 'gaussian'" in repr(model)
    assert "density" in repr(model.explain(X.iloc[0]))


def test_m_and_p_by_column():
    model = fit(m={"h": 4, "w": 0}, p={"h": {"s": 0.75}})
    assert model.table("h")["B"].tolist() == pytest.approx([3 / 6, 3 / 6])
    assert model.table("w")["B"].tolist() == [0, 1]


def test_smoothed_leaves_the_first_model_alone():
    model = fit()
    assert model.smoothed(m=0).table("h").loc["s", "B"] == 0
    assert model.table("h").loc["s", "B"] == 1 / 4


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: fit(m=-1), "m must be a finite number"),
        (lambda: fit(m=np.nan), "m must be a finite number"),
        (lambda: fit().smoothed(m=np.inf), "m must be a finite number"),
        (lambda: fit(p=1.5), "p must be"),
        (lambda: fit(p="laplace"), "p must be"),
        (lambda: fit(p={"h": {"s": 0.7, "t": 0.7}}), r"p\['h'\] sums to 1.4"),
        (lambda: fit(p={"h": {"x": 0.5}}), r"p\['h'\] names 'x'"),
        (lambda: fit(p=0.3).table("h"), "asked=value"),
        (lambda: fit(T[:0], []), "X has no rows"),
        (lambda: fit(y=Y[:4]), "one label for each row"),
        (lambda: fit(y=[None, *Y[1:]]), "no label for 1"),
        (lambda: fit(y=[" ", *Y[1:]]), "no label for 1"),
        (lambda: fit([[1]] * 12, np.arange(12) / 7), "look like continuous measurements"),
        (lambda: fit([[1]] * 3, [0, 1, np.inf]), "y contains infinity"),
        (lambda: fit(kinds={"h": "spike"}), "Gaussian column 'h' holds s"),
        (lambda: fit().explain({"h": ["s"]}), "one row"),
        (lambda: fit(y=[1, *Y[1:]]), "mixes numbers and text"),
        (lambda: fit(kinds={"x": "words"}), "kinds names the unknown column 'x'"),
        (lambda: fit(kinds={"h": "text"}), "kinds must map"),
        (lambda: fit(kinds={"h": "gaussian"}), "Gaussian column 'h' holds s"),
        (lambda: fit().table("x"), "unknown column 'x'"),
        (lambda: fit().explain({"x": 1}), "unknown column 'x'"),
        (lambda: fit().predict(T[["h"]]), "lacks the column 'w'"),
        (lambda: fit().predict([["s"]]), "one cell for each"),
        (lambda: fit().predict(fit().encode(T)), "other counts"),
        (lambda: NaiveBayes().predict(T), "Call fit"),
    ],
)
def test_bad_input_names_its_cause(attempt, message):
    with pytest.raises(ValueError, match=message):
        attempt()


@pytest.mark.parametrize("label", ["<b>x</b>", "<script>", "$5_$"])
def test_labels_stay_text(label):
    html = fit([[label], ["y"]], [label, "B"]).explain([label])._repr_html_()
    page = BeautifulSoup(html, "html.parser")
    assert page.get_text().count(label) == 3  # the heading, the factor and the verdict
    assert label not in html


def test_the_spam_filter_on_its_defaults():
    emails = datasets.emails()
    assert (len(emails), (emails["label"] == "spam").sum()) == (6046, 1896)
    train, test = datasets.split(emails)
    assert not set(train["text"]) & set(test["text"])
    model = NaiveBayes().fit(train[["text"]], train["label"])
    assert model.score(test[["text"]], test["label"]) >= 0.95
    shown = repr(model.explain(max(test["text"], key=len)))
    assert "weaker factors" in shown and "absent words" in shown and len(shown.splitlines()) < 16


@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize(("rows", "columns"), [(4000, 60), (30_000, 4)])
def test_many_measurements_are_scored_in_blocks_as_one_row_is(rows, columns, order):
    random = np.random.default_rng(0)
    X, y = np.asarray(random.normal(size=(rows, columns)), order=order), random.integers(3, size=rows)
    X[:, 0], X[-1, 1], X[-2] = 7, np.nan, np.nan  # a constant column, and blanks in the last block only
    before, model = X.copy(), NaiveBayes(kinds="gaussian").fit(X, y)
    some = [0, rows // 2, -3, -2, -1]
    np.testing.assert_allclose(model.predict_joint_log_proba(X)[some], [model.explain(X[t]).logs for t in some])
    np.testing.assert_allclose(model.table(1).loc["sd"], pd.Series(X[:, 1]).groupby(y).std())
    np.testing.assert_array_equal(X, before)


def test_very_long_texts_are_left_out_as_a_refit_leaves_them_out():
    random = np.random.default_rng(0)
    texts = pd.Series([" ".join(f"w{n}" for n in random.integers(40_000, size=30_000)) for _ in range(6)])
    y = pd.Series(list("ababab"))
    refits = [NaiveBayes(m=9, kinds="counts").fit(texts.drop(t), y.drop(t)) for t in range(6)]
    losses = [-refit.predict_log_proba(texts[[t]])[0, t % 2] for t, refit in enumerate(refits)]
    assert leave_one_out(texts, y, m=[1, 9], kinds="counts")["log_loss"][1] == pytest.approx(np.mean(losses))

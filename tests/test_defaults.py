"""Ordinary data on which a model's defaults could give a plausible wrong answer."""

import io
import re
import sys
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from scipy.stats import norm

from nbcore import NaiveBayes, datasets, leave_one_out, panels, report
from nbcore.display.colours import ZERO
from nbcore.exercises import check
from nbcore.model.tokens import words


def fit(cells, labels, **arguments):
    return NaiveBayes(**arguments).fit(pd.DataFrame({"x": cells}), list(labels))


def test_six_numbers_that_differ_are_measurements():
    assert fit([1.1, 1.3, 1.2, 5.1, 5.4, 5.2], "aaabbb").explain([5.3]).posterior["b"] > 0.99


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        ([161, 175, 168, 182, 175, 159], "gaussian"),
        (["1.1", "1.3", "1.2", "5.1", " 5.4", ""], "gaussian"),
        ([Decimal(n) / 7 for n in range(12)], "gaussian"),
        ([1, 2, 3, 4, 5, 3], "category"),
        ([0, 2, 7, 9, 10, 8], "category"),
        ([2019, 2020, 2021, 2022, 2023, 2024], "category"),
        ([160, 160, 170, 170, 180, 180], "category"),
        ([0] * 30 + list(range(100, 120)), "spike"),
        ([0] * 30 + [1, 2, 3, 4, 5] * 4, "category"),
        ([0] * 30 + [12, 24, 36, 48] * 5, "category"),
        ([40] * 30 + [12.5, 20, 35, 37.5, 60, 55], "spike"),
        (["这个产品很好", "质量很好", "这个产品很差", "质量很差"], "words"),
        (["とてもよかった", "つまらない映画"], "words"),
        (["北京", "上海", "广州", "深圳"], "category"),
        (["非常同意", "不太同意"] * 5, "category"),
    ],
)
def test_kinds(cells, kind):
    assert fit(cells, "ab" * (len(cells) // 2)).kinds_ == {"x": kind}


def test_a_column_that_is_nearly_always_zero_does_not_drown_a_good_one():
    random = np.random.default_rng(0)
    y = random.integers(2, size=4000)
    refund = np.where((y == 1) & (random.random(4000) < 0.02), random.uniform(5, 500, 4000), 0)
    X = pd.DataFrame({"good": random.normal(3.1 * y), "refund": refund})
    alone = NaiveBayes().fit(X[["good"]][:2000], y[:2000]).score(X[["good"]][2000:], y[2000:])
    for kinds in (None, {"refund": "gaussian"}):
        assert NaiveBayes(kinds=kinds).fit(X[:2000], y[:2000]).score(X[2000:], y[2000:]) > alone - 0.005 > 0.92


def test_a_gaussian_class_of_equal_values_takes_the_columns_variance():
    model = fit([10, 10, 1, 3], "aabb", kinds={"x": "gaussian"})
    assert model.table("x").loc["sd"].tolist() == pytest.approx([22**0.5, 2**0.5])
    result = leave_one_out(pd.DataFrame({"x": [10, 10, 5, 1, 3, 6]}), list("aaabbb"), kinds={"x": "gaussian"})
    assert 0.3 < result["log_loss"][0] < 2


@pytest.mark.parametrize(
    ("first", "second", "asked"),
    [("Yes", "No", "yes"), ("Yes", "No", " YES "), (True, False, "TRUE"), ("true", "false", True), (1, 0, "True")],
)
def test_a_value_matches_in_another_letter_case(first, second, asked):
    model = fit([first] * 3 + [second] * 4, "aaabbbb")
    assert model.predict([[asked]]).tolist() == model.explain([asked]).winners == ["a"]
    assert model.table("x").index.tolist() == [second, first]


def test_values_that_training_tells_apart_by_case_stay_apart():
    model = fit(["AA", "Aa", "Aa"], "abb")
    assert model.predict([["AA"], ["Aa"]]).tolist() == ["a", "b"] and model.explain(["aa"]).left_out


def test_every_spelling_of_true_is_one_value():
    assert fit([True, "TRUE", "true", "False"], "aaab", m=0).table("x")["a"].to_dict() == {True: 1, "False": 0}


def test_codes_that_differ_by_a_trailing_zero_stay_apart():
    model = fit(["3.1", "3.10", "3.2"], ["1.1", "1.10", "1.1"])
    assert model.predict([["3.1"], ["3.10 "]]).tolist() == model.classes_.tolist() == ["1.1", "1.10"]
    assert model.explain(["3.10"]).winners == ["1.10"] and model.score([["3.1"]], ["1.10"]) == 0


def test_categories_that_no_training_row_has_teach_nothing():
    texts = pd.Series(["buy now", "buy it", "see you", "see me", "buy pills"], dtype="category")
    assert list(fit(texts[:4], "aabb", kinds="words").table("x").index) == ["buy", "it", "me", "now", "see", "you"]


def test_a_date_matches_in_numpys_form_too():
    assert fit(pd.to_datetime(["2020-01-01", "2021-01-01"]), "ab").explain([np.datetime64("2021-01-01")]).winners == [
        "b"
    ]


def test_labels_are_trimmed_and_match_by_value():
    assert fit(list("xxy"), ["male ", "male", "female"]).classes_.tolist() == ["female", "male"]
    X = [["x"], ["x"], ["y"], ["y"]]
    assert NaiveBayes().fit(X, [0, 0, 1, 1]).score(X, ["0", "0", "1", "0"]) == 0.75
    assert NaiveBayes().fit(X, list("0011")).score(X, [0.0, 0, 1, 7]) == 0.75
    assert NaiveBayes().fit(X, list("0011")).predict(X).tolist() == list("0011")
    assert NaiveBayes().fit(X, ["no", "no", "yes", "yes"]).score(X, ["No", "no ", "YES", "maybe"]) == 0.75


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("☎️Free ✔️Cash ✔️Now", ["free", "cash", "now"]),
        ("1️⃣ fr\u200dee 👩\u200d👩 of\u00adfer", ["1⃣", "free", "offer"]),
        ("\u0301a -\u0301\u0302b cafe\u0301", ["a", "b", "café"]),
        ("iPhone很好 すごい。쿠폰을", ["iphone", "很", "好", "す", "ご", "い", "쿠폰을"]),
    ],
)
def test_what_a_word_is(text, expected):
    assert words(text) == expected


def test_emoji_do_not_hide_the_words_after_them():
    mails = datasets.toy_mails()
    model = NaiveBayes(m=0).fit(mails["text"], mails["label"])
    assert model.explain("☎️Free ✔️Cash ✔️Now").posterior["spam"] == pytest.approx(0.957, abs=5e-4)


def test_chinese_reviews():
    assert fit(["这个产品很好", "质量很好", "这个产品很差", "质量很差"], "ggbb").explain("服务很好").winners == ["g"]


def test_only_a_probability_of_zero_is_painted_as_one():
    assert ZERO not in fit([0, 1, 0, 1], [0, 0, 1, 1], m=0).explain([0])._repr_html_()
    assert fit([0, 1], "ab", m=0).explain([0])._repr_html_().count(ZERO) == 3  # b's factor, score and posterior


@pytest.mark.parametrize(
    ("spam", "good", "said"),
    [("spam", "valid", {}), (1, 0, {}), ("Spam", "Ham", {}), (True, False, {}), ("ad", "work", {"spam": "ad"})],
)
def test_a_perfect_filter_is_reported_as_one_whatever_its_labels(spam, good, said):
    mails = pd.DataFrame({"text": ["win cash", "win a prize", "team lunch"] * 4, "label": [spam, spam, good] * 4})
    model = NaiveBayes(kinds={"text": "words"}).fit(mails[["text"]], mails["label"])
    table = report(mails, model, model, **said)
    assert table["right"].tolist() == ["33.3%", "100.0%", "100.0%"] and table.index.is_unique
    assert table["spam caught"].tolist() == ["0.0%", "100.0%", "100.0%"]
    assert re.search(
        r"under 1% \(4\): .* / 0.00%; over 99% \(8\): .* / 100.00%", panels.reliability(model, mails, **said).summary
    )
    assert "spam caught 100.0%" in panels.smoothing(model, mails, "win", **said).picture.summary


def test_report_asks_which_class_is_spam_and_refuses_unknown_labels():
    mails = pd.DataFrame({"text": ["win cash", "team lunch"], "label": ["ad", "work"]})
    model = NaiveBayes().fit(mails[["text"]], mails["label"])
    with pytest.raises(ValueError, match=r"Which of \['ad', 'work'\] is spam"):
        report(mails, model)
    with pytest.raises(ValueError, match="names 'ham'"):
        report(mails.assign(label=["ad", "ham"]), model, spam="ad")


@pytest.mark.parametrize("encoding", ["cp1252", "cp949", "ascii"])
def test_explanations_and_feedback_print_in_any_encoding(encoding, monkeypatch):
    X = pd.DataFrame({"text": ["win cash", "무료 é"], "x": [1.5, 2.5]})
    why = NaiveBayes(m=1e-9, kinds={"text": "words", "x": "gaussian"}).fit(X, ["a", "b"]).explain(["cash 무료", 2])
    monkeypatch.setattr(sys, "stdout", output := io.TextIOWrapper(io.BytesIO(), encoding))
    print(why, check("3.1", 4 / 25 * 5 / 12), flush=True)
    printed = output.buffer.getvalue().decode(encoding)
    assert " x 10^-10" in printed and "1 - P(word" in printed and ("무료" in printed) == (encoding == "cp949")


@pytest.mark.parametrize("y", [np.array([["a"], ["b"]]), [["a"], ["b"]]])
def test_labels_as_a_column(y):
    assert NaiveBayes().fit([["x"], ["y"]], y).score([["x"], ["y"]], y) == 1


def test_lists_of_words_are_texts():
    tokens = [["win", "cash"], ["team", "lunch", "now"], ["win"]]
    model = NaiveBayes().fit(pd.Series(tokens), list("aba"))
    assert model.kinds_ == {0: "words"} and model.predict(pd.Series([["lunch", "now"], ["cash"]])).tolist() == [
        "b",
        "a",
    ]
    assert model.explain(["lunch", "now"]).winners == model.explain({0: ["lunch", "now"]}).winners == ["b"]
    with pytest.raises(ValueError, match=r"pd.Series\(X\)"):
        NaiveBayes().fit(tokens, list("aba"))


def test_too_many_classes_are_refused_with_the_limit():
    with pytest.raises(ValueError, match="100,000 classes, and the limit is 10,000"):
        NaiveBayes().fit(np.arange(100_000)[:, None], np.arange(100_000))


def test_thai_has_no_spaces_and_is_still_classified():
    texts = ["อาหารร้านนี้ดีมาก", "บริการของเขาดีจริง", "อาหารร้านนี้แย่มาก", "บริการของเขาแย่จริง"]
    model = NaiveBayes().fit(texts, ["good", "good", "bad", "bad"])
    assert words("ดีมาก") == ["ดี", "มา", "ก"] and model.kinds_ == {0: "words"}
    assert model.predict(["ห้องพักดี", "ห้องพักแย่"]).tolist() == ["good", "bad"]


@pytest.mark.parametrize("both", ["Spreadsheets (Excel, Sheets, Numbers)", "Books, notes, and slides"])
def test_an_option_that_holds_a_comma_stays_one(both):
    answers = ["Python, pandas", f"Python, {both}", both, f"pandas, {both}", "SQL, Julia, Python", "SQL, Julia"]
    model = NaiveBayes(m=0, kinds="options").fit(answers, list("aabbab"))
    assert set(model.table(0).index) == {"Python", "pandas", both, "SQL", "Julia"}
    assert model.table(0).loc[both].tolist() == [1 / 3, 2 / 3]
    assert model.explain([both, "Julia"]).left_out == []


def test_encoded_measurements_stay_as_they_were_and_a_column_may_be_called_nan():
    X, y = np.random.default_rng(0).normal(size=(20, 2)), [0, 1] * 10
    model = NaiveBayes().fit(pd.DataFrame(X, columns=[1, np.nan]), y)
    rows, before = model.encode(X), model.predict_proba(X)
    X[:] = 0
    np.testing.assert_allclose(model.predict_proba(rows), before)


@pytest.mark.parametrize("rows", [11, 40, 101, 3000])
def test_a_sample_of_the_rows_guesses_as_all_of_them_do(rows):
    random = np.random.default_rng(rows)
    bell, shares = random.normal(size=rows), np.linspace(0, 1, 21)
    X = {f"spike {share}": np.where(random.random(rows) < share, 0, bell) for share in shares}
    X |= {f"blanks {share}": np.where(random.random(rows) < share, np.nan, bell.round(1)) for share in shares}
    X |= {f"{count} values": random.integers(count, size=rows) for count in (2, 10, 11, 12, 50)}
    X["every other row"] = np.where(np.arange(rows) % 2 * (np.arange(rows) > 2), bell, 0)
    table = pd.DataFrame(X)
    expected = NaiveBayes().fit(table.astype(object), bell > 0).kinds_  # such columns are never sampled
    assert NaiveBayes().fit(table, bell > 0).kinds_ == expected and expected["spike 0.0"] == "gaussian"


def test_gaussian_columns_together_are_each_as_alone():
    random = np.random.default_rng(0)
    X = pd.DataFrame(random.normal(size=(30_000, 4)) * [1, 1e6, 1, 1e-6] + [0, 0, 1e9, 0], columns=list("abcd"))
    X, y = X.mask(random.random(X.shape) < 0.1), pd.Series(random.integers(3, size=len(X)))
    expected = np.log(y.value_counts(normalize=True).sort_index().to_numpy())
    for _name, cells in X.items():
        logs = norm.logpdf(cells.to_numpy()[:, None], cells.groupby(y).mean(), cells.groupby(y).std())
        expected = expected + np.nan_to_num(logs)
    model = NaiveBayes().fit(X, y)
    for rows in (X, X[list("dcba")], X.to_numpy(), X.astype("Float64")):
        np.testing.assert_allclose(model.predict_joint_log_proba(rows), expected, atol=1e-5)
    assert model.predict_proba(X[:0]).shape == (0, 3)


def test_a_report_takes_the_columns_that_predict_takes():
    table = pd.DataFrame({"a": list("xxyy"), "b": list("uvuv"), "label": ["spam", "spam", "ham", "ham"]})
    X, y = table[["a", "b"]], table["label"]
    ignoring = NaiveBayes(kinds={"b": "ignored"}).fit(X, y)
    assert report(table.drop(columns="b"), ignoring)["right"].iloc[-1] == "100.0%"
    assert report(table, NaiveBayes().fit(X.to_numpy(), y))["right"].iloc[-1] == "100.0%"
    with pytest.raises(ValueError, match="lacks the column 'b'"):
        report(table.drop(columns="b"), NaiveBayes().fit(X, y))


def test_m_may_be_a_series_as_p_may():
    model = NaiveBayes(m=pd.Series({"a": 3})).fit(pd.DataFrame({"a": ["x", "y"], "b": ["u", "v"]}), ["A", "B"])
    assert model.table("a").loc["x", "A"] == (1 + 3 / 2) / (1 + 3)
    assert model.table("b").loc["u", "A"] == (1 + 1 / 2) / (1 + 1)

"""What the notebooks conclude from one sample holds on others, and nobody sees an answer before choosing to."""

import ast
import re
from functools import cache
from pathlib import Path
from zlib import crc32

import nbformat
import numpy as np
import pytest
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, precision_score, recall_score
from sklearn.naive_bayes import MultinomialNB

from nbcore import NaiveBayes, datasets, leave_one_out, panels, report
from nbcore.bundled import edition
from nbcore.model import tokens

NOTEBOOKS = {path.name.split("_")[0]: nbformat.read(path, 4) for path in sorted(edition("en").glob("*.ipynb"))}
other_splits = pytest.mark.parametrize("salt", [b"a", b"b", b"c"])


@cache
def mails(salt):
    """Three fifths to train on, with their presence model, and two fifths to test on."""
    table = datasets.emails().drop_duplicates("text")
    held_out = table["text"].map(lambda text: crc32(text.encode() + salt) % 5 < 2)
    train = table[~held_out]
    return train, table[held_out], NaiveBayes(m=0).fit(train[["text"]], train["label"])


def accuracy(model, test):
    return model.score(test[["text"]], test["label"])


@other_splits
def test_zeros_are_the_rule_and_one_imaginary_email_beats_the_fair_rival(salt):
    _train, test, model = mails(salt)
    zeros = np.isinf(model.predict_joint_log_proba(test[["text"]]))
    assert zeros.any(axis=1).mean() > 0.9 and 0.2 < zeros.all(axis=1).mean() < 0.35
    lone = zeros.sum(axis=1) == 1
    assert np.mean(zeros[lone, 1] == (test["label"] == "good")[lone]) > 0.9  # it hits the wrong class
    right = report(test, model, model.smoothed(1), deliver=True)["right"].str[:-1].astype(float)
    nothing, _strict, fair, smoothed = right
    assert nothing + 10 < fair < smoothed - 8


@other_splits
def test_which_settings_win_on_the_emails(salt):
    train, test, model = mails(salt)
    assert accuracy(model, train) >= accuracy(model.smoothed(1), train) > accuracy(model.smoothed(100), train)
    assert abs(accuracy(model.smoothed(20), test) - accuracy(model.smoothed(1), test)) < 0.01
    assert np.mean(model.smoothed(20, 0.5).predict(test[test["label"] == "spam"][["text"]]) == "spam") < 0.1
    chosen = accuracy(model.smoothed(100, 0.001), test)
    counts = accuracy(NaiveBayes(alpha=1, kinds="counts").fit(train[["text"]], train["label"]), test)
    assert chosen > accuracy(model.smoothed(2, 0.5), test) + 0.02 and counts > chosen - 0.005
    losses = leave_one_out(train[["text"]], train["label"], [1, 100, 10_000])["log_loss"]
    assert losses[0] > np.log(2) and losses.is_monotonic_decreasing

    words = CountVectorizer(analyzer=tokens.words)
    logistic = LogisticRegression().fit(words.fit_transform(train["text"]), train["label"])
    assert abs(logistic.score(words.transform(test["text"]), test["label"]) - counts) < 0.01


@other_splits
def test_naive_bayes_leads_logistic_regression_on_a_few_dozen_emails_only(salt):
    train, test, _model = mails(salt)
    words = CountVectorizer(analyzer=tokens.words)
    X, X_new = words.fit_transform(train["text"]), words.transform(test["text"])

    def lead(size, seed):
        rows = np.random.default_rng(seed).choice(len(train), size, replace=False)
        seen, y = X[rows].getnnz(axis=0) > 0, train["label"].iloc[rows]
        models = [model.fit(X[rows][:, seen], y) for model in (MultinomialNB(), LogisticRegression())]
        naive_bayes, logistic = (model.score(X_new[:, seen], test["label"]) for model in models)
        return naive_bayes - logistic

    at_20, at_30, at_200 = (np.mean([lead(size, seed) for seed in range(20)]) for size in (20, 30, 200))
    assert min(at_20, at_30) > 0.02 and abs(at_200) < 0.015


@other_splits
def test_the_filter_is_too_sure_of_good_and_a_threshold_costs_recall(salt):
    _train, test, model = mails(salt)
    said, is_spam = model.smoothed(1).predict_proba(test[["text"]])[:, 1], test["label"] == "spam"
    assert is_spam[said < 0.01].mean() > 100 * said[said < 0.01].mean()
    assert is_spam[said < 0.01].mean() > 1 - is_spam[said > 0.99].mean()

    chosen, shares = model.smoothed(100, 0.001), []
    panel, log_odds = panels.threshold(chosen, test), np.diff(chosen.predict_joint_log_proba(test[["text"]]))[:, 0]
    for threshold in (0, 20):
        blocked = log_odds > threshold
        shares.append([precision_score(is_spam, blocked), recall_score(is_spam, blocked)])
        (_good, wrongly), (missed, _caught) = counts = confusion_matrix(is_spam, blocked).tolist()
        expected = "{}, precision {:.1%}, recall {:.1%}, cost ".format(counts, *shares[-1])
        assert f"{expected}7 × {wrongly} + {missed} = " in panel.set(threshold=threshold, cost=7).summary
    precision_gain, recall_gain = np.diff(shares, axis=0)[0]
    assert -recall_gain > 3 * precision_gain >= 0

    panel.buttons["Cheapest on these e-mails"].click()
    costs = [7 * (log_odds[~is_spam] > t).sum() + (log_odds[is_spam] <= t).sum() for t in np.arange(-40, 40.5, 0.5)]
    assert panel.picture.summary.endswith(f"= {min(costs)}")


def test_the_adults_in_other_samples():
    both, results = ["height", "weight"], []
    for seed in range(100, 115):
        adults = datasets.adults().sample(frac=1, random_state=seed)
        X, y = adults[both], adults["sex"]
        trials = [(NaiveBayes(), X), (NaiveBayes(), X[["height"]]), (QuadraticDiscriminantAnalysis(), X)]
        trials += [(NaiveBayes(kinds="category"), (X + seed * 0.37 * width) // width) for width in (1, 5, 10)]
        trials += [(NaiveBayes(), X[["height"] * 10].to_numpy())]
        results.append([model.fit(X[:200], y[:200]).score(X[200:], y[200:]) for model, X in trials])
    naive, height, correlated, of_1, of_5, of_10, copies = np.mean(results, axis=0)
    assert 0.005 < height - naive < 0.02 and 0.005 < correlated - naive < 0.02
    assert of_1 + 0.03 < of_10 < naive and of_5 < naive and abs(copies - height) < 0.003


def test_the_missing_arrow_changes_several_times_as_many_verdicts_as_it_costs():
    results = []
    for seed in range(100, 115):
        adults = datasets.adults().sample(frac=1, random_state=seed)
        X, y = adults[["height", "weight"]], adults["sex"]
        naive, tilted = (
            each.fit(X[:200], y[:200]).predict(X[200:]) for each in (NaiveBayes(), QuadraticDiscriminantAnalysis())
        )
        results.append([np.mean(naive != tilted), np.mean(tilted == y[200:]) - np.mean(naive == y[200:])])
    differ, lost = np.mean(results, axis=0)
    assert 0.06 < differ < 0.085 and 0.005 < lost < 0.02


def test_uniform_beats_pooled_more_often_than_not_and_by_under_a_point():
    adults, ms = datasets.adults(bin_width=5), np.geomspace(0.1, 1000, 41)

    def accuracy(few, p):
        X, others = few[["height", "weight"]], adults.drop(few.index)
        m = ms[leave_one_out(X, few["sex"], ms, [p])["log_loss"].idxmin()]
        return NaiveBayes(m, p).fit(X, few["sex"]).score(others[["height", "weight"]], others["sex"])

    samples = [adults.sample(60, random_state=seed) for seed in range(100, 200)]
    leads = np.array([accuracy(few, "uniform") - accuracy(few, "pooled") for few in samples])
    assert 0.6 < np.mean(leads > 0) < 0.85 and 0 < leads.mean() < 0.01


@other_splits
def test_the_imaginary_count_alone_does_not_settle_the_accuracy(salt):
    _train, test, model = mails(salt)
    assert accuracy(model.smoothed(100, 0.001), test) > accuracy(model.smoothed(1000, 0.0001), test) + 0.02
    laplace = accuracy(model.smoothed(2, 0.5), test)
    assert accuracy(model.smoothed(0), test) < laplace < accuracy(model.smoothed(0.1, 0.5), test)
    assert laplace < accuracy(model.smoothed(2, 0.01), test)


def test_at_every_age_shoe_size_says_next_to_nothing_of_reading():
    panel = panels.children()
    overall, *by_age = (
        float(panel.set(age=age).summary.split(": ")[1].replace("−", "-")) for age in [None, *range(6, 12)]
    )
    assert overall > 3 * max(map(abs, by_age))


def test_the_voucher_pushes_by_about_seven():
    train = datasets.emails("train")
    good, spam = NaiveBayes(m=1).fit(train[["text"]], train["label"]).table("text").loc["voucher"]
    assert round(np.log(spam / good)) == -7 and spam == pytest.approx(0.0011 / 1124, rel=0.01)


def test_no_notebook_before_the_sixth_touches_the_sealed_emails():
    parts = [set(datasets.emails(part)["text"]) for part in ("train", "test", "sealed")]
    assert sum(map(len, parts)) == len(set.union(*parts)) == datasets.emails()["text"].nunique()
    for number, notebook in NOTEBOOKS.items():
        used = re.findall(
            r"emails\((.*?)\)", " ".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
        )
        assert sorted(set(used) - {'"train"', '"test"'}) == (['"sealed"'] if number == "06" else [])


def shown(cell):
    outputs = [output.get("text") or output.data["text/plain"] for output in cell.get("outputs", ())]
    return " ".join([cell.source, *outputs])


GIVEAWAYS = {
    "1A": r"0\.83\b|passes \$5/6|\*\*Type\*\* 5/6|5 to 1",
    "2A": r"0\.04 to|0\.571|outvote",
    "2B": r"82%|gap has closed",
    "3A": r"win free cash now|\"free lunch\" is good",
    "4A": r"0\.76",
    "4B": r"9[23]%",
    "5A": r"0\.75\b|3/4",
    "5B": r"\b(890|900)\b",
    "5C": r"4\.9%| 5%|almost no spam",
    "6A": r"82\.0%|recall falls",
    "7A": r"chases noise",
    "7B": r"98(\.3)?% sure|sure 98",
    "7C": r"fifth",
    "7D": r"regression 98|two test e-mails",
}


def test_each_prediction_is_answered_at_the_end_and_not_on_the_way():
    asked = []
    for notebook in NOTEBOOKS.values():
        texts = [re.sub("(?m)^> - .*", "", shown(cell)) for cell in notebook.cells]  # without the choices
        for position, text in enumerate(texts):
            for name in re.findall(r"Predict first \((\w+)\)", text):
                end = texts.index("## Answers to the predictions")
                assert [answer for answer in texts[end:] if f"<summary>Answer {name}<" in answer]
                assert not re.search(GIVEAWAYS[name], " ".join(texts[position:end])), name
                asked.append(name)
    assert asked == list(GIVEAWAYS)


@pytest.mark.parametrize("language", ["en", "ko"])
def test_each_answer_starts_with_one_of_its_choices_and_their_places_vary(language):
    text = "\n".join(
        cell.source for path in sorted(edition(language).glob("*.ipynb")) for cell in nbformat.read(path, 4).cells
    )
    choices = [re.findall("> - (.*)", each) for each in re.findall(r"(?m)(?:^> - .*\n)+", text)]
    answers = re.findall(r"\d[A-Z]</summary>\s+\*\*(.*?)\.\*\*", text)
    places = [each.index(answer) for each, answer in zip(choices, answers, strict=True)]
    assert len(places) == len(GIVEAWAYS) and max(map(places.count, places)) <= len(places) / 2
    assert sum(place == len(each) - 1 for place, each in zip(places, choices, strict=True)) <= 3


def test_the_spoken_path_is_about_fifty_slides():
    slides = 0
    for number in ("01", "02", "03", "04", "05"):
        cells = NOTEBOOKS[number].cells
        end = next(at for at, cell in enumerate(cells) if cell.source.startswith("## What we learned"))
        slides += sum(cell.metadata.get("slideshow", {}).get("slide_type") == "slide" for cell in cells[: end + 1])
    assert 45 <= slides <= 53


@pytest.mark.parametrize("number", NOTEBOOKS)
def test_results_are_tables_or_sentences(number):
    for cell in NOTEBOOKS[number].cells:
        assert not re.search(r"dtype: |np\.float", shown(cell)), cell.id


@pytest.mark.parametrize("number", NOTEBOOKS)
def test_no_cell_takes_a_name_that_the_manual_gives_to_the_lecturer(number):
    hers = set(re.findall(r"^>>> (\w+) =", Path("docs/teaching.md").read_text(), re.MULTILINE))
    code = "\n".join(cell.source for cell in NOTEBOOKS[number].cells if cell.cell_type == "code")
    stored = [node for node in ast.walk(ast.parse(code)) if isinstance(getattr(node, "ctx", None), ast.Store)]
    assert "table" in hers and not hers & {getattr(node, "id", "") for node in stored}

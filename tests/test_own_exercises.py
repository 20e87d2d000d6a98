"""Fair marking, and exercises that a lecturer makes herself."""

import math
from decimal import Decimal
from fractions import Fraction
from statistics import NormalDist

import numpy as np
import pandas as pd
import pytest

from nbcore import NaiveBayes, datasets
from nbcore.exercises import Exercise

RIGHT = {
    1874: ["1,874", (1, 874), "1 874", "2 + 3*(5^4 - 1)"],
    6 / 11: [
        0.55,
        "0,55",
        (0, 55),
        "0,545",
        "54,545%",
        55,
        "55%",
        "0.55",
        "6/11",
        "54.5 %",
        0.545,
        54.55,
        Fraction(6, 11),
        Decimal("0.55"),
    ],
    5 / 11: [np.float32(0.45), np.float32(5 / 11), np.float64(0.455), np.int64(45)],
    0.503: [0.50, "0.50", 50, "50%"],
    0.0996: [0.10, 10, 0.0996],
    0.125: [0.12, 0.13, 12.5, 13],
    0.0053: ["0.53%", 5.3e-3],
    1.0: [1, 100, "100%"],
    0: [0, 0.0, "0%"],
    -12.345: [-12, "−12.3"],
    127: [127, 127.0, "127"],
    2**70 - 1: [2**70 - 1],
}
WRONG = {
    1 / 2: [0.503, 0.51, 50.3, 5],
    6 / 11: [0.5, 0.54, "0.550", "11/20", Fraction(11, 20), "0.55%", 5.5, math.nan, math.inf, 10**400],
    0.1004: [0.099],
    0.125: [0.1, 0.14],
    0.0053: [0.53, 0.01],
    1e-15: [0, 2e-15],
    1.64: [164, "164%"],
    127: [130, 127.4, 12700],
    2**70 - 1: [2**70],
    0.25: [
        "",
        "a quarter",
        "1/0",
        "1//4",
        "1 1/4",
        "2,5,",
        (0.25,),
        (0, 0),
        "%",
        [0.25],
        pd.Series([0.25]),
        0.25j,
        None,
    ],
}


@pytest.mark.parametrize(("key", "answer"), [(key, answer) for key in RIGHT for answer in RIGHT[key]])
def test_right_to_the_digits_given(key, answer):
    assert Exercise(key).check(answer).text == "Right."


@pytest.mark.parametrize(("key", "answer"), [(key, answer) for key in WRONG for answer in WRONG[key]])
def test_not_right(key, answer):
    assert Exercise(key).check(answer).right is False


def test_percentages_are_only_for_probabilities():
    assert not Exercise(0.41, percent=False).check(41).right
    assert '"0.53%"' in Exercise(0.0053).check(0.53).text


def test_true_or_false():
    exercise = Exercise(False, {"A density is no probability.": True})
    assert exercise.check(np.False_).right and "A density" in exercise.check(True).text


def test_mistakes_are_rounded_as_the_key_is():
    exercise = Exercise(6 / 11, {"Thirds.": 2 / 3, "Near.": 0.548, "Same.": 12 / 22, "One.": 0.2, "Two.": 0.2})
    assert {exercise.check(answer).text for answer in (0.667, 2 / 3, "66.7%", "2/3")} == {"Not yet. Thirds."}
    for perhaps in (0.67, 67, 0.4 / 0.6001):
        assert exercise.check(perhaps).text == "Not yet. If your working gave 0.6667, this may be why: Thirds."
    assert exercise.check(0.55).right and "more digits" in exercise.check(0.55).text
    assert exercise.check(0.545).text == "Right." and exercise.check(0.548).text == "Not yet. Near."
    assert "(1) One. (2) Two." in exercise.check(0.2).text


def test_a_number_that_is_near_a_slip_by_chance_is_not_accused_of_it():
    exercise = Exercise(0.8, {"Slip.": 0.5032})
    for guess in (0.5, 50, "1/2", "151/300", 0.504, 0.5031):
        assert "Slip." not in exercise.check(guess).text


def test_a_slip_that_is_near_the_right_number_is_still_a_slip():
    assert Exercise(6 / 11, {"Slip.": 409 / 750}).check(409 / 750).text == "Not yet. Slip."


def test_densities_may_be_rounded_as_a_textbook_prints_them():
    loans = {
        "home": list("ynnynnynnn"),
        "status": list("smsmdmdsms"),
        "income": [125, 100, 70, 120, 95, 60, 220, 85, 75, 90],
    }
    model, question = NaiveBayes(m=0).fit(loans, list("nnnnynnyny")), ["n", "m", 120]
    score = Exercise.score(model, question, "n")
    for exercise in score, Exercise(score.key.right):
        for answer in (4 / 7 * 4 / 7 * 0.0072 * 0.7, "4/7*4/7*0.0072*0.7"):
            assert exercise.check(answer).text == "Right."
        assert not exercise.check("4/7*4/7*0.0073*0.7").right
    assert score.check(0.00165).right and not score.check(0.00166).right
    assert Exercise.score(model, ["n", "s", 120], "y").check(2 / 3 * 1.2e-9 * 0.3).right  # 1.2% from the exact one


def named(exercise, answer, phrase):
    feedback = exercise.check(answer)
    return phrase in feedback.text and feedback.right is False


def three_classes(**arguments):
    return NaiveBayes(**arguments).fit({"x": list("aababbabb")}, list("AAABBCCCC"))


def test_three_classes():
    scores = np.array([3 / 9 * 3 / 5, 2 / 9 * 2 / 4, 4 / 9 * 2 / 6])
    shares = scores / scores.sum()
    exercise = Exercise.posterior(three_classes(alpha=1), {"x": "a"}, "A", {"Mine.": 0.9})
    assert exercise.check(shares[0]).right and exercise.solution().winners == ["A"]
    assert named(exercise, shares[2], "posterior of C") and named(exercise, 0.9, "Mine.")
    assert named(exercise, 1 - shares[0], "none of the usual")
    assert not any(character.isdigit() for character in repr(exercise))


def test_given_priors():
    exercise = Exercise.score(three_classes(m=0, priors={"A": 0.9, "B": 0}), ["a"], "A")
    assert exercise.check(0.9 * 2 / 3).right
    assert named(exercise, 3 / 9 * 2 / 3, "priors that are given") and named(exercise, 2 / 3, "forgot the prior")


@pytest.mark.parametrize("question", [{}, {"x": "unseen"}])
def test_with_no_factors_the_prior_is_the_answer(question):
    assert Exercise.posterior(three_classes(), question, "C").check(4 / 9).text == "Right."
    assert Exercise.score(three_classes(), question, "C").check(4 / 9).text == "Right."


def test_word_counts():
    texts = ["Chinese Beijing Chinese", "Chinese Chinese Shanghai", "Chinese Macao", "Tokyo Japan Chinese"]
    model = NaiveBayes(kinds={0: "counts"}, alpha=1).fit(texts, ["china", "china", "china", "other"])
    exercise = Exercise.score(model, "Chinese Chinese Chinese Tokyo Japan", "china")

    def score(below, times=3):
        return 3 / 4 * (6 / below) ** times * (1 / below) ** 2

    assert exercise.check(score(14)).right and exercise.check(0.0003).right
    assert named(exercise, score(14, times=1), "repeated word once")
    assert named(exercise, score(8), "nothing below the line")
    assert named(exercise, score(8 + 1), "only 1 below the line")
    assert named(exercise, score(3 + 6), "number of texts")
    assert named(exercise, 0, "did not smooth")


def test_gaussian():
    model = NaiveBayes(kinds={"x": "gaussian"}).fit({"x": [1, 4, 7, 10, 12]}, list("AAABB"))
    exercise = Exercise.score(model, [5], "A")
    right = 0.6 * NormalDist(4, 3).pdf(5)
    assert exercise.check(right).right and not exercise.check(100 * right).right
    for sd, phrase in [(6**0.5, "not by n"), (9, "used the variance"), (3**0.5, "used the standard deviation")]:
        assert named(exercise, 0.6 * NormalDist(4, sd).pdf(5), phrase)
    assert named(exercise, 0.6 * math.exp(-1 / 18), "in front of the exponential")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("arguments", [{"m": 0}, {"m": 2}, {"alpha": 0.5}, {"alpha": 0}, {"priors": {"B": 0}}])
@pytest.mark.parametrize("kind", ["words", "counts", "options"])
def test_a_mixed_model_with_blanks(arguments, kind):
    X = pd.DataFrame({"c": ["u", "v", "u", None], "g": [1, 2, 4, None], "t": ["a b", "a", "b;a", None]})
    model = NaiveBayes(kinds={"c": "category", "g": "gaussian", "t": kind}, **arguments).fit(X, list("AABC"))
    question = {"c": "u", "g": "2.5", "t": "a"}
    why = model.explain(question)
    for label in "ABC":
        assert Exercise.posterior(model, question, label).check(why.posterior[label]).right
        assert Exercise.score(model, question, label).check(why.scores[label]).right


def test_a_long_text_has_a_posterior_but_no_score():
    model, text = NaiveBayes(kinds={0: "counts"}).fit(["a b", "a b", "b a"], list("AAB")), "a " * 2000
    assert Exercise.posterior(model, text, "A").check(2 / 3).right
    assert named(Exercise.posterior(model, text, "A"), 0, "none of the usual")
    with pytest.raises(ValueError, match="too small"):
        Exercise.score(model, text, "A")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda model: Exercise.posterior(model, [160, 70], "cat"), "names 'cat'.*'female', 'male'"),
        (lambda model: Exercise.score(model, {"age": 3}, "male"), "unknown column 'age'"),
        (lambda model: Exercise.posterior(model, [150, 80], "male"), "Every class scores 0"),
        (lambda model: Exercise.posterior(NaiveBayes(), [150, 80], "male"), "Call fit"),
        (lambda model: Exercise.posterior(model.explain([160, 70]), [160, 70], "male"), "fitted NaiveBayes"),
        (lambda model: Exercise("male"), "one number"),
        (lambda model: Exercise(math.nan), "one number"),
        (lambda model: Exercise(0.5, {0.2: "Backwards."}), "each message to its number"),
    ],
)
def test_bad_input(make, message):
    people = datasets.people()
    with pytest.raises(ValueError, match=message):
        make(NaiveBayes(m=0).fit(people[["height", "weight"]], people["sex"]))

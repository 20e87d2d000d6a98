"""The exercises as the notebooks print them."""

import math
import re
from itertools import product

import nbformat
import numpy as np
import pytest

from nbcore.bundled import edition
from nbcore.exercises import check
from nbcore.exercises.marking import Key
from nbcore.exercises.problems import key

NOTEBOOKS = [nbformat.read(path, as_version=4) for path in sorted(edition("en").glob("0[1-7]_*.ipynb"))]
CHECK = re.compile(r'check\("([\d.]+)", \w+\)')
EXERCISES = [name for notebook in NOTEBOOKS for cell in notebook.cells for name in CHECK.findall(cell.source)]


@pytest.mark.parametrize("notebook", NOTEBOOKS, ids=range(1, 8))
def test_every_printed_solution_passes(notebook):
    names, solved = {}, 0
    for cell, following in zip(notebook.cells, [*notebook.cells[1:], None], strict=True):
        if cell.cell_type == "code":
            exec(
                "" if "@interact" in cell.source else cell.source.partition("panels.")[0].replace("plt.show()", ""),
                names,
            )
            if call := CHECK.search(cell.source):
                assert eval(call[0], names).right is None
                assert following.source.startswith("<details><summary>Solution")
                exec(re.search(r"```python\n(.*)```", following.source, re.DOTALL)[1], names)
                assert eval(call[0], names).text == "Right.", call[1]
                solved += 1
    assert solved in (2, 3)


def share(mine, other):
    return mine / (mine + other)


def bell(x, mean, sd):
    return math.exp(-(((x - mean) / sd) ** 2) / 2) / (sd * math.sqrt(2 * math.pi))


def classifier(estimate, prior=True, finish=share):
    """Exercise 5.3 as a student might write it. The club's counts are (women, men)."""
    counts = {150: (3, 0), 160: (6, 1), 170: (1, 3), 180: (0, 2), 50: (5, 1), 60: (4, 1), 70: (1, 3), 80: (0, 1)}

    def p_female(height, weight, m, p):
        scores = [size / 16 if prior else 1 for size in (10, 6)]
        for value, (k, size) in product((height, weight), enumerate((10, 6))):
            scores[k] *= estimate(counts[value][k], size, m, p)
        return finish(*scores)

    return p_female


def right_estimate(n, size, m, p):
    return (n + m * p) / (size + m)


def posterior_mistakes(counts, sizes):
    """For the first class's posterior, from each class's counts for the values asked about."""
    likelihoods = [math.prod(n / size for n in ns) for ns, size in zip(counts, sizes, strict=True)]
    scores = [likelihood * size / 16 for likelihood, size in zip(likelihoods, sizes, strict=True)]
    by_all_rows = [math.prod(n / 16 for n in ns) * size / 16 for ns, size in zip(counts, sizes, strict=True)]
    return {
        "forgot the prior": share(*likelihoods),
        "divided by N": share(*by_all_rows),
        "a score, not a posterior": scores[0],
        "other class's posterior": share(*scores[::-1]),
    }


WRONG_ESTIMATES = {
    "divided by N": lambda n, size, m, p: (n + m * p) / (16 + m),
    "left m out": lambda n, size, m, p: (n + m * p) / size,
    "added p to the count": lambda n, size, m, p: (n + p) / (size + m),
    "did not smooth": lambda n, size, m, p: n / size,
}
# As (spam, good): the prior, and the products for the present and the absent words of "free lunch" and "cash today".
PRIOR = np.array([5, 7]) / 12
FREE, NO_CASH = np.array([4 * 1 / 5**2, 2 * 4 / 7**2]), np.array([1 * 5 * 3 * 3 * 1 / 5**5, 6 * 3 * 5 * 3 * 6 / 7**5])
CASH, NO_FREE = np.array([4 * 2 / 5**2, 1 * 4 / 7**2]), np.array([1 * 4 * 5 * 3 * 1 / 5**5, 5 * 3 * 3 * 5 * 6 / 7**5])
LOSSES = [-math.log(posterior) for posterior in (0.9, 0.8, 0.01)]
# Each mistake, worked afresh from the counts that the notebooks print, by a phrase of its message.
MISTAKES = {
    "1.1": {"divided by N": 3 / 16, "other way round": 3 / 4},
    "1.2": posterior_mistakes([[3], [1]], [6, 10]) | {"the likelihood": 3 / 6},
    "1.3": {"P(male) at the tie": share(6 / 10, 1 / 6)},
    "2.1": {
        "forgot the prior": 3 / 6 * 3 / 6,
        "divided by N": 3 / 16 * 3 / 16 * 6 / 16,
        "That is the posterior": share(3 / 6 * 3 / 6 * 6, 1 / 10 * 1 / 10 * 10),
    },
    "2.2": posterior_mistakes([[6, 1], [1, 3]], [10, 6]) | {"match exactly": 1 / 1},
    "3.1": {
        "forgot the prior": (FREE * NO_CASH)[0],
        "ignored the absent words": (FREE * PRIOR)[0],
        "That is the posterior": share(*FREE * NO_CASH * PRIOR),
    },
    "3.2": {
        "forgot the prior": share(*CASH * NO_FREE),
        "ignored the absent words": share(*CASH * PRIOR),
        "a score, not a posterior": (CASH * NO_FREE * PRIOR)[0],
        "other class's posterior": 1 - share(*CASH * NO_FREE * PRIOR),
    },
    "3.3": {
        "forgot the prior": lambda prior, factors: sum(map(math.log, factors)),
        "not base 10": lambda prior, factors: sum(map(math.log10, [prior, *factors])),
        "underflowed": lambda prior, factors: np.log(prior * np.prod(factors)),
    },
    "4.1": {"at least once": 1 - 0.95**10, "for one row": 0.95, "do not add": 0.5},
    "4.2": posterior_mistakes([[4], [1]], [10, 6]) | {"favours none": 0, "0/0": math.nan},
    "5.1": {phrase: estimate(1, 6, 3, 0.2) for phrase, estimate in WRONG_ESTIMATES.items()},
    "5.2": WRONG_ESTIMATES,
    "5.3": {phrase: classifier(estimate) for phrase, estimate in WRONG_ESTIMATES.items()}
    | {
        "forgot the prior": classifier(right_estimate, prior=False),
        "a score, not a posterior": classifier(right_estimate, finish=lambda female, male: female),
        "other class's posterior": classifier(right_estimate, finish=lambda female, male: share(male, female)),
    },
    "6.1": {phrase: estimate(2, 5, 4, 0.1) for phrase, estimate in WRONG_ESTIMATES.items()}
    | {"divided by N": 2.4 / (15 + 4), "still in the counts": 3.4 / 10, "lost a row too": 2.4 / 10},
    "6.2": {"the sum": sum(LOSSES), "sign is wrong": -sum(LOSSES) / 3, "not base 10": sum(LOSSES) / 3 / math.log(10)},
    "7.1": {
        "not by n": bell(170, 1030 / 6, (1700 / 36) ** 0.5),
        "used the variance": bell(170, 1030 / 6, 170 / 3),
        "used the standard deviation": bell(170, 1030 / 6, (170 / 3) ** 0.25),
        "in front of the exponential": math.exp(-((170 - 1030 / 6) ** 2) / (2 * 170 / 3)),
    },
    "7.2": posterior_mistakes([[1, 1], [6, 6]], [6, 10]) | {"honest answer": 1 / 7},
}


@pytest.mark.parametrize("name", EXERCISES)
def test_each_mistake_gets_its_own_message(name):
    expected = key(name)
    assert len(MISTAKES[name]) == len((expected if isinstance(expected, Key) else expected[0][1]).slips)
    for phrase, answer in MISTAKES[name].items():
        feedback = check(name, answer)
        assert phrase in feedback.text and not feedback.right, phrase


@pytest.mark.parametrize(
    ("name", "answer", "message"),
    [
        ("2.1", 3 / 6 * 3 / 6, "forgot the prior"),
        ("2.1", 3 / 16 * 3 / 16 * 6 / 16, "divided by N"),
        ("2.2", 6 / 10 * 1 / 10 * 10 / 16, "a score, not a posterior"),
        ("3.1", 4 / 5 * 1 / 5 * 5 / 12, "ignored the absent words"),
        ("5.1", (1 + 3 * 0.2) / 6, "left m out of the denominator"),
        ("5.2", lambda count, total, m, p: (count + m * p) / total, "left m out of the denominator"),
        ("5.2", lambda count, total, m, p: count + m * p / total + m, "it gave 4.1, not 0.07143"),
        ("5.2", lambda count, total, m, p: None, "`return` missing"),
        ("5.2", lambda count: 0, "raised TypeError"),
        ("3.3", lambda prior, factors: np.log(prior * np.prod(factors)), "underflowed"),
        ("3.3", lambda prior, factors: math.log(prior * math.prod(factors)), "underflowed"),
        ("3.3", lambda prior, factors: math.log(-prior), "raised ValueError"),
        ("3.3", lambda prior, factors: float("x"), "raised ValueError"),
        ("5.2", lambda count, total, m, p: math.log(0), "raised ValueError"),
        ("5.2", lambda count, total, m, p: round((count + m * p) / (total + m), 3), "gave 0.071, not 0.07143"),
        ("5.2", lambda count, total, m, p: 100 * (count + m * p) / (total + m), "gave 7.143, not 0.07143"),
        ("5.1", 0.178, "Right."),
        ("5.1", 0.18, "Right."),
        ("2.2", 0.0375 / (0.0375 + 0.0313), "Right."),
        ("2.2", 0.038 / (0.038 + 0.031), "Close"),
        ("5.1", 0.2, "Close"),
        ("1.2", 75, "Right."),
        ("6.2", "164%", "not a probability"),
        ("6.2", 164, "none of the usual mistakes"),
        ("7.1", 5.17, "none of the usual mistakes"),
        ("2.2", "100%", "match exactly"),
        ("1.1", "3/6", "Right."),
        ("2.2", "0.0375 / 0.0688", "Right."),
        ("2.2", "0.038 / 0.069", "Close"),
        ("1.1", [0.5], "one number"),
        ("1.1", 0.9, "none of the usual mistakes"),
    ],
)
def test_answers_as_students_give_them(name, answer, message):
    assert message in check(name, answer).text


@pytest.mark.parametrize(
    ("name", "wrong"),
    [
        ("3.3", lambda prior, factors: math.log(prior) + math.log(factors[0])),
        ("3.3", lambda prior, factors: math.log(prior) + sum(map(math.log, set(factors)))),
        ("3.3", lambda prior, factors: math.log(prior) + sum(math.log(each + 1e-9) for each in factors)),
        ("3.3", lambda prior, factors: sum(math.log(prior * each) for each in factors)),
        ("3.3", lambda prior, factors: math.log(prior) + math.log(sum(factors))),
        ("3.3", lambda prior, factors: prior + sum(map(math.log, factors))),
        ("3.3", lambda prior, factors: math.log(max(prior * math.prod(factors), 1e-300))),
        ("5.2", lambda count, total, m, p: count / total or m * p / (total + m)),
        ("5.2", lambda count, total, m, p: (count + 1) / (total + m)),
        ("5.2", lambda count, total, m, p: (count + m * p) / (total + 1 / p)),
        ("5.2", lambda count, total, m, p: (count + m * p) / (total + m * p)),
        ("5.2", lambda count, total, m, p: (count + m * p) / (total + round(m))),
        ("5.3", classifier(lambda n, size, m, p: (n + m / 4) / (size + m))),
        ("5.3", classifier(lambda n, size, m, p: (n + 1) / (size + 4))),
        ("5.3", classifier(lambda n, size, m, p: n / size or right_estimate(n, size, m, p))),
        ("5.3", classifier(lambda n, size, m, p: right_estimate(n, 10, m, p))),
        ("5.3", classifier(right_estimate, finish=lambda female, male: female / male)),
        ("5.3", lambda height, weight, m, p: classifier(right_estimate)(height, 80, m, p)),
    ],
)
def test_other_wrong_functions_are_refused(name, wrong):
    assert check(name, wrong).text.startswith("Not yet") and check(name, wrong).right is False


@pytest.mark.parametrize("name", [name for name in EXERCISES if isinstance(key(name), Key)])
def test_two_or_three_significant_digits_are_enough(name):
    assert check(name, float(f"{key(name).right:.3g}")).text == "Right."
    assert check(name, float(f"{key(name).right:.2g}")).right


def test_a_name_without_quotes_is_refused_if_it_could_mean_two_exercises():
    assert check(1.1, 0.5).right
    with pytest.raises(ValueError, match="in quotes"):
        check(9.10, 0.5)

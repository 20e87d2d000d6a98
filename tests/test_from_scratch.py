"""Notebook 9 as a student works through it."""

import math
import re
from statistics import NormalDist, mean, pstdev, stdev, variance

import nbformat
import numpy as np
import pytest

from nbcore.bundled import edition
from nbcore.exercises import check
from nbcore.exercises.marking import Choice, Key
from nbcore.exercises.problems import key

CELLS = nbformat.read(edition("en") / "09_from_scratch.ipynb", as_version=4).cells
CHECK = re.compile(r'^check\("([\d.]+)", \w+\)', re.MULTILINE)
POSITIONS = {call[1]: at for at, cell in enumerate(CELLS) if (call := CHECK.search(cell.source))}
SOLUTIONS = {name: re.search(r"```python\n(.*)```", CELLS[at + 1].source, re.S)[1] for name, at in POSITIONS.items()}
STEPS = [name for name in POSITIONS if isinstance(key(name), list)]
NUMBERS = [name for name in POSITIONS if isinstance(key(name), Key)]
CHOICES = [name for name in POSITIONS if isinstance(key(name), Choice)]


def work_through(answers, until="9.23"):
    """Run the notebook with some answers filled in. Gives the feedback by exercise, and the comparison tables."""
    names, feedback, tables = {}, {}, []
    for cell in CELLS[: POSITIONS[until] + 1]:
        if cell.cell_type != "code" or "panels." in cell.source:
            continue
        *body, last = cell.source.splitlines()
        if call := CHECK.search(cell.source):
            exec(answers.get(call[1], "\n".join(body)), names)
            feedback[call[1]] = eval(last, names)
        else:
            exec(cell.source, names)
            if last.startswith("compare("):
                tables.append(eval(last, names))
    return feedback, tables


def test_every_printed_solution_passes_and_the_three_ways_agree():
    feedback, tables = work_through(SOLUTIONS)
    assert list(feedback) == [f"9.{number}" for number in range(1, 24)] and len(tables) == 3
    for name, result in feedback.items():
        assert CELLS[POSITIONS[name] + 1].source.startswith("<details><summary>Solution")
        assert result.right and (result.text == "Right.") == (name not in CHOICES), name
    for table in tables:
        assert table.shape == (2, 3) and (table.nunique(axis=1) == 1).all()
    assert sum(len(SOLUTIONS[name].splitlines()) for name in STEPS) < 25


def test_nothing_is_marked_before_it_is_answered():
    feedback, _tables = work_through({})
    assert {result.right for result in feedback.values()} == {None}


@pytest.mark.parametrize("skipped", STEPS[:5])
def test_a_step_says_when_an_earlier_one_is_unanswered(skipped):
    feedback, tables = work_through({name: code for name, code in SOLUTIONS.items() if name != skipped})
    for name in "9.6", "9.7":
        assert feedback[name].right is None and "Answer that step first" in feedback[name].text
    assert (tables[0]["your code"] == "not yet").all()


PRODUCT = "prior(data, c) * math.prod(factor(data, c, i, value, alpha) for i, value in enumerate(x))"
IN_THE_LOG_SCORE = {
    "forgot the prior": ("math.log(prior(data, c))", "0"),
    "did not smooth": ("math.log(factor(data, c, i, value, alpha))", "safe_log(factor(data, c, i, value, 0))"),
    "You added 1": ("value, alpha))", "value, 1))"),
    "inside the loop": ("return total", "    return total"),
    "the last feature": ("total +=", "total = math.log(prior(data, c)) +"),
}
SAFE_LOG = "\ndef safe_log(x): return math.log(x) if x else -math.inf"
# Each mistake as an edit of the printed solution, by a phrase of its message.
WRONG_CODE = {
    "9.1": {"all the rows": (" if label == c", ""), "share of the rows": ("== c)", "== c) / len(data)")},
    "9.2": {
        "the class's size": (" / len(data)", ""),
        "the same prior": ("class_size(data, c) / len(data)", "1 / len(classes(data))"),
    },
    "9.3": {
        "in every class": ("label == c and ", ""),
        "not `or`": (" and ", " or "),
        "a share of the class": ("== value)", "== value) / class_size(data, c)"),
        "in every feature": ("x[i] == value", "value in x"),
    },
    "9.4": {
        "divided by N": ("class_size(data, c)", "len(data)"),
        "nothing below": (" + m)", ")"),
        "added only": (" + m)", " + alpha)"),
        "did not smooth": ("alpha * V", "0"),
        "this class alone": ("values(data, i)", "{x[i] for x, label in data if label == c}"),
        "number of classes": ("values(data, i)", "classes(data)"),
        "added V below": (" + m)", " + V)"),
        "You added 1": ("alpha * V", "V"),
    },
    "9.5": {
        **IN_THE_LOG_SCORE,
        "not base 10": ("math.log", "math.log10"),
        "underflowed": ("return total", f"return math.log({PRODUCT})"),
        "Give its log": ("return total", f"return {PRODUCT}"),
    },
    "9.6": {
        "a score, not a posterior": ("scaled[c] / sum(scaled.values())", "math.exp(logs[c])"),
        "did not divide": (" / sum(scaled.values())", ""),
        "divided logs": ("math.exp(logs[label] - largest)", "logs[label]"),
        "every exp underflows": (" - largest", ""),
    },
    "9.7": {
        "lowest log score": ("max(", "min("),
        "it gave walk, not bike": (", key=logs.get", ""),
        'one of "bike", "bus", "walk"': ("logs, key=logs.get", "logs.values()"),
    },
}


@pytest.mark.parametrize("name", STEPS)
def test_each_mistake_in_the_code_gets_its_own_message(name):
    first = key(name)[0][1]
    inherited = len(IN_THE_LOG_SCORE) if name == "9.6" else 0
    assert isinstance(first, Choice) or len(first.slips) == len(WRONG_CODE[name]) + inherited
    for phrase, edit in WRONG_CODE[name].items():
        feedback = work_through(SOLUTIONS | {name: SOLUTIONS[name].replace(*edit) + SAFE_LOG}, until=name)[0][name]
        assert phrase in feedback.text and "More than one" not in feedback.text and feedback.right is False, phrase


def solved_with(step, edit):
    assert edit[0] in SOLUTIONS[step]
    return work_through(SOLUTIONS | {step: SOLUTIONS[step].replace(*edit) + SAFE_LOG}, until="9.7")[0]


@pytest.mark.parametrize("phrase", IN_THE_LOG_SCORE)
def test_a_wrong_classifier_gets_its_reason_from_its_posteriors_and_from_its_verdicts(phrase):
    feedback = solved_with("9.5", IN_THE_LOG_SCORE[phrase])
    for name in "9.6", "9.7":
        assert feedback[name].text.startswith("Not yet. ") and phrase in feedback[name].text, name


@pytest.mark.parametrize(
    ("step", "edit"),
    [
        ("9.1", ("in data", "in tennis")),
        ("9.1", ("label == c", "label != c")),
        ("9.1", ("sum(1 for x, label in data if label == c)", "len({x[:2] for x, label in data if label == c})")),
        ("9.2", ("len(data)", "14")),
        ("9.2", ("class_size(data, c) / len(data)", "(class_size(data, c) + 1) / (len(data) + 2)")),
        ("9.3", ("x[i]", "x[0]")),
        ("9.3", ("x[i] == value", "value in x")),
        ("9.3", ("x[i] == value", "value in x[i:]")),
        ("9.3", ("x[i] == value", "value in x[: i + 1]")),
        ("9.3", ("x[i] == value", "x[i] and x[i] == value")),
        ("9.4", ("len(values(data, i))", "3")),
        ("9.4", ("values(data, i)", "values(data, 0)")),
        ("9.4", ("alpha * V", "2 * V")),
        ("9.4", ("alpha * V", "alpha")),
        ("9.4", ("alpha * V", "0 if count(data, c, i, value) else alpha * V")),
        ("9.5", ("c, i, value", "c, x.index(value), value")),
        ("9.5", ("enumerate(x)", "enumerate(x[:4])")),
        ("9.5", ("enumerate(x)", "enumerate(x[:-1])")),
        ("9.5", ("math.log(prior(data, c))", "prior(data, c)")),
        ("9.5", ("math.log(prior(data, c))", "math.log(class_size(data, c))")),
        ("9.5", ("math.log(prior(data, c))", "len(x) * math.log(prior(data, c))")),
        ("9.5", ("value, alpha))", "value, 0))")),
        ("9.6", ("in classes(data)", "in classes(data)[:2]")),
        ("9.6", ("scaled[c]", "max(scaled.values())")),
        ("9.6", ("max(logs", "min(logs")),
        ("9.6", ("x, alpha) for", "x, 1) for")),
        ("9.7", ("in classes(data)", "in classes(data)[:2]")),
        ("9.7", ("x, alpha) for", "x, alpha) - math.log(prior(data, label)) + prior(data, label) for")),
        ("9.7", ("max(logs, key=logs.get)", "next((label for label in logs if logs[label] > 0), None)")),
        ("9.7", ("x, alpha) for", "x, 1) for")),
        ("9.7", ("x, alpha) for", "x, 1e-9) for")),
        ("9.7", ("x, alpha) for", "x, 0) for")),
        ("9.7", ("x, alpha) for", "x[:1], alpha) for")),
        ("9.7", ("x, alpha) for", "x[:-1], alpha) for")),
        ("9.7", ("x, alpha) for", "x, alpha) - math.log(prior(data, label)) for")),
        ("9.7", ("x, alpha) for", "x, alpha) + math.log(prior(data, label)) for")),
        ("9.7", ("log_score(data, label, x, alpha)", "math.exp(log_score(data, label, x, alpha))")),
        ("9.7", ("log_score(data, label, x, alpha)", "prior(data, label)")),
    ],
)
def test_other_wrong_functions_are_refused(step, edit):
    assert edit[0] in SOLUTIONS[step]
    feedback = work_through(SOLUTIONS | {step: SOLUTIONS[step].replace(*edit)}, until=step)[0][step]
    assert feedback.right is False and feedback.text.startswith("Not yet")


@pytest.mark.parametrize("V", ["2", "3", "len(classes(data))", "len({x[i] for x, label in data if label == c})"])
def test_a_verdict_that_rests_on_a_wrong_v_is_refused(V):
    assert solved_with("9.4", ("len(values(data, i))", V))["9.7"].right is False


def test_a_right_verdict_may_break_ties_either_way_or_use_posteriors():
    for edit in [("in classes(data)", "in classes(data)[::-1]"), ("log_score(", "posterior(")]:
        assert solved_with("9.7", edit)["9.7"].text == "Right."


def first_share(scores):
    return scores[0] / sum(scores)


def posterior_mistakes(likelihoods, sizes):
    scores = np.multiply(likelihoods, sizes) / sum(sizes)
    return {"forgot the prior": first_share(likelihoods), "a score, not": scores[0]}


def tennis_mistakes():
    counts, sizes = np.array([[3, 2, 3, 6], [2, 2, 4, 2]]), np.array([9, 5])
    likelihoods = counts.prod(axis=1) / sizes**4
    return posterior_mistakes(likelihoods, sizes) | {
        "divided by N": first_share(counts.prod(axis=1) * sizes),
        "other class's": 1 - first_share(likelihoods * sizes),
    }


def laplace_mistakes(counts, totals, V, sizes):
    def scores(added, below):
        return ((counts + added) / below).prod(axis=1) * sizes

    return scores, posterior_mistakes(scores(1, totals + V) / sizes, sizes) | {
        "nothing below": first_share(scores(1, totals)),
        "added only 1": first_share(scores(1, totals + 1)),
    }


def commute_mistakes():
    counts, sizes, V = np.array([[1, 1, 3], [3, 4, 3], [0, 1, 0]]), np.array([5, 6, 4]), np.array([3, 2, 2])
    scores, mistakes = laplace_mistakes(counts, sizes[:, None], V, sizes)
    bike, bus, walk = scores(1, sizes[:, None] + V)
    return mistakes | {
        "divided by N": first_share(scores(1, 15 + V)),
        "did not smooth": first_share(scores(0, sizes[:, None])),
        "posterior of bus": first_share([bus, bike, walk]),
        "posterior of walk": first_share([walk, bike, bus]),
        "left bus out": first_share([bike, walk]),
        "left walk out": first_share([bike, bus]),
    }


def headline_mistakes():
    counts, totals, sizes = np.array([[0, 3, 0, 3], [3, 0, 3, 1]]), np.array([[8], [6]]), np.array([3, 2])
    scores, mistakes = laplace_mistakes(counts, totals, 5, sizes)
    return mistakes | {
        "number of texts": first_share(scores(1, sizes[:, None] + 5)),
        "repeated word once": first_share(((counts[:, 1:] + 1) / (totals + 5)).prod(axis=1) * sizes),
        "other class's": 1 - first_share(scores(1, totals + 5)),
    }


def binarised_mistakes():
    counts, totals, sizes = np.array([[0, 2, 3], [2, 0, 1]]), np.array([[7], [5]]), np.array([3, 2])
    scores, mistakes = laplace_mistakes(counts, totals, 5, sizes)
    return mistakes | {
        "number of texts": first_share(scores(1, sizes[:, None] + 5)),
        "counts the repeats": key("9.10").right,
        "other class's": 1 - first_share(scores(1, totals + 5)),
    }


def fruit_mistakes():
    fruit = [{115: [90, 100, 110], 62: [56, 60, 64]}, {115: [110, 110, 130, 150, 150], 62: [64, 76, 70, 64, 76]}]

    def likelihoods(spread):
        return [math.prod(NormalDist(mean(xs), spread(xs)).pdf(x) for x, xs in kind.items()) for kind in fruit]

    def lemon(likelihoods):
        return first_share(np.multiply(likelihoods, [3, 5]))

    return posterior_mistakes(likelihoods(stdev), [3, 5]) | {
        "not by n": lemon(likelihoods(pstdev)),
        "used the variance": lemon(likelihoods(variance)),
        "used the standard deviation": lemon(likelihoods(lambda xs: stdev(xs) ** 0.5)),
        "in front of the exponential": lemon(np.multiply(likelihoods(stdev), [10 * 4, 20 * 6])),
        "other class's": 1 - lemon(likelihoods(stdev)),
    }


def parameter_mistakes(free, entries, other):
    return {
        "left out the prior": 3 * free,
        "priors sum to 1": 3 + 3 * free,
        "its last entry": 2 + 3 * entries,
        "every entry": 3 + 3 * entries,
        "Multiply by K": 2 + free,
        "other model": other,
    }


WRONG_NUMBERS = {
    "9.8": tennis_mistakes(),
    "9.9": commute_mistakes(),
    "9.10": headline_mistakes(),
    "9.11": parameter_mistakes(4 * 4, 4 * 5, 2 + 3 * 624),
    "9.12": parameter_mistakes(624, 625, 2 + 3 * 4 * 4),
    "9.13": {"as counted": 3 / 9, "all the rows": 4 / 14 * 7 / 14, "do not add": 3 / 9 + 6 / 9},
    "9.15": fruit_mistakes(),
    "9.16": {"accuracy": 170 / 200, "divided by all": 30 / 200, "is the recall": 30 / 50},
    "9.17": {"accuracy": 170 / 200, "divided by all": 30 / 200, "is the precision": 30 / 40},
    "9.24": posterior_mistakes([3 / 5 * 3 / 5, 2 / 9 * 3 / 9], [5, 9])
    | {"divided by N": first_share([3 * 3 * 5, 2 * 3 * 9]), "other class's": first_share([2 / 9 * 3, 9 / 5])},
    "9.25": {"only within each class": 0.48**2, "one class's part": 0.324},
    "9.26": {"is smoothed": 6 / 23},
    "9.27": {"did not smooth": 0.25, "grows by three": 6 / 21},
    "9.28": {"verdict is right": 0.6, "posterior first": 0.988},
    "9.29": {"plain mean": 0.675},
    "9.30": {"all the good mail": 0.05, "less the precision": 0.25},
    "9.31": {"midpoint": 12, "moves away": 12 - math.log(4)},
    "9.32": {"square root": math.exp(-8) / (0.25 * math.sqrt(2 * math.pi))},
    "9.33": binarised_mistakes(),
}


@pytest.mark.parametrize("name", NUMBERS)
def test_each_mistake_on_paper_gets_its_own_message(name):
    assert len(WRONG_NUMBERS[name]) == len(key(name).slips)
    for phrase, answer in WRONG_NUMBERS[name].items():
        feedback = check(name, answer)
        assert phrase in feedback.text and "More than one" not in feedback.text and not feedback.right, phrase


@pytest.mark.parametrize("name", ["9.8", "9.9", "9.10", "9.15"])
def test_the_number_in_a_solutions_prose_is_right(name):
    rounded = f"{key(name).right:.3g}"
    assert rounded in CELLS[POSITIONS[name] + 1].source and check(name, rounded).text == "Right."


@pytest.mark.parametrize("name", CHOICES)
def test_one_listed_option_is_right_and_each_has_its_own_reply(name):
    letters = re.findall(r"^- \*\*(\w)\.\*\*", CELLS[POSITIONS[name] - 1].source, re.MULTILINE)
    feedback = [check(name, letter) for letter in letters]
    assert sorted(result.right for result in feedback) == [False, False, False, True]
    assert len({result.text for result in feedback}) == 4


def test_options_as_students_give_them():
    assert all(check("9.18", answer).right for answer in ["D", "(d)", " d."])
    for answer in [False, "false", "e", "", 4, ["d"]]:
        assert 'one of "a", "b", "c", "d"' in check("9.18", answer).text

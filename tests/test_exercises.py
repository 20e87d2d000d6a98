"""The exercises as the notebooks print them."""

import re

import nbformat
import numpy as np
import pytest

from nbcore import NaiveBayes
from nbcore.bundled import edition
from nbcore.exercises import Practice, check
from nbcore.exercises.marking import Key
from nbcore.exercises.problems import key

NOTEBOOKS = [nbformat.read(path, as_version=4) for path in sorted(edition("en").glob("0[1-7]*.ipynb"))]
CHECK = re.compile(r'check\("([\d.]+)", \w+\)')
EXERCISES = [name for notebook in NOTEBOOKS for cell in notebook.cells for name in CHECK.findall(cell.source)]


@pytest.mark.parametrize("notebook", NOTEBOOKS, ids=range(1, 8))
def test_every_printed_solution_passes(notebook):
    names, solved = {}, 0
    for cell, following in zip(notebook.cells, [*notebook.cells[1:], None], strict=True):
        if cell.cell_type == "code" and "panels." not in cell.source:
            exec(cell.source, names)
            if call := CHECK.search(cell.source):
                assert eval(call[0], names).right is None
                assert following.source.startswith("<details><summary>Solution")
                exec(re.search(r"```python\n(.*)```", following.source, re.DOTALL)[1], names)
                assert eval(call[0], names).text == "Right.", call[1]
                solved += 1
    assert solved in (2, 3)


@pytest.mark.parametrize("name", EXERCISES)
def test_each_mistake_gets_its_own_message(name):
    expected = key(name)
    for message in (expected if isinstance(expected, Key) else expected[0][1]).slips:
        if isinstance(expected, Key):
            feedback = check(name, expected.slips[message])
        else:
            results = iter([case.slips[message] for _arguments, case in expected])
            feedback = check(name, lambda *_arguments, results=results: next(results))
        assert message in feedback.text and not feedback.right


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
        ("5.1", 0.178, "Right."),
        ("5.1", 0.18, "Close"),
        ("1.2", 75, "percentage"),
        ("1.1", "3/6", "no quotes"),
        ("1.1", 0.9, "none of the usual mistakes"),
    ],
)
def test_answers_as_students_give_them(name, answer, message):
    assert message in check(name, answer).text


def test_practice_is_seeded_fair_and_varied():
    problems = [Practice(seed) for seed in range(25)]
    assert repr(Practice(3)) == repr(problems[3]) and len({repr(problem) for problem in problems}) == 25
    for problem in problems:
        model = NaiveBayes(problem.m, problem.p).fit(problem.table[["x1", "x2"]], problem.table["c"])
        assert problem.check(model.predict_proba(problem.query)[0, 0]).right
        assert problem.check(problem.solution().posterior["A"]).right
        assert all(message in problem.check(wrong).text for message, wrong in problem.key.slips.items())

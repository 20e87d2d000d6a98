"""Practice problems, solved with exact fractions from nothing but what the student sees."""

import math
import re
from fractions import Fraction

import pytest

from nbcore import set_language
from nbcore.exercises import Practice
from nbcore.exercises.generator import KINDS


def table_factors(lines, question):
    x1, x2, labels = (line.split()[1:] for line in lines)
    assert "V = 3" in question and len(set(x1)) == len(set(x2)) == 3
    m = int(re.search(r"m = (\d+)", question)[1])
    stated = re.search(r"p = (.*) for r, s, t and likewise for u, v, w", question)
    assert stated or "p = 1/3" in question
    guesses = [Fraction(p) for p in stated[1].split(", ")] if stated else [Fraction(1, 3)] * 3
    assert sum(guesses) == 1
    guess = dict(zip("rstuvw", guesses * 2, strict=True))
    factors = {c: [] for c in labels}
    for c in factors:
        for column, value in zip((x1, x2), re.findall(r"x\d = (\w)", question), strict=True):
            count = list(zip(column, labels, strict=True)).count((value, c))
            factors[c].append((count + m * guess[value]) / (labels.count(c) + m))
    return labels, factors


def text_factors(lines, question):
    rows = [line.split() for line in lines[1:]]
    labels = [row[-1] for row in rows]
    vocabulary = re.search(r"vocabulary is (.*?)\.", question)[1].split(", ")
    asked = re.search("“(.*)”", question)[1].split()
    assert {word for row in rows for word in row[:-1]} == set(vocabulary) and "Laplace" in question
    factors = {}
    for c in set(labels):
        texts = [row[:-1] for row in rows if row[-1] == c]
        if "Bernoulli" in question:
            present = {word: Fraction(sum(word in text for text in texts) + 1, len(texts) + 2) for word in vocabulary}
            factors[c] = [present[word] for word in asked]
            factors[c] += [1 - present[word] for word in vocabulary if word not in asked]
        else:
            words = sum(texts, [])
            assert f"V = {len(vocabulary)}" in question
            factors[c] = [Fraction(words.count(word) + 1, len(words) + len(vocabulary)) for word in asked]
    return labels, factors


def share_of_a(scores):
    return scores["A"] / sum(scores.values())


@pytest.mark.parametrize("kind", KINDS)
def test_the_key_is_the_hand_calculation_and_mistakes_are_named(kind):
    for seed in range(100):
        problem = Practice(seed, kind)
        *lines, question = repr(problem).splitlines()
        labels, factors = (text_factors if kind in ("presence", "counts") else table_factors)(lines, question)
        assert len(factors) == (3 if kind == "three classes" else 2)
        priors = {c: Fraction(labels.count(c), len(labels)) for c in factors}
        scores = {c: priors[c] * math.prod(factors[c]) for c in factors}
        assert problem.check(share_of_a(scores)).text == "Right."
        assert problem.solution().posterior["A"] == pytest.approx(float(share_of_a(scores)))

        first_two = share_of_a({c: priors[c] * math.prod(factors[c][:2]) for c in factors})
        own_mistake = {
            "table": {"other class's": 1 - share_of_a(scores)},
            "three classes": {"left C out": scores["A"] / (scores["A"] + scores["B"])},
            "presence": {"ignored the absent words": first_two},
            "counts": {"repeated word once": first_two},
        }[kind]
        no_prior = share_of_a({c: math.prod(factors[c]) for c in factors})
        for phrase, answer in (own_mistake | {"forgot the prior": no_prior, "a score, not": scores["A"]}).items():
            feedback = problem.check(answer)
            assert phrase in feedback.text and "More than one" not in feedback.text and not feedback.right


@pytest.mark.parametrize("kind", KINDS)
def test_a_seed_gives_its_own_problem_in_either_language(kind):
    problems = [Practice(seed, kind) for seed in range(25)]
    assert repr(Practice(3, kind)) == repr(problems[3]) and len({repr(problem) for problem in problems}) == 25
    set_language("ko")
    assert Practice(3, kind).check(problems[3].key.right).right and "얼마입니까" in Practice(3, kind)._repr_html_()


def test_the_default_is_a_table_and_an_unknown_kind_lists_the_others():
    assert repr(Practice(seed=1)) == repr(Practice(1, "table"))
    with pytest.raises(ValueError, match="three classes"):
        Practice(1, "text")

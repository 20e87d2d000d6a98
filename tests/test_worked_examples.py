"""Textbook examples, with their exact answers."""

import json
from fractions import Fraction
from pathlib import Path

import pandas as pd
import pytest

from nbcore import NaiveBayes, datasets

EXAMPLES = json.loads(Path(__file__).with_name("worked_examples.json").read_text())


@pytest.mark.parametrize("position", range(len(EXAMPLES)), ids=[example["source"] for example in EXAMPLES])
def test_textbook_scores(position):
    example = EXAMPLES[position]
    rows = EXAMPLES[position - 1]["rows"] if example["rows"] == "as above" else example["rows"]
    table = pd.DataFrame(rows, columns=example["columns"])
    model = NaiveBayes(example.get("m", 1), example.get("p", "pooled"), example.get("kinds"))
    model.fit(table.iloc[:, :-1], table.iloc[:, -1])
    expected = {label: float(Fraction(score)) for label, score in example["scores"].items()}
    assert model.explain(example["query"]).scores.to_dict() == pytest.approx(expected, rel=1e-6, abs=0)
    assert model.predict([example["query"]])[0] == max(expected, key=expected.get)


@pytest.mark.parametrize(
    ("query", "m", "p", "female", "winners"),
    [
        ((170, 50), 0, "uniform", 1 / 3, ["male"]),
        ((160, 80), 0, "uniform", 0, ["male"]),
        ((160, 80), 4, "uniform", 7 / 13, ["female"]),
        ((160, 80), 4, 0.25, 7 / 13, ["female"]),
        ((160, 80), 2, 1 / 3, 1 / 2, ["female", "male"]),
        ((150, 80), 4, 0.25, 2 / 3, ["female"]),
    ],
)
def test_the_lectures_numbers(query, m, p, female, winners):
    people = datasets.people()
    why = NaiveBayes(m, p).fit(people[["height", "weight"]], people["sex"]).explain(query)
    assert why.posterior["female"] == pytest.approx(female)
    assert why.winners == winners


@pytest.mark.parametrize("smoothing", [{"alpha": 1}, {"m": 6, "p": "uniform"}])
def test_mannings_example_13_1(smoothing):
    texts = ["Chinese Beijing Chinese", "Chinese Chinese Shanghai", "Chinese Macao", "Tokyo Japan Chinese"]
    model = NaiveBayes(kinds={0: "counts"}, **smoothing).fit(texts, ["china", "china", "china", "other"])
    why = model.explain(query := "Chinese Chinese Chinese Tokyo Japan")
    assert why.scores.tolist() == pytest.approx([81 / 268912, 8 / 59049], rel=1e-12)
    assert model.predict([query]).tolist() == ["china"]
    assert model.table(0, asked="Chinese").loc["chinese"].tolist() == pytest.approx([3 / 7, 2 / 9])
    assert "((5 + 1) / (8 + 6))³ = 0.0787" in repr(model.smoothed(alpha=1).explain(query))

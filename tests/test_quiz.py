"""Homework variants, read from moodle.xml as a student sees them, and solved with exact fractions."""

import html
import math
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from xml.etree import ElementTree

import pandas as pd
import pytest
from bs4 import BeautifulSoup

from nbcore import datasets
from nbcore.course.command import main
from tests.test_practice import table_factors, text_factors
from tests.test_web import refused

FIELD = re.compile(r"\{(\d):(NUMERICAL|MULTICHOICE):([^}]*)\}")
AWKWARD = {
    "outlook": "{1:SA:=x} <b>&amp; 100% $5_$",
    "wind": "How much do you agree that the wind, all things considered, was strong?",
    "sunny": "[a]\\(b\\) #1 ~\x01",
    "rain": "*맑음 да Größe 🙂",
    "yes": "=50%} #yes~ </text> \\",
    "no": '%9% & "no" &',
}


def quiz(folder, *options):
    main(["quiz", str(folder), *map(str, options)])
    category, *questions = ElementTree.parse(folder / "moodle.xml").getroot()
    assert category.get("type") == "category" and {question.get("type") for question in questions} == {"cloze"}
    return [Question(question) for question in questions]


class Question:
    def __init__(self, element):
        source = element.findtext("questiontext/text")
        self.fields = [(int(marks), answers.split("~")) for marks, _kind, answers in FIELD.findall(source)]
        page = BeautifulSoup(FIELD.sub("", source), "html.parser")
        self.header, *self.rows = [[cell.text for cell in line.select("th, td")] for line in page.select("tr")]
        self.setting, self.steps = page.select("p")[1].text, [step.text.strip() for step in page.select("li")]
        self.solution = BeautifulSoup(element.findtext("generalfeedback/text"), "html.parser").text

    def mark(self, step, answer):
        """The share of the marks and the reply, as Moodle finds them."""
        *numbers, otherwise = self.fields[step][1]
        for each in numbers:
            share, number, tolerance, reply = re.fullmatch(r"(?:=|%(\d+)%)([\d.]+):([\d.]+)#(.*)", each).groups()
            if abs(Fraction(answer) - Fraction(number)) <= Fraction(tolerance):
                return int(share or 100), html.unescape(reply)
        return 0, otherwise

    def choices(self):
        """Whether each is right, by its text."""
        options = self.fields[-1][1]
        return {BeautifulSoup(html.unescape(each.lstrip("=")), "html.parser").text: each[0] == "=" for each in options}

    def factors(self):
        """The rows' classes, and each class's smoothed factors."""
        asked = self.steps[-2].partition(" | ")[2].removesuffix(")?")
        if self.header[0] == "text":
            return text_factors(["", *map(" ".join, self.rows)], f"{self.setting} {asked}")
        if self.header[0] == "x1":
            return table_factors(
                [" ".join(column) for column in zip(self.header, *self.rows, strict=True)], self.setting + asked
            )
        m, labels = int(re.search(r"m = (\d+)", self.setting)[1]), [row[-1] for row in self.rows]
        factors = {label: [] for label in labels}
        for at, (name, value) in enumerate(cell.split(" = ") for cell in asked.split(", ")):
            p = Fraction(re.search(rf"p = (1/\d) for {name}", self.setting)[1])
            for label, own in factors.items():
                count = sum((row[at], row[-1]) == (value, label) for row in self.rows)
                own.append((count + m * p) / (labels.count(label) + m))
        return labels, factors


def places(number, count):
    return Fraction(math.floor(number * 10**count + Fraction(1, 2)), 10**count)


def digits(number, count):
    return Fraction(Context(count, ROUND_HALF_UP).divide(Decimal(number.numerator), Decimal(number.denominator)))


def posteriors(labels, factors, written=lambda number: number, with_prior=True):
    priors = {c: Fraction(labels.count(c), len(labels)) if with_prior else Fraction(1) for c in factors}
    scores = {c: math.prod(map(written, [priors[c], *factors[c]])) for c in factors}
    return {c: score / sum(scores.values()) for c, score in scores.items()}


@pytest.mark.parametrize(
    ("source", "count"),
    [("table", 400), ("three classes", 150), ("presence", 150), ("counts", 150), ("tennis", 90), ("commute", 60)],
)
def test_a_thousand_variants_are_fair(source, count, tmp_path):
    options = ["--kind", source]
    if hers := getattr(datasets, source, None):
        hers().to_csv(tmp_path / "hers.csv", index=False)
        options = ["--table", tmp_path / "hers.csv"]
    questions, verdicts, sizes = quiz(tmp_path, *options, "--variants", count, "--seed", 7), Counter(), set()
    assert len({str([question.header, sorted(question.rows)]) for question in questions}) == count
    rescued = largest = 0
    for question in questions:
        labels, factors = question.factors()
        exact, label = posteriors(labels, factors), re.search(r"= (\w+)\)", question.steps[0])[1]
        first, second, *_others = sorted(exact, key=exact.get, reverse=True)
        assert exact[first] - exact[second] >= Fraction(1, 10)
        assert question.choices() == {c: c == first for c in factors} and f"Verdict: {first}" in question.solution
        verdicts[first] += 1
        rescued += first == label
        largest += first == Counter(labels).most_common(1)[0][0]
        words = sum(len(cell.split()) for row in question.rows for cell in row)
        sizes.add((len(labels), len(factors), len(factors[label]), words))

        above, below = re.search(r"m-estimate\? \((0 \+ .*?)\) / \((.*?)\)", question.solution).groups()
        imaginary = math.prod(map(Fraction, above.removeprefix("0 + ").split(" × ")))
        estimate = imaginary / sum(map(int, below.split(" + ")))
        assert estimate in factors[label]
        for step, right in enumerate([Fraction(labels.count(label), len(labels)), 0, estimate, exact[label]]):
            assert {question.mark(step, answer) for answer in (right, places(right, 2))} == {(100, "Right.")}
            for slip in question.fields[step][1][1:-1]:
                number = Fraction(slip.split("%")[2].partition(":")[0])
                assert question.mark(step, number)[0] < 100 and question.mark(step, places(number, 2))[0] < 100
        for rounding, to in [(places, 2), (places, 3), (digits, 2), (digits, 3)]:
            rough = posteriors(labels, factors, lambda number, rounding=rounding, to=to: rounding(number, to))[label]
            assert question.mark(3, rough)[0] == question.mark(3, places(rough, 2))[0] == 100

        share, reply = question.mark(3, places(posteriors(labels, factors, with_prior=False)[label], 3))
        assert share == 50 and "forgot the prior" in reply
        for step in (2, 3):
            assert question.mark(step, 0)[0] == 0 and "did not smooth" in question.mark(step, 0)[1]
        assert question.mark(3, 2)[0] == 0
        if hers:
            assert set(map(tuple, question.rows)) <= set(hers()[question.header].itertuples(index=False, name=None))
    assert len(sizes) == 1 and set(verdicts.values()) == {count // len(factors)}
    if source in ("table", "three classes", "tennis"):  # neither the zero nor the prior gives the verdict away
        K = len(factors)
        assert max(largest, rescued, (count - rescued) / (K - 1)) / count < 1 / K + 0.1


def test_a_seed_gives_the_same_files_in_another_process_and_a_picked_one_is_printed(tmp_path, capsys):
    datasets.loans().to_csv(table := tmp_path / "loans.csv", index=False)
    options = ["--table", str(table), "--variants", "9"]
    quiz(tmp_path / "a", *options)
    seed = re.search(r"--seed (\d+)", capsys.readouterr().out)[1]
    start = "from nbcore.course.command import main; main()"
    subprocess.run([sys.executable, "-c", start, "quiz", tmp_path / "b", *options, "--seed", seed], check=True)
    for name in ("moodle.xml", "exam.tex", "key.tex"):
        assert (tmp_path / "a" / name).read_bytes() == (tmp_path / "b" / name).read_bytes()


def test_nothing_of_hers_is_overwritten(tmp_path, capsys):
    (tmp_path / "key.tex").write_text("mine")
    assert "key.tex is there already" in refused(capsys, "quiz", tmp_path, "--variants", 2)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
    for _twice in range(2):
        assert len(quiz(tmp_path / "again", "--variants", 2, "--seed", 0)) == 2


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (datasets.tennis()[["wind", "play"]], r"two other columns.*\['wind'\]"),
        (datasets.tennis().assign(play="yes"), "'play' has 1 classes"),
        (
            pd.DataFrame({"a": [*"uuvv"], "b": [*"xxyy"], "c": [*"AABB"]}),
            "only 0 fair variants of 20.*just one count of 0",
        ),
    ],
)
def test_a_table_that_gives_too_few_says_why(table, cause, tmp_path, capsys):
    table.to_csv(tmp_path / "hers.csv", index=False)
    message = refused(capsys, "quiz", tmp_path / "out", "--table", tmp_path / "hers.csv", "--variants", 20, "--seed", 1)
    assert re.search(cause, message) and not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--kind", "words"], "three classes"), (["--variants", 0], "1 or more"), (["--table", "none.csv"], "none.csv")],
)
def test_a_bad_option_is_named(options, cause, tmp_path, capsys):
    assert cause in refused(capsys, "quiz", tmp_path, *options)


@pytest.fixture
def awkward(tmp_path):
    table = datasets.tennis()[["outlook", "wind", "play"]].replace(AWKWARD).rename(columns=AWKWARD)
    table.to_csv(tmp_path / "hers.csv", index=False)
    return ["--table", tmp_path / "hers.csv", "--variants", 4, "--seed", 1]


def test_her_text_stays_text_in_moodle(tmp_path, awkward):
    for question in quiz(tmp_path, *awkward):
        assert question.header == [AWKWARD["outlook"], AWKWARD["wind"], "play"]
        assert [marks for marks, _answers in question.fields] == [1, 1, 2, 2, 1]
        assert set(question.choices()) == {AWKWARD["yes"], AWKWARD["no"]} and sum(question.choices().values()) == 1


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("is_hers", [False, True])
def test_the_exam_has_a_page_for_each_variant_and_both_papers_compile(tmp_path, awkward, language, is_hers):
    if not shutil.which("pdflatex"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs pdflatex, with kotex")
    quiz(tmp_path, *(awkward if is_hers else ["--kind", "counts", *awkward[2:]]), "--language", language)
    for name, pages in [("exam", "4"), ("key", r"\d")]:
        command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", f"{name}.tex"]
        log = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="latin-1").stdout
        assert re.search(rf"Output written on {name}.pdf \({pages} page", log) and "Overfull" not in log, log

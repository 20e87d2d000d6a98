"""The worked table as LaTeX. These tests read the source, so they need no TeX."""

import re

import pandas as pd
import pytest
from IPython.lib.pretty import pretty

from nbcore import NaiveBayes, datasets, set_language
from nbcore.display.latex import escape


def lecture(question, **arguments):
    people = datasets.people()
    return NaiveBayes(**arguments).fit(people[["height", "weight"]], people["sex"]).explain(question)


def test_fractions_scores_and_verdict():
    source = lecture([160, 80], m=4, p="uniform").latex()
    assert r"\frac{0 + 4 \times 0.25}{10 + 4}$ \mbox{= 0.0714}" in source
    assert r"\frac{10}{20}$ \mbox{= 0.5}" in source and r"\cell{0.538}" in source
    assert r"\textbf{Verdict: female}" in source and source.isascii()


def test_a_notebook_shows_it_as_it_is_to_be_pasted():
    source = lecture([160, 80]).latex()
    assert pretty(source) == repr(source) == source


def test_the_largest_table_shows_every_factor_within_the_line():
    X = pd.DataFrame({f"x{column}": list("abab") for column in range(6)})
    source = NaiveBayes().fit(X, list("ABCD")).explain(X.iloc[0]).latex()
    assert source.count(r"\frac") == 4 * (1 + 6)
    names, each = map(float, re.findall(r"([\d.]+)\\linewidth", source))
    assert "*{4}" in source and names + 4 * each == pytest.approx(1)


@pytest.mark.parametrize(
    ("text", "tex"),
    [
        ("#$%&{}", r"\#\$\%\&\{\}"),
        ("a_b", r"a\_\allowbreak{}b"),
        ("~^\\", r"\textasciitilde{}\textasciicircum{}\textbackslash{}"),
        ("<>|", r"\textless{}\textgreater{}\textbar{}"),
        ("1--2", "1-{}-2"),
        ("2.0 × 10⁻¹⁷", r"2.0 $\times$ 10$^{-17}$"),
        ("“μ−σ…”", r"{``}$\mu$$-$$\sigma$\ldots{}{''}"),
    ],
)
def test_text_stays_text(text, tex):
    assert escape(text) == tex


def test_names_are_escaped_wherever_they_stand():
    source = NaiveBayes(m=0).fit({"a&b": ["5%", "6%"]}, ["[x]", "*#"]).explain(["5%"]).latex()
    assert r"\cell{[x]}" in source and r"a\&b = 5\%" in source
    assert r"*\# scores 0 because of a\&b = 5\%." in source


def test_powers_densities_and_no_verdict():
    counts = NaiveBayes(kinds={0: "counts"}, alpha=1).fit(["a a b", "b"], ["A", "B"]).explain("a a")
    assert r"\left(\frac{2 + 1}{3 + 2}\right)^{2}$ \mbox{= 0.36}" in counts.latex()
    bells = NaiveBayes(kinds={0: "gaussian"}).fit([1, 2, 3, 8, 9], list("AAABB")).explain([2])
    assert r"density 0.399 ($\mu$~2, $\sigma$~1)" in bells.latex()
    assert r"\cell{0/0}" in lecture([150, 80], m=0).latex()


def test_other_scripts_say_what_they_need():
    assert "xelatex" in NaiveBayes().fit(["a", "b"], ["晴", "雨"]).explain(["a"]).latex().splitlines()[0]
    set_language("ko")
    assert re.match(r"% .*\\usepackage\{kotex\}", lecture([160, 80]).latex())

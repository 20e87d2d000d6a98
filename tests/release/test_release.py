"""What users made with version 0.1 goes on working. `record.py` wrote the files in v0.1/."""

import ast
import json
import pickle
import re
import shutil
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from IPython.core.formatters import DisplayFormatter

from nbcore import NaiveBayes, datasets
from nbcore.course.command import main
from nbcore.panels.panel import Panel

RELEASE = Path(__file__).with_name("v0.1")
NOTEBOOKS = json.loads((RELEASE / "notebooks.json").read_text(encoding="utf-8"))


def old_models():
    return pickle.loads((RELEASE / "models.pickle").read_bytes())


@pytest.mark.parametrize("pickled_again", [False, True])
@pytest.mark.parametrize("position", range(8))
def test_an_old_pickle_predicts_and_explains_the_same(position, pickled_again):
    model, rows, log_scores, tables = old_models()[position]
    if pickled_again:
        model = pickle.loads(pickle.dumps(model))
    np.testing.assert_allclose(model.predict_joint_log_proba(rows), log_scores, rtol=1e-9)
    np.testing.assert_allclose([model.explain(row).log_scores for row in rows], log_scores, rtol=1e-9)
    for name, table in tables.items():
        found = model.smoothed(p="uniform").table(name)
        pd.testing.assert_frame_equal(found, pd.DataFrame(**table), check_names=False, check_index_type=False)


def test_an_old_pickle_that_was_never_fitted_can_be():
    model = old_models()[-1][0]
    assert model.get_params() == NaiveBayes(m=5).get_params()
    assert model.fit([["x"], ["y"]], ["A", "B"]).predict([["y"]]).tolist() == ["B"]


def test_a_pickle_from_a_later_version_says_so():
    state = NaiveBayes().fit([["x"], ["y"]], ["A", "B"]).__getstate__()
    with pytest.raises(ValueError, match="newer version of nbcore"):
        NaiveBayes().__setstate__(state | {"format": state["format"] + 1})


def run_cell(source, names):
    """Run a cell, and return what it shows, in every format."""
    *statements, last = ast.parse(source).body
    if not isinstance(last, ast.Expr):
        return exec(source, names)
    exec(compile(ast.Module(statements, []), "cell", "exec"), names)
    shown = eval(compile(ast.Expression(last.value), "cell", "eval"), names)
    return DisplayFormatter().format(shown.still() if isinstance(shown, Panel) else shown)[0]["text/plain"]


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_an_old_notebook_runs_and_its_solutions_are_right(name, capsys):
    names, question = {}, ""
    for kind, source in NOTEBOOKS[name]:
        if kind == "code":
            question = source.splitlines()[-1]
            assert "cannot be drawn" not in (run_cell(source, names) or "")
        else:
            exec(re.search(r"```python\n(.*)```", source, re.DOTALL)[1], names)
            assert run_cell(question, names) == "Right."
    assert "Traceback" not in "".join(capsys.readouterr())


def test_an_old_saved_panel_reaches_the_handout(tmp_path):
    shutil.copy(RELEASE / "saved_with_a_panel.json", old := tmp_path / "08_your_own_data.ipynb")
    still = nbformat.read(old, as_version=4).cells[2].outputs[0].data["image/png"]
    main(["handout", str(tmp_path / "out"), "--notebooks", str(tmp_path)])
    assert still.strip() in (tmp_path / "out/08_your_own_data.html").read_text(encoding="utf-8")


def test_the_rest_of_the_old_manual():
    """Its examples run from v0.1/api.md. These are the calls that it only lists."""
    from nbcore import read_table, report
    from nbcore.reading import load

    train, _test = datasets.split(datasets.toy_mails())
    model = NaiveBayes(1, "pooled", {"text": "words"}).fit(train[["text"]], train["label"])
    rows = model.encode(train[["text"]])
    assert model.smoothed(2, 0.5).score(rows, train["label"]) > 0.5
    np.testing.assert_allclose(np.exp(model.predict_log_proba(rows)), model.predict_proba(train[["text"]]))
    assert model.table("text", asked="cash").sum().tolist() == pytest.approx([1, 1])
    assert (model.classes_.tolist(), model.kinds_) == (["good", "spam"], {"text": "words"})
    why = model.explain("cash zzz")
    assert isinstance(why.winners, list) and "zzz" in why.left_out[0] and why.scores.index.tolist() == ["good", "spam"]
    assert report(datasets.toy_mails(), model).shape == (2, 4)
    assert load(b"a,b\nx,1\ny,2\n").attrs["warnings"] == []
    assert read_table(b"a,b\nx,1\ny,2\n", encoding="cp1252").attrs["encoding"] == "cp1252"

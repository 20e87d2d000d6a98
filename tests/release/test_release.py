"""What users made with a release goes on working. `record.py` wrote the files in v0.1/ and v0.2/."""

import ast
import io
import json
import pickle
import re
import shutil

import nbformat
import numpy as np
import pandas as pd
import pytest
from IPython.core.formatters import DisplayFormatter

from nbcore import NaiveBayes, datasets
from nbcore.course.command import main
from nbcore.display.messages import _
from nbcore.display.stills import keep_stills
from nbcore.panels.panel import Panel
from tests.release import RELEASES, second_release

MODELS = [("v0.1", position) for position in range(8)] + [("v0.2", position) for position in range(17)]
CELLS = json.loads((RELEASES / "v0.1/notebooks.json").read_bytes())  # by notebook: the code, and the solutions
for name, notebook in second_release().items():
    kept = [
        cell
        for cell in notebook.cells
        if cell.cell_type == "code" or re.search("<summary>(Solution|풀이)", cell.source)
    ]
    CELLS[f"v0.2/{name}"] = [(cell.cell_type, cell.source) for cell in kept]


def old_models(release):
    return pickle.loads((RELEASES / release / "models.pickle").read_bytes())


@pytest.mark.parametrize("pickled_again", [False, True])
@pytest.mark.parametrize(("release", "position"), MODELS)
def test_an_old_pickle_predicts_and_explains_the_same(release, position, pickled_again):
    model, rows, log_scores, tables = old_models(release)[position]
    if pickled_again:
        model = pickle.loads(pickle.dumps(model))
    np.testing.assert_allclose(model.predict_joint_log_proba(rows), log_scores, rtol=1e-9)
    np.testing.assert_allclose([model.explain(row).log_scores for row in rows], log_scores, rtol=1e-9)
    for name, table in tables.items():
        found = model.smoothed(p="uniform").table(name)
        pd.testing.assert_frame_equal(found, pd.DataFrame(**table), check_names=False, check_index_type=False)


def test_an_old_pickle_keeps_every_kind_and_its_search():
    *fitted, _unfitted = (case[0] for case in old_models("v0.2"))
    kinds = {kind for model in fitted for kind in model.kinds_.values()}
    assert len(fitted) == 17 and kinds == {"category", "words", "counts", "options", "gaussian", "ignored"}
    assert fitted[-2].search_["kinds"][0] == fitted[-2].kinds_ and len(fitted[-2].search_) > 20


@pytest.mark.parametrize("release", ["v0.1", "v0.2"])
def test_an_old_pickle_that_was_never_fitted_can_be(release):
    model = old_models(release)[-1][0]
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


@pytest.mark.filterwarnings("ignore:The solver 'liblinear'")  # the changelog has the upgrade step
@pytest.mark.parametrize("name", CELLS)
def test_an_old_notebook_runs_and_its_solutions_are_right(name, capsys):
    names, question = {}, ""
    for kind, source in CELLS[name]:
        if kind == "code":
            question = source.splitlines()[-1]
            assert "cannot be drawn" not in (run_cell(source, names) or "")
        else:
            exec(re.search(r"```python\n(.*)```", source, re.DOTALL)[1], names)
            assert run_cell(question, names).startswith(_("Right."))
    assert "Traceback" not in "".join(capsys.readouterr())


def test_a_notebook_that_was_saved_with_a_panel_opens_whole_and_builds(tmp_path):
    shutil.copy(RELEASES / "v0.1/saved_with_a_panel.json", old := tmp_path / "08_your_own_data.ipynb")
    saved = nbformat.read(old, as_version=4)
    keep_stills(saved_again := nbformat.read(old, as_version=4))
    assert saved_again == saved and saved.cells[2].outputs[0].data["image/png"]
    main(["handout", str(tmp_path / "out"), "--notebooks", str(tmp_path)])
    assert "Leave-one-out: 80.0% right" in (tmp_path / "out/08_your_own_data.html").read_text()
    assert nbformat.read(old, as_version=4) == saved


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


def test_the_rest_of_the_second_manual(tmp_path):
    """Likewise for v0.2/."""
    from nbcore import leave_one_out, panels, read_table, report
    from nbcore.exercises import Exercise, Practice, check
    from nbcore.own_data.report import MAX_CELLS, MAX_COLUMNS, MAX_NOTE_LENGTH, MAX_NOTES
    from nbcore.reading import MAX_BYTES

    assert (MAX_BYTES, MAX_COLUMNS, MAX_CELLS, MAX_NOTES, MAX_NOTE_LENGTH) == (10**8, 1000, 2 * 10**7, 20, 300)
    assert read_table(io.StringIO("a;b\n1,5;x\n")).attrs.keys() >= {"encoding", "notes", "warnings"}

    table, ask = datasets.commute(), {"distance": "far", "late": None}
    assert panels.prior(table).set(feature="weather", whose="bus", prior=0.5).why.prior.max() == 0.5
    assert "walk, counted: 2" in panels.joint_tables(table, label="travel").set(down="late", across="weather").summary
    assert panels.verdict_map(table).set(down="late", across="weather").summary
    assert panels.factors(table, weather="wet").set(ask=ask).why.winners == ["bus"]
    (panel := panels.robust(table, "travel", ask)).set(m="V", p="uniform")
    model = NaiveBayes(alpha=1).fit(table.drop(columns="travel"), table["travel"])
    pd.testing.assert_series_equal(panel.why.posterior, model.explain(ask | {"weather": "dry"}).posterior)
    assert "tabular" in panel.why.latex(most_factors=3)
    for name, start in [("a.svg", b"<?xml"), ("a.pdf", b"%PDF"), ("a.png", b"\x89PNG")]:
        panel.save(tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)

    mine = panels.own_data(table, label="travel")
    assert mine.model.classes_.tolist() == ["bike", "bus", "walk"] and "NaiveBayes" in mine.script
    assert hasattr(mine, "predictions")
    mails = datasets.toy_mails()
    assert leave_one_out(mails["text"], mails["label"], alpha=[1, 2])["alpha"].tolist() == [1, 2]
    train, test = datasets.emails("train")[::20], datasets.emails("test")[::20]
    assert len(report(test, NaiveBayes(m=0).fit(train[["text"]], train["label"]), spam="spam", deliver=True)) == 3

    score = Exercise.score(model, ask, "bus")
    assert score.check(score.solution().scores["bus"]).right and check("9.14", "c").right
    assert not Exercise(0.55, percent=False).check(55).right
    for kind in ("table", "three classes", "presence", "counts"):
        practice = Practice(1, kind=kind)
        assert practice.check(practice.solution().posterior["A"]).right

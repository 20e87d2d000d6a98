"""A lecturer's textbook example: measurements, larger tables, a p for each class, notebook 10 and course.toml."""

import re

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbformat.v4 import new_markdown_cell
from scipy.stats import norm
from sklearn.datasets import load_iris

from nbcore import NaiveBayes, datasets, leave_one_out, panels
from nbcore.bundled import edition
from nbcore.course.command import main
from nbcore.course.web.dials import dials_of
from nbcore.display.colours import CLASS_COLOURS
from nbcore.story import prepare
from tests.pictures import faults, narrow, texts
from tests.test_own_example import assert_shows, both_widths
from tests.test_web import HOSTILE, refused, save, soup, typed

NOTEBOOK = "10_your_own_lecture.ipynb"
ASK = {"home owner": "no", "marital status": "married", "income": 120}
BY_CLASS = {"yes": 1 / 3, "no": 2 / 3}


def survey(rows, seed=0):
    """Three classes, blanks, a measurement with small densities and one with large ones, and columns to leave out."""
    random = np.random.default_rng(seed)
    k = random.choice(3, rows, p=[0.5, 0.3, 0.2])
    table = pd.DataFrame(
        {"student id": np.arange(rows) + 2000, "why": [f"for reason {n} of many" for n in range(rows)]}
    )
    table["ticket"] = np.where((k > 0) & (random.random(rows) < 0.6), "yes", "no")
    table["distance"] = random.normal(900 + 4000 * k, 300 + 900 * k).round()
    table["slope"] = random.normal(0.02 * k - 0.02, 0.01)
    table["year"] = random.choice(["first", "second", "third", None], rows)
    table["travel"] = np.array(["walk", "bus", "train"])[k]
    return table.mask(table.eq(table["distance"].max()))


def iris():
    flowers = load_iris(as_frame=True)
    return flowers.data.assign(species=flowers.target_names[flowers.target])


TABLES = {"loans": datasets.loans, "iris": iris, "small": lambda: survey(24), "large": lambda: survey(3000)}
TABLES |= {"adults": datasets.adults, "one feature": lambda: datasets.tennis()[["wind", "play"]]}


@pytest.mark.parametrize(
    ("setting", "expected"), [({"m": 0}, ["0.00235", "0"]), ({"m": 3, "p": BY_CLASS}, ["0.00259", "1.35e-10"])]
)
def test_the_loan_example_in_the_model_and_on_the_panel(setting, expected):
    table = datasets.loans()
    in_thousands = table.assign(income=table["income"].astype(str) + "K")
    whys = [
        NaiveBayes(**setting).fit(table.drop(columns="defaulted"), table["defaulted"]).explain(ASK),
        panels.robust(table, ask=ASK, **setting).why,
        panels.robust(in_thousands, ask=ASK | {"income": "120K"}).set(**setting).why,
    ]
    for why in whys:
        assert [f"{each:.3g}" for each in why.scores / why.prior] == expected


def test_the_working_shows_each_classs_p_and_density_and_a_button_brings_them_back():
    panel = panels.robust(datasets.loans(), m=3, p=BY_CLASS)
    assert {"4 + 3 × 2/3", "0 + 3 × 1/3", "0.00719", "1.2 × 10⁻⁹"} <= set(texts(first := panel.picture))
    panel.set(p=0.5)
    panel.buttons["p by class"].click()
    assert panel.picture.marks == first.marks and panel.inputs["p"].readout.placeholder == "by class"
    with pytest.raises(ValueError, match="has none for 'no'"):
        panel.set(m=9, p={"yes": 0.5})
    assert panel.values["m"] == 3
    assert [dial.kind for dial in dials_of(panel, {})] == ["menu", "menu", "range", "range", "range"]


@pytest.mark.parametrize("kind", ["category", "words", "options"])
@pytest.mark.parametrize("p", [{"a": 0.1, "b": 0.7}, {"a": 0, "b": 1}])
def test_a_p_for_each_class_is_that_classs_p_everywhere(kind, p):
    X, y = pd.DataFrame({"x": [*"uuvwvuwwu"]}), pd.Series([*"aaaabbbbb"])
    model = NaiveBayes(2, p, {"x": kind}).fit(X, y)
    logs = model.predict_joint_log_proba(X)
    np.testing.assert_allclose([model.explain([cell]).logs for cell in X["x"]], logs)
    for k, label in enumerate("ab"):
        alone = model.smoothed(p=p[label])
        pd.testing.assert_series_equal(model.table("x", "u")[label], alone.table("x", "u")[label])
        np.testing.assert_allclose(logs[:, k], alone.predict_joint_log_proba(X)[:, k])
    refits = [NaiveBayes(2, p, {"x": kind}).fit(X.drop(t), y.drop(t)).predict_proba(X.loc[[t]])[0] for t in X.index]
    with np.errstate(divide="ignore"):
        loss = -np.log(np.nan_to_num([shares["ab".index(label)] for shares, label in zip(refits, y, strict=True)]))
    assert leave_one_out(X, y, 2, [p, "pooled"], {"x": kind})["log_loss"][0] == pytest.approx(loss.mean())


@pytest.mark.parametrize(
    ("p", "cause"),
    [
        ({"yes": 0.5}, "none for 'no'"),
        ({"yes": 0.5, "no": "pooled"}, "none for 'no'"),
        ({"yes": 0.5, "nope": 0.5}, "'nope'"),
        ({"yes": 0.5, "wind": 0.5}, "unknown column 'yes'"),
    ],
)
def test_a_bad_p_for_each_class_is_refused(p, cause):
    days = datasets.tennis()
    with pytest.raises(ValueError, match=cause):
        NaiveBayes(p=p).fit(days.drop(columns="play"), days["play"])


def test_a_measurement_takes_any_number_and_a_row_can_be_added():
    panel = panels.factors(datasets.loans())
    income = panel.inputs["ask"].menus["income"]
    income.readout.value = "300K"
    assert np.exp(panel.why.factors[2].log[0]) == pytest.approx(norm.pdf(300, 110, np.sqrt(2975)))
    income.readout.value = "rich"
    assert "takes a number" in income.complaint.value and panel.values["ask"]["income"] == 300
    panel.inputs["rows"].children[0].label = "yes"
    assert panel.why.factors[2].bell[0].tolist() == [110, 142.5]
    income.readout.value = "?"
    assert len(panel.why.factors) == 2 and "left out" in texts(panel.picture)


def test_amounts_in_several_units_get_a_remedy():
    table = datasets.loans().assign(income=[f"{n}K" for n in range(60, 68)] + ["1.2M", "2M"])
    with pytest.raises(ValueError, match="'income' has 10 values. If it holds numbers, write them all in one unit"):
        panels.robust(table)


def test_a_picture_that_counts_cuts_a_measurement_into_ranges():
    assert panels.crowd(datasets.loans(), feature="income", sorted_by=2).picture.summary == "no 3, 3, 1; yes 3, 0, 0"
    assert panels.row_and_column(datasets.loans(), income=170).picture.summary.startswith("P(100–200 | no) = 3/7")


def test_a_large_table_is_drawn_as_shares():
    crowd = panels.crowd(datasets.adults())
    assert {"female 52%", "male 48%"} <= set(texts(crowd.picture)) and len(crowd.picture.marks) < 20


@pytest.mark.parametrize("name", TABLES)
def test_the_main_panel_shows_the_models_numbers(name):
    table, ask, _unlucky = prepare(TABLES[name](), {})
    panel, X, y = panels.robust(table, ask=ask), table.iloc[:, :-1], table.iloc[:, -1]
    for m, p in [(0, 0.3), (1000, "pooled"), (8 / 3, dict(zip(y.unique(), [0.1, 0.25, 1 / 3], strict=False)))]:
        panel.set(m=m, p=p)
        assert_shows(panel, NaiveBayes(m, p).fit(X, y).explain(ask), seed=0)


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("name", TABLES)
def test_the_story_runs_on_any_table_from_one_edit(name, language, tmp_path):
    TABLES[name]().to_csv(path := tmp_path / "hers.csv", index=False)
    first, *cells = [cell.source for cell in nbformat.read(edition(language) / NOTEBOOK, 4).cells if "outputs" in cell]
    exec(re.sub(r"source = .*\nquestion = .*", f"source, question = {path.as_posix()!r}, {{}}", first), names := {})
    for cell in cells:
        for picture in both_widths(eval(cell, names)):
            assert faults(picture) == [] and not re.search(r"\b(nan|inf)\b", " ".join(texts(picture))), cell


@pytest.mark.parametrize("name", ["small", "large", "iris"])
@pytest.mark.parametrize(
    "make", [panels.prior, panels.row_and_column, panels.on_a_grid, panels.joint_tables, panels.verdict_map]
)
def test_the_other_pictures_take_those_tables_too(name, make):
    table, ask, _unlucky = prepare(TABLES[name](), {})
    shown = make(table, ask=dict(reversed(ask.items())))
    assert faults(getattr(shown, "picture", shown)) == faults(narrow(shown)) == []


def test_the_story_finds_a_zero_or_says_that_there_is_none(capsys):
    table, ask, unlucky = prepare(survey(200), {"ticket": "no", "distance": 1500})
    assert capsys.readouterr().out == "Left out: student id; why\n" and unlucky == ask | {"ticket": "yes"}
    picture = panels.zero(table, ask=ask)
    assert "With ticket = yes, it does" in picture.summary and picture.why.scores["walk"] == 0
    assert panels.zero(datasets.loans()).summary.startswith("Our question meets a zero.")
    for table in (iris(), datasets.tennis()[["wind", "play"]]):
        assert panels.zero(table).summary.startswith("No count in this table is 0")


def test_of_many_columns_the_story_keeps_those_in_the_question():
    wide = datasets.tennis().join(datasets.tennis().add_suffix(" again"))
    assert list(prepare(wide, {"wind": "weak", "outlook": "rain"}, "play")[0]) == ["outlook", "wind", "play"]
    with pytest.raises(ValueError, match="question names the unknown column 'income'"):
        prepare(wide, {"income": 120})


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_storys_prose_holds_no_number(language):
    cells = nbformat.read(edition(language) / NOTEBOOK, 4).cells
    prose = " ".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert len(prose) > 1000 and not re.search(r"\d", prose.replace(NOTEBOOK, ""))


@pytest.fixture
def course(tmp_path, monkeypatch):
    for name in ["a", "b", "private", "ko/a", "ko/b"]:
        save(tmp_path / f"{name}.ipynb", typed(new_markdown_cell(f"# Part {name[-1]}"), "slide"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "course.toml"


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("kind", ["handout", "slides"])
def test_course_toml_gives_the_title_the_author_and_the_order(course, kind, language):
    lines = [f"title = '''{HOSTILE} & 통계'''", f"author = '''{HOSTILE} {{0}}'''", 'notebooks = ["b.ipynb", "a"]']
    course.write_text("\r\n".join(lines), "utf-8-sig")
    main([kind, "--language", language])
    page = soup(edition(language, course.parent / kind) / "index.html")
    assert page.title.text == page.h1.text == f"{HOSTILE} & 통계" and not page.select("script:not([src])")
    assert page.select_one(".author").text == page.select_one("meta[name=author]")["content"] == f"{HOSTILE} {{0}}"
    assert re.findall(r"Part \w+", page.select_one(".contents, .cover").get_text(" ")) == ["Part b", "Part a"]


def test_one_notebook_builds_alone_and_a_student_copy_has_only_those_listed(course):
    course.write_text('author = "Me"\nnotebooks = ["b", "a"]')
    main(["handout", "--notebooks", "b.ipynb"])
    assert sorted(path.name for path in course.parent.glob("handout/*.html")) == ["b.html", "index.html"]
    assert soup(course.parent / "handout/b.html").select_one(".author").text == "Me"
    main(["copy", "out", "--student", "--notebooks", "."])
    assert sorted(path.name for path in course.parent.glob("out/*")) == ["a.ipynb", "b.ipynb"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('titel = "A"', "unknown key 'titel'. Use only these: title, author, notebooks"),
        ("title = “A”", "at 'title = “A”'.*straight quotes"),
        ('author = ["A", "B"]', 'author cannot be.*author = "Your name"'),
        ('notebooks = "a"', r"notebooks cannot be.*notebooks = \["),
        ("notebooks = []", "notebooks cannot be"),
        ('notebooks = ["c"]', "notebooks names 'c'.*Use these: a, b, private"),
        ('notebooks = ["a", "a.ipynb"]', "twice. Keep one"),
        ('title = "통계"'.encode("cp949"), "not in UTF-8"),
    ],
)
def test_a_mistake_in_course_toml_names_the_key_and_the_remedy(course, capsys, text, message):
    course.write_bytes(text if isinstance(text, bytes) else text.encode())
    assert re.search(f"course.toml.*{message}", refused(capsys, "slides")) and not (course.parent / "slides").exists()


def test_three_classes_bars_share_one_scale():
    picture = panels.zero(datasets.commute())
    ends = [mark for mark in picture.marks if getattr(mark, "text", "") == "prior"]
    bars = [mark.paths[0] for mark in picture.marks if getattr(mark, "fill", None) in CLASS_COLOURS]
    lengths = [np.ptp([x for x, _y in bar]) for end in ends for bar in bars if is_beside(end, bar)]
    assert len(lengths) == 3 and lengths / picture.why.prior == pytest.approx(lengths[0] / picture.why.prior[0])


def is_beside(label, bar):
    (left, top), (_right, bottom) = np.min(bar, axis=0), np.max(bar, axis=0)
    return top < label.y < bottom and 0 < left - label.x < 200

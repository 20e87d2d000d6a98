"""The panels on a lecturer's own small table."""

import re
from fractions import Fraction
from io import BytesIO
from random import Random
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from nbcore import NaiveBayes, datasets, leave_one_out, panels, set_language
from nbcore.display.colours import CLASS_COLOURS, WHITE
from nbcore.display.notation import posteriors, scores
from nbcore.drawing.marks import Text
from nbcore.panels.panel import Panel
from tests.pictures import faults, grounds, narrow, texts

WORDS = [
    "a",
    "no",
    "yes",
    "red",
    "blue",
    "맑음",
    "흐림",
    "Größe",
    "да",
    "χιόνι",
    "5$",
    "<b>",
    "&",
    "overcast",
    "Iris-setosa",
    "Copenhagen",
    "매우_그렇다",
    "N/A",
]
WORDS += ["Strongly disagree", "more than two hours"]
LONG = "How much do you agree that statistics is the best part of the week?"
ON_TABLES = [panels.prior, panels.joint_tables, panels.factors, panels.verdict_map, panels.robust]


def picture_of(shown):
    return getattr(shown, "picture", shown)


def random_table(seed):
    """Seed 0 has the largest size and seed 1 the smallest. Each fifth has very long names, and each third blanks."""
    random = Random(seed)

    def some(low, high):
        return high if seed == 0 else low if seed == 1 else random.randint(low, high)

    def column(count):
        values = random.sample(WORDS, count) if random.random() < 0.7 else random.sample(range(0, 2000, 5), count)
        if seed % 5 == 4 and isinstance(values[0], str):
            values = [f"{LONG} {value}" for value in values]
        cells = values + random.choices(values, [random.random() ** 2 for _ in values], k=rows - count)
        return random.sample(cells, rows)

    rows, names = some(8, 40), random.sample(["m", "p", "ask", "weight", "날씨", "time of day", "cost $"], some(2, 7))
    names = [f"{LONG} {name}" for name in names] if seed % 5 == 4 else names
    table = pd.DataFrame({name: column(some(2, 8)) for name in names[:-1]}, dtype=object)
    if seed % 3 == 2:
        table = table.mask(np.random.RandomState(seed).rand(*table.shape) < 0.15)
    table.insert(random.randrange(len(names)), names[-1], column(some(2, 4)))
    ask = {name: random.choice(table[name].dropna().tolist()) for name in names[:-1]}
    return table, names[-1], ask


def fit(table, label, **arguments):
    X = table.drop(columns=label)
    return NaiveBayes(kinds=dict.fromkeys(X, "category"), **arguments).fit(X, table[label])


def assert_readable(picture, seed):
    assert faults(picture) == []
    cut = [text for text in texts(picture) if "…" in text and "Rows changed" not in text]
    if picture.width < 500:  # a phone may shorten names, but no number
        assert not [text for text in cut if re.fullmatch(r"[-+×/.,…\d ⁻⁰¹²³⁴-⁹]+", text)]
    else:
        assert seed % 5 == 4 or not cut


def both_widths(shown):
    return [picture_of(shown), narrow(shown)]


def assert_shows(panel, why, seed):
    for picture in both_widths(panel):
        assert_readable(picture, seed)
        np.testing.assert_allclose(picture.why.logs, why.logs)
        np.testing.assert_allclose(picture.why.log_posterior, why.log_posterior, atol=1e-12)
        assert set(scores(picture.why.logs.tolist())) <= set(texts(picture))
        for share in posteriors(picture.why.log_posterior.tolist()):
            assert any(text.endswith(f" {share}") for text in texts(picture)), share


def numbers_on_bars(picture, colour):
    """Class colours write a number with two decimals only on bars, which come first and last."""
    marks = [mark for mark in picture.marks if isinstance(mark, Text) and mark.colour == colour and mark.size <= 17]
    return [float(mark.text.replace("<.01", "0")) for mark in marks if re.fullmatch(r"<?[01]?\.\d\d|1\.0", mark.text)]


@pytest.mark.parametrize("seed", range(30))
def test_the_main_panel_shows_the_models_numbers_readably(seed):
    table, label, ask = random_table(seed)
    set_language("ko" if seed % 4 == 3 else "en")
    panel, sizes = panels.robust(table, label=label, ask=ask), set()
    for m, p in [(0, 0.3), (3.75, 0.37), (1000, 1), (8 / 3, 1 / 7), (0.05, 0), (2, "uniform"), (125, "pooled")]:
        panel.set(m=m, p=p)
        model = fit(table, label, m=m, p=p)
        assert_shows(panel, model.explain(ask), seed)
        expected = np.concatenate([model.table(name, ask[name]).iloc[:, 0] for name in ask])
        for picture in both_widths(panel):
            sizes.add((picture.width, picture.height))
            if m > 0.05:
                shown = numbers_on_bars(picture, CLASS_COLOURS[0])
                np.testing.assert_allclose(sorted(shown), sorted(expected[expected > 0]), atol=0.00501)
    assert len(sizes) == 2
    panel.buttons["Laplace" if "Laplace" in panel.buttons else "라플라스"].click()
    assert_shows(panel, fit(table, label, alpha=1).explain(ask), seed)


@pytest.mark.parametrize("seed", range(30))
def test_the_other_panels_show_the_models_numbers_readably(seed):
    table, label, ask = random_table(seed)
    model, (first, *others) = fit(table, label, m=0), ask
    assert_shows(panels.factors(table, label, ask), model.explain(ask), seed)
    assert_shows(panels.prior(table, label, ask), model.explain({first: ask[first]}), seed)
    priors = dict(zip(model.classes_[1:], model.prior()[1:] / model.prior()[1:].sum() / 7, strict=True))
    moved = panels.prior(table, label, ask)
    moved.set(prior=6 / 7)
    assert_shows(moved, model.smoothed(priors=priors).explain({first: ask[first]}), seed)

    pair = [first, *others[:1]]
    joint, counted, multiplied = both_widths(panels.joint_tables(table, label, ask)), [], []
    for _name, rows in table.dropna(subset=pair).groupby(label):
        counted += rows[pair].value_counts(normalize=True).tolist()
        margins = [rows[name].value_counts(normalize=True).to_numpy() for name in pair]
        multiplied += (np.outer(*margins) if others else margins[0]).ravel().tolist()
    for picture in joint:
        shown = [float(text.replace("<.01", "0")) for text in texts(picture) if re.fullmatch(r"<\.01|\d\.\d\d", text)]
        np.testing.assert_allclose(sorted(shown), sorted(counted + multiplied), atol=0.00501)

    verdicts = both_widths(panels.verdict_map(table, label, {name: ask[name] for name in pair}))
    cells = pd.MultiIndex.from_product([table[name].dropna().unique() for name in pair], names=pair).to_frame()
    zeros = np.isinf(fit(table[[*pair, label]], label, m=0).predict_joint_log_proba(cells))
    assert re.findall(r"\d+", verdicts[0].summary)[1:] == [
        str(n) for n in (zeros.any(1).sum(), len(cells), zeros.all(1).sum())
    ]
    for picture in joint + verdicts:
        assert_readable(picture, seed)


@pytest.mark.parametrize("make", [panels.factors, panels.robust])
@pytest.mark.parametrize("seed", range(12))
def test_rows_come_and_go_as_in_a_refit_and_the_table_stays(seed, make):
    table, label, ask = random_table(seed)
    before, panel, random = table.copy(), make(table, label, ask), Random(seed)
    first, rows = panel.picture.marks, table[[*ask, label]].to_numpy().tolist()
    add, remove = panel.inputs["rows"].children

    def written(row):
        return ", ".join("?" if pd.isna(cell) else str(cell) for cell in row)

    for menu in random.choices([add, remove], [1, 4], k=10):
        if len(menu.options) > 1:
            picked = random.choice(menu.options[1:])
            if menu is add:
                rows.append([*ask.values(), next(each for each in table[label] if str(each) == picked)])
            else:
                rows.pop([*map(written, rows)].index(picked.partition(" (×")[0]))
            menu.label = picked
            assert menu.index == 0
            edited = pd.DataFrame(rows, columns=[*ask, label], dtype=object)
            smoothing = {name: panel.values.get(name, usual) for name, usual in [("m", 0), ("p", "pooled")]}
            assert_shows(panel, fit(edited, label, **smoothing).explain(ask), seed)
    panel.buttons["Reset"].click()
    assert panel.picture.marks == first
    pd.testing.assert_frame_equal(table, before)


def test_one_woman_of_80_kg_ends_the_zero_and_it_returns_when_she_leaves():
    panel = panels.factors(datasets.people(), height=160, weight=80)
    add, remove = panel.inputs["rows"].children
    add.label = "female"
    assert panel.why.scores["female"] == pytest.approx(7 / 11 * 1 / 11 * 11 / 21)
    assert "Rows changed: +1 (160, 80, female)" in texts(panel.picture)
    remove.label = "160, 80, female"
    assert panel.why.scores["female"] == 0
    remove.label = "180, 80, male"
    assert "left out" in texts(panel.picture) and "never seen" in panel.why.left_out[0]


def test_mitchells_numbers_and_add_one_for_every_column():
    panel = panels.robust(datasets.tennis(), label="play")
    assert {"0.0206", "0.00529"} <= set(texts(panel.set(m=0)))
    panel.buttons["Laplace"].click()
    no = Fraction(5, 14) * Fraction(4, 8) * Fraction(2, 8) * Fraction(5, 7) * Fraction(4, 7)
    assert panel.why.scores["no"] == pytest.approx(no)
    assert {"3 + 1", "5 + 3", "5 + 2", "9 + 3", "9 + 2"} <= set(texts(panel.picture))
    assert panel.set(humidity=None, m=0).why.scores["no"] == pytest.approx(18 / 875 / (4 / 5))


def test_nothing_of_the_people_shows_on_a_table_with_their_column_names():
    set_language("ko")
    table = datasets.tennis()[["outlook", "wind", "play"]].set_axis(["height", "weight", "sex"], axis="columns")
    for make in ON_TABLES:
        assert not re.search(r"cm|kg|키|몸무게|성별|male", " ".join(texts(picture_of(make(table)))))
    table.attrs["units"] = {"weight": "Bft"}
    assert "weak Bft" in texts(panels.factors(table).picture)


def test_every_bar_tends_to_p_and_each_region_is_named():
    panel = panels.robust(datasets.people())
    assert panel.controls["m"].stops[:2] == [0, 0.05] and panel.controls["m"].stops[-1] == 1000
    assert set(numbers_on_bars(panel.set(m=1000), CLASS_COLOURS[0])) == {0.25}
    written = [mark for mark in panel.picture.marks if isinstance(mark, Text) and mark.text in ("female", "male")]
    on_the_map = [mark for mark, under in zip(written, grounds(panel.picture, written), strict=True) if under != WHITE]
    female, male = sorted(on_the_map, key=lambda mark: mark.text)
    assert (female.text, male.text) == ("female", "male") and female.x > male.x and female.y < male.y


def test_a_choice_of_two_features_never_takes_one_twice():
    panel = panels.joint_tables(datasets.tennis(), ask={"wind": "weak"})
    assert "P(wind, outlook | no)" in texts(panel.picture)
    assert "P(outlook, wind | no)" in texts(panel.set(down="outlook"))
    assert not isinstance(panels.verdict_map(datasets.people()), Panel)


@pytest.mark.parametrize("make", ON_TABLES)
@pytest.mark.parametrize(
    ("change", "arguments", "cause"),
    [
        (lambda table: table.assign(day=[*"abcdefghijabcd"]), {"label": "play"}, "'day' has 10 values"),
        (lambda table: pd.concat([table] * 715), {}, "up to 10,000 rows.* It has 10,010 rows"),
        (lambda table: table[["play"]], {}, "It has 0 features"),
        (lambda table: pd.concat([table.add_suffix("2"), table], axis=1), {}, "It has 9 features"),
        (lambda table: table.assign(play=[*"abcde" * 2, *"abcd"]), {}, "'play' has 5 classes"),
        (lambda table: table.assign(play="yes"), {}, "'play' has 1 classes"),
        (lambda table: table.assign(wind=None), {}, "'wind' has 0 values"),
        (lambda table: "tennis.csv", {}, "needs a DataFrame"),
        (lambda table: table, {"label": "Play"}, "label names the unknown column 'Play'"),
        (lambda table: table, {"height": 160}, "unknown column 'height'"),
        (lambda table: table, {"ask": {"wind": "gale"}}, "'gale'.*'weak', 'strong'"),
        (lambda table: table, {"ask": ["sunny"]}, "ask must map columns to values"),
    ],
)
def test_a_table_that_cannot_be_shown_is_refused_with_the_cause(make, change, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        make(change(datasets.tennis()), **arguments)


def test_the_panels_on_larger_data_take_other_names():
    adults = datasets.adults()[:400].set_axis(["length", "mass", "kind"], axis="columns")
    adults["kind"] = adults["kind"].map({"female": 0, "male": 1})
    mails = datasets.toy_mails().replace({"good": "ham and eggs", "spam": "junk"})
    model = NaiveBayes().fit(mails["text"], mails["label"])
    shown = [
        panels.bins(adults[:200], adults[200:]),
        panels.bins(
            *[adults.assign(kind=adults.index % 3, mass=adults["mass"] / 10, length=adults["length"] / 10)] * 2
        ),
        panels.copies(adults[:200], adults[200:]),
        panels.sample_size(adults // [10, 10, 1]),
        panels.zero_shares(mails, mails),
        panels.message(model, "win cash"),
        panels.edit(model, "win cash"),
        panels.smoothing(model, mails, "win cash"),
        panels.tuning(mails, leave_one_out(mails["text"], mails["label"], [1, 2], [0.1, 0.5])),
    ]
    for panel in shown:
        assert faults(narrow(panel)) == []
        assert faults(panel.picture) == [] and not re.search("male|height|cm|kg", " ".join(texts(panel.picture)))


@pytest.mark.parametrize(
    ("call", "needs"),
    [
        (lambda table: panels.bins(table, table), "two columns of numbers"),
        (lambda table: panels.copies(table, table), "two classes"),
        (lambda table: panels.sample_size(table), "two features"),
        (lambda table: panels.zero_shares(table, table), "columns called text and label"),
        (lambda table: panels.zero_shares(*[table.assign(text=None, label="a")] * 2), "four rows or more"),
        (lambda table: panels.tuning(table, None), "columns called text and label"),
        (lambda table: panels.message(fit(table, "travel"), "hello"), "one column of texts"),
        (lambda table: panels.edit(fit(table, "travel"), "hello"), "one column of texts"),
        (lambda table: panels.belief(3, 2), "count from 0 to the total"),
        (lambda table: panels.washout(60), "share from 0 to 1"),
    ],
)
def test_or_say_what_they_need(call, needs):
    with pytest.raises(ValueError, match=f"needs .*{needs}"):
        call(datasets.commute())


def test_a_saved_picture_is_the_one_on_show_and_needs_no_font(tmp_path):
    set_language("ko")
    panel = panels.robust(datasets.people())
    panel.set(m=4)
    for name in ("a.png", "a.SVG", "a.pdf"):
        panel.save(tmp_path / name)
    assert (tmp_path / "a.png").read_bytes() == panel.picture.png()
    assert Image.open(BytesIO(panel.picture.png())).size == (2200, 2 * panel.picture.height)
    tags = {element.tag.split("}")[1] for element in ElementTree.parse(tmp_path / "a.SVG").iter()}
    assert "path" in tags and not tags & {"text", "image"}
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF") and b"/CharProcs" in (tmp_path / "a.pdf").read_bytes()


def test_a_picture_that_cannot_be_saved_leaves_the_file_alone(tmp_path):
    for name, table, cause in [
        ("old.jpg", datasets.tennis(), ".svg, .pdf or .png"),
        ("old.pdf", datasets.tennis().replace("hot", "\U0010fffd"), "no font"),
    ]:
        (tmp_path / name).write_text("mine")
        with pytest.raises(ValueError, match=cause):
            panels.robust(table).save(tmp_path / name)
        assert (tmp_path / name).read_text() == "mine"


def test_a_numbered_class_is_set_off_from_its_posterior():
    days = datasets.tennis()
    panel = panels.factors(days.assign(play=(days["play"] == "yes").astype(int)))
    assert {"0: 0.795", "1: 0.205"} <= set(texts(panel.picture))


@pytest.mark.parametrize("make", [panels.prior, panels.factors, panels.robust])
@pytest.mark.parametrize("ids", [[f"D{day}" for day in range(1, 15)], range(1, 15)])
def test_an_id_column_is_left_out_and_a_column_called_label_is_the_label(make, ids, capsys):
    tennis = datasets.tennis()
    table = tennis.rename(columns={"play": "Label"}).assign(day=ids)[["day", "Label", *tennis.columns[:-1]]]
    ask = {"outlook": "rain"}
    pd.testing.assert_series_equal(make(table, ask=ask).why.posterior, make(tennis, ask=ask).why.posterior)
    assert capsys.readouterr().out == "Left out, since nearly every row has its own: day.\n"

"""Every panel of the notebooks, with every control at its ends."""

import gc
import linecache
import re
import sys
import threading
from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from io import BytesIO
from itertools import combinations, product

import ipywidgets as widgets
import nbformat
import numpy as np
import pytest
from PIL import Image

import nbcore.panels
from nbcore import NaiveBayes, datasets, leave_one_out, set_language
from nbcore.bundled import edition
from nbcore.display.colours import GOLD, INDIGO
from nbcore.display.glossary import colours
from nbcore.drawing.picture import Picture
from nbcore.panels.panel import Panel
from nbcore.panels.panel.controls import Edits, Measure, Menu, Menus, Slider, TextBox
from tests.pictures import contrast, faults, narrow, texts

CALLS = {  # by notebook and cell
    (path, position): call[1]
    for path in sorted(edition("en").glob("*.ipynb"))
    for position, cell in enumerate(nbformat.read(path, as_version=4).cells)
    if cell.cell_type == "code" and (call := re.search(r"panels\.(\w+)\(", cell.source))
}
DATA = {*datasets.tennis(), *datasets.tennis().to_numpy().flat}  # the data's own words stay in English
DATA |= {*" ".join(datasets.loans()).split(), *datasets.loans().to_numpy().flat}
DATA |= {*" ".join(datasets.toy_mails()["text"]).lower().split(), *datasets.voucher_email().split()}
DATA |= {"china", "chinese", "japan", "tokyo", "other"}
every_call = pytest.mark.parametrize(
    "place", CALLS, ids=[f"{path.name[:2]}-{name}" for (path, _), name in CALLS.items()]
)


@cache
def run(path):
    """A notebook's calls for a panel, each with the names defined by then. They are left to be made later."""
    names, calls = {}, {}
    for position, cell in enumerate(nbformat.read(path, as_version=4).cells):
        if cell.cell_type == "code":
            code, found, call = cell.source.partition("panels.")
            code, file = code.removesuffix("mine = ") if "mine." not in code else "", f"<{path.stem} {position}>"
            linecache.cache[file] = len(code), None, code.splitlines(keepends=True), file  # as IPython keeps a cell
            exec(compile(code, file, "exec"), names)
            if found:
                calls[position] = found + call.splitlines()[0], dict(names)
    return calls


@cache
def made(place, language):
    call = run(place[0])[place[1]]
    set_language(language)
    return eval(*call)


def named(name):
    found = (made(place, "en") for place in CALLS if CALLS[place] == name)
    return next(panel for panel in found if isinstance(panel, Panel))


def shown(name, **values):
    """The summary of a panel in English, with the controls not named at their first values."""
    panel = named(name)
    first = panel.values
    picture = panel.set(**values)
    panel.set(**first)
    return picture.summary


def ends(control):
    if isinstance(control, Menus):
        values = [
            (each.stops[0], 1e4 / 7, None) if isinstance(each, Measure) else each.choices
            for each in control.menus.values()
        ]
        return [dict(zip(control.menus, question, strict=True)) for question in product(*values)]
    if isinstance(control, Edits):
        return [control.start]  # test_own_example.py changes them
    if isinstance(control, TextBox):
        return ["", "win free cash now meeting lunch today", "<script> $5_$ 쿠폰 voucher " + "x" * 200]
    if isinstance(control, Menu):
        return control.choices
    awkward = control.stops[-1] * (5 / 7 if isinstance(control.stops[-1], float) else 1)
    return [
        *(control.stops[position] for position in (0, 1, -1)),
        *control.words,
        awkward,
        type(awkward)(f"{awkward:.6g}"),
    ]


def test_the_notebooks_use_every_panel():
    assert set(CALLS.values()) == set(nbcore.panels.__all__)


@pytest.mark.parametrize("language", ["en", "ko"])
@every_call
def test_the_saved_still_is_what_the_cell_draws_today(place, language):
    panel, (path, position) = made(place, language), place
    saved = nbformat.read(edition(language) / path.name, as_version=4).cells[position].outputs[-1].data["image/png"]
    fresh = (panel.still() if isinstance(panel, Panel) else panel).png()
    old, new = (np.asarray(Image.open(BytesIO(data)).convert("RGB"), dtype=int) for data in (b64decode(saved), fresh))
    assert old.shape == new.shape and np.abs(old - new).max() < 64, "run tools.refresh"


@pytest.mark.parametrize("language", ["en", "ko"])
@every_call
def test_every_corner_is_readable(place, language):
    name, panel = CALLS[place], made(place, language)
    set_language("ko" if language == "en" else "en")  # an open panel keeps its own
    pictures, on_phones = [panel], [narrow(panel)]
    if isinstance(panel, Panel):
        first, pictures = panel.values, [panel.still()]
        for values in product(*map(ends, panel.controls.values())):
            pictures.append(panel.set(**dict(zip(panel.controls, values, strict=True))))
            assert panel.view.value == pictures[-1].svg() and "<script" not in panel.view.value
            on_phones.append(narrow(panel))
        panel.set(**first)
        assert len({picture.height for picture in pictures[1:]}) == len({picture.height for picture in on_phones}) == 1
        assert len({picture.summary for picture in pictures}) > 2
    for picture in pictures + on_phones:
        assert texts(picture) and len(picture.marks) > 5, picture.summary
        assert faults(picture) == [], picture.summary
        assert not re.search(r"\b(nan|inf)\b", " ".join(texts(picture)))
        if name not in ("message", "edit", "presence_or_counts", "own_data"):  # those show the words of the data
            assert not [text for text in texts(picture) if "…" in text]
            written = " ".join(texts(picture)).replace("Run → Run All Cells", "")  # JupyterLab's menu is in English
            assert language == "en" or not set(re.findall("[A-Za-z]{3,}", written)) - {"Beta"} - DATA


@every_call
def test_a_phone_gets_every_number(place):
    panel = made(place, "en")
    wide, on_phone = (
        set(re.findall(r"\d+(?:[.,]\d+)*", " ".join(texts(picture))))
        for picture in (getattr(panel, "picture", panel), narrow(panel))
    )
    assert wide - on_phone <= ({"0", "25", "75", "100"} if CALLS[place] == "reliability" else set())  # an axis


@pytest.mark.parametrize(
    ("name", "values", "expected"),
    [
        ("area", {"prior": 0.83}, "→ male"),
        ("area", {"prior": 5 / 6}, "P(female) = 5/6: female 0.5, male 0.5 → a tie"),
        ("area", {"prior": 0.84}, "→ female"),
        ("area", {"prior": 1, "height": 180}, "no answer"),
        ("area", {"prior": 0}, "female 0, male 1"),
        ("prior", {"prior": 0.25}, "a tie"),
        ("row_and_column", {"height": 180}, "P(180 | male) = 3/10"),
        ("on_a_grid", {"height": 170, "weight": 60}, "female 1/10, male 3/10"),
        ("holes", {"d": 5}, "1,024 cells"),
        ("samples", {"share": 0.2}, "In the long run: 11%"),
        ("ghosts", {"m": 4}, "80 kg: female 0.0714, male 0.143. (160, 80): female 0.538"),
        ("balance", {"m": 0}, "= 0.600"),
        ("stepping_out", {"row": 20}, "16 of 20"),
        ("factors", {"height": 170, "weight": 50}, "female 0.333, male 0.667"),
        ("factors", {"height": 150, "weight": 80}, "no answer"),
        ("factors", {"height": 160, "weight": 70}, "female 0.429, male 0.571"),
        ("sample_size", {"size": 2000}, "a guess) joint table 82%, naive Bayes 82%"),
        ("message", {"text": "free lunch"}, "spam 0.0947 → good"),
        ("message", {"text": "win free cash now meeting"}, "good 1, spam 0"),
        ("edit", {"remove": "voucher", "add": "thanks"}, "→ spam"),
        ("edit", {"remove": "voucher", "add": "kernel"}, "good 1, spam 0"),
        ("zero_shares", {"size": 3613}, "a class scores 0: 93%, every class does, so no answer: 25%"),
        ("robust", {"m": 0}, "p = 0.25: female 0, male 1"),
        ("robust", {"m": 2.65}, "→ male. no smoothing"),
        ("robust", {"m": 2.7}, "→ female. no smoothing"),
        ("robust", {"m": 2.67}, "female 0.5001, male 0.4999 → female"),
        ("robust", {"m": 8 / 3}, "m = 8/3, p = 0.25: female 0.5, male 0.5 → a tie"),
        ("robust", {"m": 2, "p": 1 / 3}, "a tie"),
        ("robust", {"m": 10, "p": 0}, "p = 0: female 0, male 1"),
        ("robust", {"m": 10, "p": 1}, "female 0.548"),  # 16 × 10 against 12 × 11
        ("robust", {"m": 0, "height": 150}, "0/0 → no answer. no smoothing"),
        ("robust", {"m": 4, "height": 150}, "female 0.667"),
        ("robust", {"m": 0.001, "height": 150}, "female 0.75,"),
        ("belief", {"m": 40}, "= 0.2"),
        ("washout", {"size": 900}, "p = 0.05 → 0.594, p = 0.25 → 0.596, p = 0.95 → 0.604"),
        ("washout", {"m": 0}, "p = 0.05 → 0.600, p = 0.25 → 0.600, p = 0.95 → 0.600"),
        ("washout", {"m": 100, "size": 1}, "p = 0.05 → 0.055"),
        ("smoothing", {"m": 0}, "no answer 25.2%. good 1, spam 0"),
        ("smoothing", {"m": 20, "p": 0.5}, "spam caught 4.9%"),
        ("smoothing", {"m": 20}, "right 96.2%"),
        (
            "tuning",
            {"m": 0},
            "log-loss ∞, accuracy 69.4%, no answer 27.3%. Confusion table [[1873, 8, 578], [106, 540, 373]]",
        ),
        ("tuning", {"m": 100, "p": 0.001}, "accuracy 97.6%"),
        ("tuning", {"m": 250, "p": 0.001}, "accuracy 98.0%"),
        ("threshold", {"threshold": 20}, "precision 99.4%, recall 82.0%"),
        ("bins", {"width": 5}, "Bins of 5: 80.5% right. Gaussian: 79.3%"),
        ("bins", {"width": 1}, "Bins of 1: 75.5% right"),
        ("presence_or_counts", {"text": "kernel" + " free" * 4}, "spam 0.283 → good"),
        (
            "presence_or_counts",
            {"text": "kernel" + " free" * 5},
            "→ good. counts (multinomial): good 0.488, spam 0.512",
        ),
        ("race", {"size": 200}, "naive Bayes 94.7%, logistic regression 93.4%"),
        ("race", {"size": 3613}, "naive Bayes 98.1%, logistic regression 98.3%"),
        ("copies", {"k": 10}, "sure 98.3%, right 82.8%"),
    ],
)
def test_what_the_prose_promises(name, values, expected):
    assert expected in shown(name, **values)


def test_presets_and_the_formula_on_screen():
    panel = nbcore.panels.robust(datasets.people())
    first = panel.picture.marks
    panel.buttons["Laplace"].click()
    assert {"0 + 4 × 0.25", "10 + 4", "female 0.538"} <= set(texts(panel.picture))
    panel.buttons["No smoothing"].click()
    assert panel.values["m"] == 0
    panel.buttons["Reset"].click()
    assert panel.picture.marks == first


@pytest.mark.parametrize("error", [ValueError("too far"), KeyboardInterrupt()])
def test_a_panel_shows_its_own_error_and_recovers(error):
    def draw(x):
        if x > 5:
            raise error
        picture = Picture(100)
        picture.text(50, 50, f"x is {x}")
        return picture

    panel = Panel(draw, {"x": Slider("x", 0, range(10))})
    slider = panel.inputs["x"].track
    slider.value = 9
    assert "This cannot be drawn" in panel.view.value and "x is" not in panel.view.value
    slider.value = 2
    assert "x is 2" in panel.view.value


def test_closing_waits_for_a_frame_on_another_thread_and_stops_later_ones():
    drawing, finish, frames = threading.Event(), threading.Event(), []

    def draw(x):
        if x:
            drawing.set()
            finish.wait(5)
        frames.append(x)
        return Picture(100)

    panel = Panel(draw, {"x": Slider("x", 0, range(10))})
    view = panel.view
    with ThreadPoolExecutor() as pool:
        frame = pool.submit(setattr, panel.inputs["x"].track, "value", 1)
        drawing.wait(5)
        closing = pool.submit(panel.close)
        assert not wait([closing], timeout=0.2).done and view.comm
        finish.set()
        frame.result(), closing.result()
    panel.refresh()
    panel.close()
    assert frames == [0, 1] and not view.comm


def test_a_zero_of_each_class_stays_in_view_however_many_words_are_added():
    everyday = "the and you for with this that have from your will not"
    summary = shown("edit", add=everyday)
    assert "“voucher”" in summary and "“not”" in summary and "zeros" not in summary
    vetoes = shown("edit", add="kernel debian perl razor rpm exmh python gnome annuity " + everyday)
    assert (
        "no answer" in vetoes and "“annuity”" in vetoes and "“not”" in vetoes and re.search(r"more \(zeros: \d", vetoes)
    )


@pytest.mark.parametrize("ms", [[0], [3], [0, 1, 10], [5, 2, 3], [0, 1e-6, 1e6]])
@pytest.mark.parametrize("ps", [["pooled"], [0], ["uniform", "pooled", 0.1], [n / 9 for n in range(1, 9)]])
def test_sweep_takes_any_grid(ms, ps):
    people = datasets.people()
    scores = leave_one_out(people[["height", "weight"]], people["sex"], ms, ps)
    picture = nbcore.panels.sweep(scores)
    assert faults(picture) == faults(narrow(picture)) == []
    for entry, (_p, rows) in zip(picture.summary.split("; "), scores.groupby("p", sort=False), strict=True):
        assert f"{rows['log_loss'].min():.3f}".replace("inf", "∞") in entry
    assert ("∞" in texts(picture)) == np.isinf(scores["log_loss"]).any()


@pytest.mark.parametrize(("ms", "ps"), [([1], [0.3]), ([7, 0, 0.03], [0.9, "uniform", "pooled"])])
def test_tuning_takes_any_grid(ms, ps):
    mails = datasets.toy_mails()
    scores = leave_one_out(mails["text"], mails["label"], ms, ps)
    panel = nbcore.panels.tuning(mails, scores)
    panel.buttons["Most accurate cell"].click()
    assert f"accuracy {scores['accuracy'].max():.1%}" in panel.picture.summary and faults(panel.picture) == []
    assert faults(narrow(panel)) == []


def test_a_typed_size_between_two_stops_is_measured():
    train, test = datasets.emails("train"), datasets.emails("test")
    few = train.sample(frac=1, random_state=0)[:100]
    undecided = np.mean(
        [verdict is None for verdict in NaiveBayes(m=0).fit(few["text"], few["label"]).predict(test["text"])]
    )
    assert 100 not in named("zero_shares").controls["size"].stops
    assert shown("zero_shares", size=100).endswith(f"no answer: {undecided:.0%}")


def test_two_thousand_moves_leave_memory_flat():
    panel = nbcore.panels.robust(datasets.people())

    def after(moves):
        for move in moves:
            panel.inputs["m"].readout.value = str(move / 250)
        gc.collect()
        return sys.getallocatedblocks()

    warm = after(range(1, 2500, 5))  # fills the bounded caches
    assert after(range(500, 2500)) - warm < 1000  # objects: not even one for every other move


def test_the_reader_of_pictures_finds_each_kind_of_fault():
    picture = Picture(100)
    for x, text, size in [(100, "one", 20), (110, "two", 20), (300, "apart", 20), (500, "ant", 9), (1099, "edge", 20)]:
        picture.text(x, 50, text, size)
    picture.text(700, 50, "pale", 20, "#999999")
    picture.box(picture.grow(50), "#555555")
    picture.text(100, 125, "on dark")
    picture.text(300, 125, "white", 20, "#ffffff")
    assert faults(picture) == ["tiny: ant", "clipped: edge", "overlap: one / two", "faint: pale", "faint: on dark"]


def test_colours_that_are_used_together_differ_in_grey():
    for pair in [colours(["female", "male"]), colours(["good", "spam"]), [GOLD, INDIGO]]:
        assert contrast(*pair) > 2
    assert min(contrast(*pair) for pair in combinations(colours("abcd"), 2)) > 1.4
    assert min(contrast(colour, "#ffffff") for colour in colours("abcdef")) > 4.5


def test_a_widget_is_no_control():
    with pytest.raises(TypeError, match="takes no ipywidgets"):
        Panel(lambda x: Picture(), {"x": widgets.IntSlider()})


def test_a_refused_move_moves_nothing():
    panel = nbcore.panels.robust(datasets.people())
    before = panel.values
    for move, cause in [({"p": 2}, "from 0 to 1"), ({"height": 155}, "155"), ({"colour": 1}, "'colour'.*'weight'")]:
        with pytest.raises(ValueError, match=cause):
            panel.set(m=7, **move)
        assert panel.values == before and panel.inputs["m"].readout.placeholder == "2"

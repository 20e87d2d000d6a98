"""Every panel of the notebooks, with every control at its ends."""

import gc
import re
import tracemalloc
from functools import cache
from itertools import product

import ipywidgets as widgets
import nbformat
import pytest

import nbcore.panels
from nbcore import datasets, set_language
from nbcore.bundled import edition
from nbcore.drawing.picture import Picture
from nbcore.panels.panel import Panel
from tests.pictures import faults, texts

CALLS = {
    call[1]: path
    for path in sorted(edition("en").glob("*.ipynb"))
    for cell in nbformat.read(path, as_version=4).cells
    if cell.cell_type == "code" and (call := re.search(r"panels\.(\w+)\(", cell.source))
}


@cache
def run(path):
    """The names that a notebook defines, and its calls for a panel, which are left to be made later."""
    names, calls = {}, {}
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "code":
            code, found, call = cell.source.partition("panels.")
            exec(code.removesuffix("mine = ") if "mine." not in code else "", names)
            if found:
                calls[call.partition("(")[0]] = found + call.splitlines()[0], dict(names)
    return calls


@cache
def made(name, language):
    call = run(CALLS[name])[name]
    set_language(language)
    return eval(*call)


def shown(name, **values):
    """The summary of a panel in English, with the controls not named at their first values."""
    panel = made(name, "en")
    first = panel.values
    picture = panel.set(**values)
    panel.set(**first)
    return picture.summary


def ends(control):
    if isinstance(control, widgets.Text):
        return ["", "win free cash now meeting lunch today", "<script> $5_$ 쿠폰 voucher " + "x" * 200]
    if isinstance(control, widgets.Dropdown):
        return list(control.options)
    if hasattr(control, "options"):
        return [control.options[position][1] for position in (0, 1, -1)]
    return [control.min, control.min + control.step, control.max]


def test_the_notebooks_use_every_panel():
    assert set(CALLS) == set(nbcore.panels.__all__)


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("name", CALLS)
def test_every_corner_is_readable(name, language):
    panel = made(name, language)
    set_language(language)
    pictures = [panel]
    if isinstance(panel, Panel):
        first, pictures = panel.values, [panel.still()]
        for values in product(*map(ends, panel.controls.values())):
            pictures.append(panel.set(**dict(zip(panel.controls, values, strict=True))))
            assert panel.view.value == pictures[-1].svg() and "<script" not in panel.view.value
        panel.set(**first)
        assert len({picture.height for picture in pictures[1:]}) == 1
        assert len({picture.summary for picture in pictures}) > 2
    for picture in pictures:
        assert len(texts(picture)) > 5, picture.summary
        assert faults(picture) == [], picture.summary
        assert not re.search(r"\b(nan|inf)\b", " ".join(texts(picture)))
        if name not in ("message", "edit", "own_data"):  # those show the words of the data
            assert not [text for text in texts(picture) if "…" in text]
            assert language == "en" or not set(re.findall("[A-Za-z]{3,}", " ".join(texts(picture)))) - {"Beta"}


@pytest.mark.parametrize(
    ("name", "values", "expected"),
    [
        ("prior", {"female": 0.83}, "→ male"),
        ("prior", {"female": 0.84}, "→ female"),
        ("prior", {"female": 1, "height": 180}, "no answer"),
        ("prior", {"female": 0}, "female 0, male 1"),
        ("factors", {"height": 170, "weight": 50}, "female 0.333, male 0.667"),
        ("factors", {"height": 150, "weight": 80}, "no answer"),
        ("sample_size", {"size": 2000}, "joint table 81%, naive Bayes 82%"),
        ("message", {"text": "free lunch"}, "spam 0.0947 → good"),
        ("message", {"text": "win free cash now meeting"}, "good 1, spam 0"),
        ("edit", {"remove": "voucher", "add": "thanks"}, "→ spam"),
        ("edit", {"remove": "voucher", "add": "kernel"}, "good 1, spam 0"),
        ("zero_shares", {"size": 20}, "a class scores 0: 100%"),
        ("robust", {"m": 0}, "p = 0.25: female 0, male 1"),
        ("robust", {"m": 2.65}, "→ male. no smoothing"),
        ("robust", {"m": 2.7}, "→ female. no smoothing"),
        ("robust", {"m": 2, "p": 1 / 3}, "a tie"),
        ("robust", {"m": 10, "p": 0}, "p = 0: female 0, male 1"),
        ("robust", {"m": 10, "p": 1}, "female 0.548"),  # 16 × 10 against 12 × 11
        ("robust", {"m": 0, "height": 150}, "0/0 → no answer. no smoothing"),
        ("robust", {"m": 4, "height": 150}, "female 0.667"),
        ("belief", {"m": 40, "p": 0.5}, "= 0.4"),
        ("washout", {"m": 0}, "p = 0.05 → 0.600, p = 0.25 → 0.600, p = 0.95 → 0.600"),
        ("washout", {"m": 100, "size": 1}, "p = 0.05 → 0.055"),
        ("smoothing", {"m": 0}, "no answer 19.9%. good 1, spam 0"),
        ("smoothing", {"m": 20, "p": 0.5}, "spam caught 5.3%"),
        ("tuning", {"m": 0}, "log-loss ∞"),
        ("tuning", {"m": 100, "p": 0.001}, "log-loss 0.43, accuracy 97.5%"),
        ("bins", {"width": 5}, "Bins of 5: 80.5% right. Gaussian: 79.3%"),
        ("copies", {"k": 10}, "sure 98.3%, right 82.8%"),
    ],
)
def test_what_the_prose_promises(name, values, expected):
    assert expected in shown(name, **values)


def test_presets_and_the_formula_on_screen():
    panel = nbcore.panels.robust(datasets.people())
    first = panel.picture.marks
    panel.buttons["Laplace"].click()
    assert {"0 + 4 × 0.25", "10 + 4", "0.538"} <= set(texts(panel.picture))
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

    slider = widgets.IntSlider()
    panel = Panel(draw, {"x": slider})
    slider.value = 9
    assert "This cannot be drawn" in panel.view.value and "x is" not in panel.view.value
    slider.value = 2
    assert "x is 2" in panel.view.value


def test_two_thousand_moves_leave_memory_flat():
    panel = nbcore.panels.robust(datasets.people())

    def after(moves):
        for move in moves:
            panel.controls["m"].value = move / 250
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    warm = after(range(1, 2500, 5))  # fills the bounded cache of drawn marks
    growth = after(range(500, 2500)) - warm
    tracemalloc.stop()
    assert growth < 200_000

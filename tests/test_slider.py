"""What a slider makes of typed text, and how the numbers are written."""

import math

import pytest

from nbcore import panels, set_language
from nbcore.display.notation import exact, scores
from nbcore.drawing.picture import Picture
from nbcore.panels.panel import Panel
from nbcore.panels.panel.controls import Slider

STOPS = ["pooled", 0, 0.5, 1, 2, 4, 8]


def live(stops=STOPS):
    """The slider's widgets. `drawn` lists the values that reach the picture."""
    drawn = []
    slider = Panel(lambda m: drawn.append(m) or Picture(), {"m": Slider("m", 1, stops)}).inputs["m"]
    slider.drawn = drawn
    return slider


def typed(text, stops=STOPS):
    slider = live(stops)
    slider.readout.value = text
    assert slider.readout.value == ""
    return slider


@pytest.mark.parametrize(
    ("text", "value", "shown"),
    [
        ("2.67", 2.67, "2.67"),
        (" 8 / 3 ", 8 / 3, "8/3"),
        ("2,5", 2.5, "2.5"),
        ("1/4", 0.25, "0.25"),
        ("50%", 0.5, "0.5"),
        ("1e-3", 0.001, "0.001"),
        (".5", 0.5, "0.5"),
        ("-0", 0, "0"),
        ("２．５", 2.5, "2.5"),
        ("2.6666661", 2.66667, "2.66667"),
        ("Pooled", "pooled", "pooled"),
    ],
)
def test_the_value_is_what_the_readout_shows(text, value, shown):
    slider = typed(text)
    assert (slider.drawn[-1], slider.readout.placeholder, slider.complaint.value) == (value, shown, "")


@pytest.mark.parametrize("text", ["9", "-1", "abc", "1/0", "8/", "nan", "inf", "1e999", "2 5", "<b>", "uniform"])
def test_anything_else_is_refused_with_the_range(text):
    slider = typed(text)
    assert slider.drawn[-1] == 1 and "from 0 to 8" in slider.complaint.value and "<b>" not in slider.complaint.value


def test_a_count_takes_whole_numbers():
    assert "whole number" in typed("2.5", [1, 5, 10]).complaint.value
    assert repr(typed("7.0", [1, 5, 10]).drawn[-1]) == "7"


def test_a_name_can_be_typed_in_the_sliders_language():
    set_language("ko")
    slider = live()
    set_language("en")
    slider.readout.value = "통합"
    assert (slider.drawn[-1], slider.readout.placeholder) == ("pooled", "통합")


@pytest.mark.parametrize(("text", "end"), [("0.01", 1), ("7.9", 6)])
def test_the_handle_can_still_be_dragged_to_an_end(text, end):
    slider = typed(text)
    slider.track.value = end
    assert slider.drawn[-1] == STOPS[end]


def test_numbers_are_written_as_chosen_and_a_narrow_win_is_no_tie():
    assert [exact(x) for x in (10_000.0, 1e6, 5 / 6, 0.1 + 0.2, math.pi)] == [
        "10000",
        "1000000",
        "5/6",
        "0.3",
        "3.14159",
    ]
    assert scores([math.log(0.50004), math.log(0.49996)]) == ["0.50004", "0.49996"]
    assert scores([math.log(0.1 + 0.2), math.log(0.3), -math.inf]) == ["0.3", "0.3", "0"]


def test_the_watchdog_answers_a_move_and_not_its_own_copy_of_it(monkeypatch):
    """JupyterLab can be set to hand the copy to a free thread while the move waits behind a running cell."""
    panel = panels.belief(count=0, total=10)
    answers, track = [], panel.inputs["m"].track
    monkeypatch.setattr(panel.watchdog, "send_state", lambda key: answers.append(panel.picture.summary))
    panel.watchdog.set_state({"placeholder": 7})
    assert answers == []
    track.set_state({"value": 7})
    assert len(answers) == 1 and "(0 + 4 × 0.25)" in answers[0]
    panel.watchdog.set_state({"placeholder": 7})  # away and back, so no move reaches the track
    assert len(answers) == 2

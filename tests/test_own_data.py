"""Notebook 8's panel."""

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

from nbcore import leave_one_out, set_language
from nbcore.panels.your_own_data import OwnData
from tests.pictures import faults, texts

SURVEY = pd.DataFrame(
    {
        "student id": [2031, 2077, 2140, 2215, 2302, 2388, 2401],
        "Timestamp": [f"2026/09/01 10:0{minute}:00 AM" for minute in range(7)],
        "drink": ["tea", "tea", "tea", "coffee", "coffee", "tea", "tea"],
        "floor": [1, 2, 1, 2, 2, 2, 1],
        "type": ["lark", "lark", "lark", "owl", "owl", "owl", None],
    }
)


def opened(table=SURVEY, kept=None):
    panel = OwnData({} if kept is None else kept)
    panel.open(table.to_csv(index=False).encode(), "survey.csv")
    return panel


def visible(widget):
    return BeautifulSoup(widget.value, "html.parser").get_text(" ")


def test_identifiers_and_unlabelled_rows_are_left_out_and_named():
    panel = opened()
    assert panel.model.kinds_ == {"drink": "category", "floor": "category"}
    assert "identifiers: student id, Timestamp" in visible(panel.status) and "no label: 1" in visible(panel.status)


def test_a_form_export_gets_a_sensible_label_and_keeps_its_measurements():
    form = {
        "Timestamp": [f"2026. 9. 1 오후 2:0{n // 5}:00" for n in range(10)],
        "학번을 입력하세요": [2031 + 17 * n for n in range(10)],
        "Body mass index": [20.5 + n / 3 for n in range(10)],
        "mark": [71, 75, 72, 78, 80, 74, 77, 73, 79, 76],
        "용돈": ["180,000", "250,000"] * 5,
        "Year": ["first", "second"] * 5,
        "Any comments?": ["none", "thanks", *[None] * 8],
    }
    study = opened(pd.DataFrame(form)).analysis
    assert (study.label, study.identifiers) == ("Year", ["Timestamp", "학번을 입력하세요"])
    assert study.table["용돈"][0] == 180_000
    assert list(opened(pd.DataFrame({"n": range(6), "pass": list("nnnyyy")})).model.kinds_) == ["n"]


def test_the_score_is_that_of_leave_one_out():
    expected = leave_one_out(SURVEY[["drink", "floor"]][:6], SURVEY["type"][:6], m=[4], p=[0.25]).iloc[0]
    shown = opened().set(m=4, p=0.25).summary
    assert f"{expected['accuracy']:.1%} right, log-loss {expected['log_loss']:.3f}" in shown
    assert "Counts at zero: 2 of 8" in " ".join(texts(opened().picture))


def test_label_kinds_and_features_can_be_changed():
    panel = opened()
    panel.column.value = "floor"
    panel.kind.value = "gaussian"
    assert panel.model.kinds_["floor"] == "gaussian" and "standard deviation" in visible(panel.table)
    panel.only.click()
    assert panel.model.kinds_ == {"floor": "gaussian"}
    panel.every.click()
    panel.label.value = "drink"
    assert panel.model.kinds_ == {"floor": "gaussian", "type": "category"}
    assert panel.model.classes_.tolist() == ["coffee", "tea"]


@pytest.mark.parametrize(
    ("mishap", "message"),
    [
        (lambda panel: panel.open(b"a,b\n1,2,3\n", "bad.csv"), "bad.csv: Line 2"),
        (lambda panel: setattr(panel.path, "value", "nowhere.csv"), "nowhere.csv"),
        (lambda panel: setattr(panel.kind, "value", "gaussian"), "'drink' holds tea"),
        (lambda panel: panel.open(b"a,b\nx,y\nx,y\n", "flat.csv"), "No column can be the label"),
    ],
)
def test_a_mishap_is_shown_and_loses_nothing(mishap, message):
    panel = opened()
    before = panel.picture.summary
    mishap(panel)
    assert message in visible(panel.status)
    assert panel.picture.summary == before and panel.kind.value == "category"


def test_too_many_classes_are_refused():
    panel = opened(pd.DataFrame({"x": np.arange(300) * 0.5, "a": list("pq") * 150, "b": list("uvw") * 100}))
    panel.label.value = "x"
    assert "2 to 100 classes" in visible(panel.status) and panel.label.value == "b"


def test_a_new_panel_keeps_the_data_and_the_choices():
    kept = {}
    first = opened(kept=kept)
    first.label.value = "drink"
    first.column.value = "type"
    summary = first.set(m=5, p="uniform", row=4).summary
    second = OwnData(kept)
    assert (second.picture.summary, second.label.value, second.column.value) == (summary, "drink", "type")


@pytest.mark.parametrize("language", ["en", "ko"])
def test_twenty_classes_sixty_columns_and_awkward_labels(language):
    set_language(language)
    random = np.random.default_rng(0)
    values = ["<b>x</b>", "$5_$", "아주 길고 긴 범주 이름이 여기에 들어갑니다 " * 2, None]
    table = pd.DataFrame(
        {f"설문 문항 {n}: how often do you do this thing?": random.choice(values, 400) for n in range(60)}
    )
    panel = opened(table.assign(label=[f"<script>{n % 20} a rather long class name" for n in range(400)]))
    assert len(panel.model.classes_) == 20
    for m, p, row in [(0, "pooled", 1), (1000, 0.8, 400), (0.01, 0.0001, 7), (1, "uniform", 2)]:
        assert faults(panel.set(m=m, p=p, row=row)) == []
        assert "<script" not in panel.view.value + panel.table.value
    assert "<b>x</b>" in visible(panel.table)
    assert sum(text.startswith("= ") for text in texts(panel.picture)) == 6, (
        "five factors keep their values, then the score"
    )


def test_a_text_column_shows_the_words_of_the_row():
    texts_and_labels = {"text": ["win cash now", "win a prize", "team lunch", "lunch now"], "label": list("sshh")}
    panel = opened(pd.DataFrame(texts_and_labels))
    panel.set(m=0, row=2)
    assert "prize 0 0.5" in visible(panel.table)

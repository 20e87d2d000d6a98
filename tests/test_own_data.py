"""Notebook 8's panel."""

import re

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from scipy.stats import binomtest

from nbcore import NaiveBayes, datasets, leave_one_out, panels, set_language, tune
from nbcore.own_data.order import in_natural_order
from nbcore.own_data.sheet import Sheet
from nbcore.panels import nb8_your_own_data as your_own_data
from nbcore.panels.panel.inputs import parts
from nbcore.panels.panel.watchdog import ANSWERED
from tests import surveys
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


def opened(table=SURVEY):
    panel = panels.own_data(datasets.people())
    panel.open(table if isinstance(table, bytes) else table.to_csv(index=False).encode(), "survey.csv")
    return panel


def visible(panel, section):
    return " ".join(BeautifulSoup(panel.texts[section].value, "html.parser").get_text(" ").split())


def used(panel):
    return {name: kind for name, kind in panel.model.kinds_.items() if kind != "ignored"}


def test_identifiers_and_unlabelled_rows_are_left_out_and_named():
    panel = opened()
    assert used(panel) == {"drink": "category", "floor": "category"}
    assert "identifiers: student id; Timestamp" in visible(panel, "status") and "no label: 1" in visible(
        panel, "status"
    )
    assert panel.predictions["verdict"].to_dict() == {7: "lark"}
    assert panel.model.predict(SURVEY.drop(columns="type")[6:]) == panel.model.predict([["tea", 1]]) == ["lark"]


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
    analysis = opened(pd.DataFrame(form)).analysis
    assert (analysis.label, analysis.identifiers) == ("Year", ["Timestamp", "학번을 입력하세요"])
    assert analysis.sheet.table["용돈"][0] == 180_000
    assert list(used(opened(pd.DataFrame({"n": range(6), "pass": list("nnnyyy")})))) == ["n"]


@pytest.mark.parametrize(
    ("file", "label"),
    [
        (b"species,mass,year\ncat,4,2020\ndog,9,2020\ncat,5,2021\ndog,8,2021", "species"),
        (b"pet,mass,year\ncat,4,2020\ndog,9,2020\ncat,5,2021\ndog,8,2021", "pet"),
        (b"Survived,sex,port\n0,m,S\n1,f,C\n1,f,S\n0,m,C", "Survived"),
        (b"survived,class,port\n0,Third,S\n1,First,C\n1,Third,S\n0,First,C", "survived"),
        (b"x,flag,group\n5.5,0,1\n6.5,1,2\n5.7,0,3\n6.1,1,1\n5.2,1,2\n6.9,0,3", "group"),
        (b"pet,more\ncat,no\ndog,no\ncat,no\ndog,no\ncat,thanks\ndog,no\ncat,too long\ndog,no", "pet"),
        (b"pet,Any comments?\ncat,no\ndog,no\ncat,none\ndog,none", "pet"),
        (b"class,cap,habitat\np,x,u\ne,b,g\ne,x,u\np,b,g", "class"),
    ],
)
def test_the_label_is_guessed(file, label):
    assert opened(file).analysis.label == label


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        (["Python;R", "R", "SQL;Python", "SQL"], "options"),
        (["Yes, often;Never", "Never", "Yes, often", "Later;Never", "Later"], "options"),
        (["1,2", "2,3", "1,2,4", "3"], "options"),
        (["Yes, often", "Yes, sometimes", "No"] * 3, "category"),
        (["Seoul, Korea", "Busan, Korea", "Lyon, France"] * 3, "category"),
        (["Well, it was fun", "Too long, too slow", "I liked it", "Good"], "words"),
    ],
)
def test_tick_all_that_apply_is_told_from_other_commas(cells, kind):
    table = pd.DataFrame({"x": cells, "label": np.arange(len(cells)) % 2})
    assert Sheet(table, "", "").guessed["x"] == kind


@pytest.mark.parametrize("separator", [";", ", "])
@pytest.mark.parametrize("smoothing", [{"m": 0}, {"m": 3}, {"alpha": 1}])
def test_each_option_is_a_yes_or_no_feature(separator, smoothing):
    table = surveys.survey(separator)[:28]
    ticks, y = table[surveys.TOOLS], table[surveys.LABEL]
    dummies = ticks.str.get_dummies(separator)
    model = NaiveBayes(kinds="options", **smoothing).fit(ticks, y)
    expected = NaiveBayes(**smoothing).fit(dummies, y).predict_proba(dummies)
    np.testing.assert_allclose(model.predict_proba(ticks), expected)
    np.testing.assert_allclose([model.explain(cell.split(separator)).posterior for cell in ticks], expected)
    pd.testing.assert_frame_equal(leave_one_out(ticks, y, kinds="options"), leave_one_out(dummies, y))


@pytest.mark.parametrize(
    "answers",
    [
        surveys.LIKERT,
        surveys.HOURS,
        ["Very dissatisfied", "Somewhat dissatisfied", "Neither", "Somewhat satisfied", "Very satisfied"],
        ["Not at all", "Slightly", "Moderately", "Very", "Extremely"],
        ["Never", "Rarely", "Often", "Always"],
        ["None", "1-2", "3-10", "10+"],
        ["전혀 그렇지 않다", "그렇지 않다", "보통이다", "그렇다", "매우 그렇다"],
        ["1 - Very poor", "2 - Poor", "3 - Neutral"],
        ["Very poor", "Poor", "Neutral", "Good", "Very good"],
        ["Strongly disagree", "Disagree", "Agree", "Strongly agree", "Don't know"],
        ["Under 18", "18-24", "25 or older", "Prefer not to say"],
        ["30 minutes", "1 hour", "2 hours"],
        ["$500-$999", "$1k-$5k", "Over $9k"],
        ["-10 to -5", "-4 to 0", "1 to 5"],
        ["30 sec", "45 min", "1 hr", "2 hrs"],
        ["30분 미만", "1시간", "2시간 이상"],
        ["5천원", "1만원", "3만원"],
        ["Grade-1", "Grade-2", "Grade-10"],
        ["Not at all likely", "Not very likely", "Somewhat likely", "Very likely", "Extremely likely"],
        ["매우 나쁨", "나쁨", "보통", "좋음", "매우 좋음"],
        ["Very low", "Low", "Average", "High", "Very high"],
        ["9am", "11am", "12pm", "1pm"],
        ["Graduate", "Undergraduate"],
    ],
)
def test_answers_come_in_their_order(answers):
    assert in_natural_order(sorted(answers)) == answers


def test_the_score_the_confusion_table_and_the_columns_worth_are_those_of_leave_one_out():
    X, y = SURVEY[["drink", "floor"]][:6], SURVEY["type"][:6]
    expected, panel = leave_one_out(X, y, m=[4], p=[0.25]).iloc[0], opened()
    assert f"{expected['accuracy']:.1%} right, log-loss {expected['log_loss']:.3f}" in panel.set(m=4, p=0.25).summary
    assert "Counts at zero: 2 of 8." in texts(panel.picture)
    verdicts = [NaiveBayes(4, 0.25).fit(X.drop(t), y.drop(t)).predict(X.loc[[t]])[0] for t in X.index]
    counts = pd.crosstab(y, pd.Categorical(verdicts, ["lark", "owl"]), dropna=False).to_numpy().ravel()
    assert visible(panel, "confusion").endswith("lark {} {} owl {} {}".format(*counts))
    both, drink, floor = (leave_one_out(X[names], y)["accuracy"][0] for names in (list(X), ["drink"], ["floor"]))
    assert panel.analysis.importance["drink"] == pytest.approx((drink, both - floor))


def test_a_score_below_chance_at_a_huge_m_is_explained():
    panel = panels.own_data(datasets.people())
    assert "tips the prior" not in visible(panel, "confusion")
    assert " 0.0% right" in panel.set(m=1000).summary and "tips the prior" in visible(panel, "confusion")


@pytest.mark.parametrize(
    "table", [datasets.adults(bin_width=5)[:2000], datasets.emails()[::10]], ids=["adults", "mail"]
)
def test_the_button_takes_what_tune_finds(table):
    panel = panels.own_data(table)
    panel.best.click()
    X, y = table.iloc[:, :-1], table.iloc[:, -1]
    model = tune(X, y)
    assert panel.model.kinds_ == model.kinds_
    np.testing.assert_allclose(panel.model.predict_proba(X), model.predict_proba(X))
    assert f"{panel.accuracy:.1%} right" in panel.picture.summary and faults(panel.picture) == []


def noise(seed, questions=25):
    random = np.random.default_rng(seed)
    table = pd.DataFrame(random.choice(list("abc"), (30, questions))).add_prefix("q")
    return table.assign(label=random.choice(["x", "y"], 30))


def test_after_a_search_each_row_is_judged_by_what_was_chosen_without_it():
    panel = panels.own_data(table := noise(0))
    panel.find_best()
    folds, right = panel.analysis.searched.folds, []
    assert sorted(np.concatenate([rows for rows, _choice in folds])) == list(range(30))
    for rows, choice in folds:
        (without := panels.own_data(table.drop(rows), label="label")).find_best()
        assert without.analysis.searched.found == choice
        for row in rows:
            others = table.drop(row)
            model = NaiveBayes(*choice).fit(others.drop(columns="label"), others["label"])
            right.append(model.predict(table.drop(columns="label").loc[[row]])[0] == table["label"][row])
    assert panel.accuracy == pytest.approx(np.mean(right))


def test_a_search_on_noise_averages_about_chance_and_so_does_its_curve():
    scores = []
    for seed in range(12):
        (panel := panels.own_data(noise(seed))).find_best()
        scores.append([panel.accuracy, panel.analysis.curve((1.0,), "pooled")[0]])
    assert np.mean(scores, axis=0) == pytest.approx([0.5, 0.5], abs=0.1)


def test_the_score_shows_its_uncertainty():
    low, high = binomtest(16, 20).proportion_ci(method="wilson")
    panel = panels.own_data(datasets.people())
    assert panel.accuracy == 0.8 and f"With 20 rows, the truth may be {low:.0%} to {high:.0%}." in texts(panel.picture)


def test_a_search_tells_how_far_it_has_come_and_says_why_the_curve_may_differ():
    panel, said = opened(surveys.export("forms")), []
    panel.texts["progress"].observe(lambda _change: said.append(visible(panel, "progress")), "value")
    panel.find_best()
    assert said == [*(f"Search {number} of 6…" for number in range(1, 7)), ""]
    assert "may peak at another m" in visible(panel, "found")


def test_another_file_clears_the_search_and_an_edited_one_keeps_the_choices():
    panel = opened(table := surveys.survey()[[surveys.HEIGHT, surveys.SLEEP, surveys.LABEL]])
    panel.label.value = surveys.SLEEP
    panel.column.value = surveys.HEIGHT
    panel.kind.value = "ignored"
    panel.find_best()
    assert panel.values["m"] != 1
    panel.open(table.assign(a="x", b="y", c="z", d=[*"pq" * 15]).to_csv(index=False).encode(), "edited.csv")
    assert (panel.label.value, panel.model.kinds_[surveys.HEIGHT]) == (surveys.SLEEP, "ignored")
    assert visible(panel, "found") == "" and "m = 1, p = pooled. Leave-one-out" in panel.picture.summary


@pytest.mark.parametrize("tick", ["1", "x", "TRUE"])
def test_a_blank_in_a_column_of_boxes_means_no(tick):
    panel = opened("free,win,label\n1,,spam\n,,ok\n1,1,spam\n,,ok\n1,1,\n,,\n".replace("1", tick).encode())
    assert panel.accuracy == 1 and "A blank means no in: free; win." in visible(panel, "status")
    assert panel.predictions["verdict"].tolist() == ["spam"]


def test_label_kinds_and_features_can_be_changed():
    panel = opened()
    panel.column.value = "floor"
    panel.kind.value = "gaussian"
    assert used(panel)["floor"] == "gaussian" and "standard deviation" in visible(panel, "table")
    panel.only.click()
    assert used(panel) == {"floor": "gaussian"}
    panel.every.click()
    panel.label.value = "drink"
    assert used(panel) == {"floor": "gaussian", "type": "category"}
    assert panel.model.classes_.tolist() == ["coffee", "tea"]


@pytest.mark.parametrize(
    ("mishap", "message"),
    [
        (lambda panel: panel.open(b'a,b\n1,"2\n3,4\n', "bad.csv"), "bad.csv: "),
        (lambda panel: panel.open("nowhere.csv", "nowhere.csv"), "No such file"),
        (lambda panel: panel.open(b"a,b\nx,y\nx,y\n", "flat.csv"), "No column can be the label"),
    ],
)
def test_a_mishap_is_shown_and_loses_nothing(mishap, message):
    panel = opened()
    panel.column.value = "drink"
    before = panel.picture.summary
    mishap(panel)
    assert message in visible(panel, "status") and visible(panel, "status").startswith("Showing survey.csv: 7 rows")
    assert panel.picture.summary == before and panel.kind.value == "category"


def test_a_kind_that_a_column_cannot_take_is_refused_beside_its_menu():
    panel = opened()
    panel.column.value = "drink"
    before = panel.picture.summary
    panel.kind.value = "gaussian"
    assert "'drink' holds" in visible(panel, "refusal")
    assert panel.picture.summary == before and panel.kind.value == "category"


def test_a_word_typed_for_a_measurement_takes_the_place_of_the_old_answer():
    panel = opened(surveys.export("forms"))
    panel.form.fields[surveys.HEIGHT].value = "170"
    assert "Verdict" in (bare := visible(panel, "new"))
    panel.form.fields[surveys.HEIGHT].value = "170 cm"
    assert visible(panel, "new") == bare
    panel.form.fields[surveys.HEIGHT].value = "1.7 m"
    assert "holds 1.7 m" in visible(panel, "new")
    panel.form.fields[surveys.HEIGHT].value = "170 tall"
    assert "holds 170 tall" in visible(panel, "new") and "Verdict" not in visible(panel, "new")


def test_too_many_classes_are_refused():
    panel = opened(pd.DataFrame({"x": np.arange(300) * 0.5, "a": list("pq") * 150, "b": list("uvw") * 100}))
    panel.label.value = "x"
    assert "2 to 100 classes" in visible(panel, "question") and panel.label.value == "b"


def test_a_new_panel_keeps_the_data_and_the_choices(monkeypatch):
    monkeypatch.setattr(your_own_data, "_kept", {})
    first = panels.own_data()
    first.open(SURVEY.to_csv(index=False).encode(), "survey.csv")
    first.label.value = "drink"
    first.column.value = "type"
    summary = first.set(m=5, p="uniform", row=4).summary
    panels.own_data(datasets.adults())
    second = panels.own_data()
    assert (second.picture.summary, second.label.value, second.column.value) == (summary, "drink", "type")


def test_a_data_frame_is_guessed_and_shown_as_its_file_would_be():
    random = np.random.default_rng(0)
    table = pd.DataFrame({"Student ID": [None, *range(1, 60)], "y": random.normal(size=60)})
    table["day"] = pd.to_datetime(["2026-01-05", "2026-01-06"] * 30)
    table["size"] = pd.Categorical(list("SML") * 20, categories=list("SML"))
    table["Survived"] = [None, *random.integers(2, size=59)]
    panel = panels.own_data(table)
    assert used(panel) == {"y": "gaussian", "day": "category", "size": "category"}
    assert visible(panel, "confusion").startswith("truth ↓, verdict → 0 1 0")
    panel.label.value = "size"
    assert visible(panel, "confusion").startswith("truth ↓, verdict → S M L")

    panel.column.value = "y"
    panel.only.click()
    panel.set(m=1000)
    assert "tips the prior" not in visible(panel, "confusion")
    panel.column.value = "Student ID"
    panel.only.click()
    assert list(used(panel)) == ["Student ID"]
    panel.every.click()
    assert list(used(panel)) == ["y", "day", "Survived"]


def test_a_data_frame_may_have_any_index_and_column_names_and_is_not_changed():
    table = SURVEY.set_axis(range(5), axis="columns").set_axis(list("gfedcba"))
    before = table.copy()
    panel = panels.own_data(table, label=2)
    assert used(panel) == {"0": "gaussian", "3": "category", "4": "category"} and "Row 1: tea" in visible(panel, "row")
    pd.testing.assert_frame_equal(table, before)
    with pytest.raises(ValueError, match="unknown column 'z'"):
        panels.own_data(table, label="z")


@pytest.mark.parametrize(
    "file",
    [
        surveys.export("forms"),
        surveys.export("sheets"),
        SURVEY.to_csv(index=False, sep=";").encode("utf-16"),
        '키,it\'s "{x}",성별\n작다,a b,여\n크다,c d,남\n작다,a e,여\n크다,c f,남\n'.encode("cp949"),
        b"free,win,label\n1,,spam\n,,ok\n1,x,spam\n,,ok\n",
    ],
    ids=["forms", "sheets", "utf-16", "korean", "boxes"],
)
def test_the_script_makes_the_panels_model(file, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "survey.csv").write_bytes(file)
    panel, names = opened(file), {}
    panel.kind.value = "counts"
    panel.set(m=3, p=0.2)
    exec(panel.script, names)
    assert "Verdict" in capsys.readouterr().out
    np.testing.assert_allclose(names["model"].predict_proba(names["X"]), panel.model.predict_proba(names["X"]))


def test_the_script_of_an_upload_asks_for_that_very_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for _missing_then_older in range(2):
        with pytest.raises(FileNotFoundError, match="Put the survey.csv that you uploaded in this folder"):
            exec(opened().script, {})
        SURVEY[:5].to_csv("survey.csv", index=False)


def test_in_korean_the_page_has_no_english_but_code_and_data():
    set_language("ko")
    rows = [
        f"{150 + n * 7 % 16}{' 약' * (n == 3)},{'가나다'[n % 3]},{'예' * (n % 2)},{'남여'[n % 2]}" for n in range(20)
    ]
    panel, shown = opened("\n".join(["제목", "키,반,운동,성별", *rows, "170,가,,"]).encode("cp949")), set()
    for step in [
        panel.find_best,
        lambda: panel.set(m=1000),
        lambda: setattr(panel.column, "value", "반") or setattr(panel.kind, "value", "gaussian"),
        lambda: setattr(panel.form.fields["키"], "value", "큼"),
        lambda: setattr(panel.encoding, "value", "utf-8"),
        lambda: panel.open("없음.csv", "없음.csv"),
    ]:
        step()
        controls = [getattr(part, name, "") for part in parts(panel.widget) for name in ("description", "placeholder")]
        controls = [text for text in controls if text != ANSWERED] + [name for name, _kind in panel.kind.options]
        page = [*controls, *texts(panel.picture), *(visible(panel, name) for name in panel.texts)]
        shown.update(re.findall("[A-Za-z]{2,}", " ".join(page)))
    assert shown == {"survey", "csv", "CSV", "cp", "utf", "UTF", "encoding"}


@pytest.mark.parametrize("language", ["en", "ko"])
def test_twenty_classes_sixty_columns_and_awkward_labels(language):
    set_language(language)
    random = np.random.default_rng(0)
    values = ["<b>x</b>", "$5_$", "아주 길고 긴 범주 이름이 여기에 들어갑니다 " * 2, None]
    table = pd.DataFrame(
        {f"<i>문항 {n}: how often do you do this thing?": random.choice(values, 400) for n in range(60)}
    )
    panel = opened(table.assign(label=[f"<script>{n % 20} a rather long class name" for n in range(400)]))
    assert len(panel.model.classes_) == 20 and len(panel.form.fields) == 40
    for m, p, row in [(0, "pooled", 1), (1000, 0.8, 400), (0.01, 0.0001, 7), (1, "uniform", 2)]:
        assert faults(panel.set(m=m, p=p, row=row)) == []
        html = "".join(text.value for text in panel.texts.values())
        assert "<script" not in html and "<i>" not in html
    assert "<b>x</b>" in visible(panel, "table") and "…" not in visible(panel, "row")


def test_a_text_column_shows_the_words_that_separate_the_classes():
    texts_and_labels = {"text": ["win cash now", "win a prize", "team lunch", "lunch now"], "label": list("sshh")}
    panel = opened(pd.DataFrame(texts_and_labels))
    panel.set(m=0)
    assert "h s win 0 (0/2) 1 (2/2) lunch 1 (2/2) 0 (0/2)" in visible(panel, "table")
    assert visible(panel, "table").endswith("now 0.5 (1/2) 0.5 (1/2)")


def test_a_large_table_is_scored_on_a_sample_and_says_so():
    panel = panels.own_data(pd.concat([datasets.adults()] * 3))
    assert "Scored on 10,000 random rows" in " ".join(texts(panel.picture))
    assert panel.model.prior().tolist() == pytest.approx(
        datasets.adults()["sex"].value_counts(normalize=True).sort_index()
    )


def test_find_the_best_keeps_a_column_and_names_no_m_for_gaussians():
    random = np.random.default_rng(1)
    noise = pd.DataFrame({name: random.normal(size=200) ** 3 for name in "ab"})
    panel = panels.own_data(noise.assign(label=random.choice(["x", "y"], 200, p=[0.7, 0.3])))
    panel.best.click()
    assert sorted(panel.model.kinds_.values()) == ["gaussian", "ignored"]
    assert "m and p play no part" in visible(panel, "found") and "No feature" not in visible(panel, "progress")

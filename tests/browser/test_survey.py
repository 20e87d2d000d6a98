"""Notebook 8, as someone with a class survey uses it."""

import re

import pytest
from playwright.sync_api import expect

from tests import surveys
from tests.browser.test_lecture import shows, write
from tools.lab import command, drag, slider, type_in

NOTEBOOK = "08_your_own_data.ipynb"
LARGE = b"answer,label\n" + (b"x" * 47 + b",a\n" + b"y" * 47 + b",b\n") * 120_000  # 12 MB


def upload(panel, path, data=None):
    if data is not None:
        path.write_bytes(data)
    with panel.page.expect_file_chooser() as chooser:
        panel.get_by_role("button", name="Upload").click()
    chooser.value.set_files(path)


def section(panel, name):
    return panel.locator(f".nbcore-{name}-text")


def status(panel, text):
    expect(section(panel, "status")).to_contain_text(text, timeout=30_000)


def pick(panel, menu, option):
    panel.get_by_label(menu, exact=True).select_option(option)


@pytest.mark.parametrize("form", ["forms", "sheets"])
def test_a_survey(lab, tmp_path, form):
    with lab.notebook(NOTEBOOK) as page:
        panel = page.locator(".nbcore-panel")
        drag(slider(panel, "m"), 1.05)
        shows(panel, r"people.csv, m = 1000, .* 0\.0% right")
        expect(section(panel, "confusion")).to_contain_text("tips the prior")
        for label, text in [("m", "7"), ("p", "uniform"), ("p", "pooled")]:
            type_in(panel, label, text)
            shows(panel, rf"{label} = {text}\b")
        upload(panel, tmp_path / "survey.csv", surveys.export(form))
        status(panel, f"identifiers: Timestamp; {surveys.NUMBER}; {surveys.NAME}")
        expect(section(panel, "question")).to_contain_text(surveys.LABEL)

        lines = section(panel, "table").locator("tbody tr")
        expect(lines.locator("th")).to_have_text(surveys.LIKERT)
        expect(lines.first).to_contain_text("(3/14)")
        for question in (surveys.ENJOY, surveys.FEAR):
            expect(section(panel, "importance")).to_contain_text(question)
            expect(section(panel, "row")).to_contain_text(question)
        assert "…" not in panel.inner_text()
        assert panel.locator(".widget-html").evaluate_all("parts => parts.every(p => p.scrollWidth <= p.clientWidth)")

        pick(panel, "column", surveys.TOOLS)
        expect(lines).to_have_count(4)
        assert set(lines.locator("th").all_text_contents()) == set(surveys.OPTIONS)
        pick(panel, "column", surveys.WHY)
        expect(section(panel, "table")).to_contain_text("best separate")
        assert set(lines.locator("th").all_text_contents()[:2]) == {"early", "late"}
        assert sum(map(int, section(panel, "confusion").locator("td").all_text_contents())) == 28

        expect(panel.locator("svg")).to_contain_text("best on this curve")
        for _twice in range(2):
            type_in(panel, "m", "999")
            shows(panel, "m = 999,")
            panel.get_by_role("button", name="Find the best").click()
            shows(panel, r"m = (?!999,)")
            expect(section(panel, "found")).to_contain_text("The search chose")
        m = re.search(r"m = ([\d.]+)", section(panel, "found").inner_text())[1]
        shows(panel, rf"survey.csv, m = {m}, .* (9\d|100)\.\d% right")

        panel.locator(".nbcore-form select").nth(1).select_option("Strongly agree")
        panel.get_by_label("Python", exact=True).check()
        expect(section(panel, "new")).to_contain_text("[Python] = yes")
        expect(section(panel, "new")).to_contain_text("Verdict: Definitely a night owl")
        expect(section(panel, "predictions").locator("tbody th")).to_have_text(["29", "30"])
        type_in(panel, "row", "30")
        expect(section(panel, "row")).to_contain_text("Row 30: no label")
        expect(panel.locator(".nbcore-watchdog")).to_be_hidden()


def test_uploading_again(lab, tmp_path):
    survey, whole = tmp_path / "survey.csv", surveys.export("forms")
    with lab.notebook(NOTEBOOK) as page:
        panel = page.locator(".nbcore-panel")
        upload(panel, survey, whole)
        status(panel, "survey.csv: 30 rows")
        pick(panel, "label", surveys.SLEEP)
        expect(section(panel, "question")).to_contain_text(surveys.SLEEP)
        pick(panel, "column", surveys.HEIGHT)
        expect(section(panel, "table")).to_contain_text("standard deviation")
        pick(panel, "kind", "left out")
        expect(section(panel, "table")).to_contain_text("left out")

        upload(panel, tmp_path / "flat.csv", b"a,b\nx,y\nx,y\n")
        status(panel, "flat.csv: No column can be the label")
        expect(section(panel, "status").locator("p").first).to_contain_text("Showing survey.csv")
        upload(panel, survey)  # the same file
        expect(section(panel, "status")).not_to_contain_text("flat.csv")
        upload(panel, survey, b"\n".join(whole.splitlines()[:-5]))  # an edited one
        status(panel, "survey.csv: 25 rows")
        expect(section(panel, "question")).to_contain_text(surveys.SLEEP)
        expect(section(panel, "table")).to_contain_text("left out")

        upload(panel, tmp_path / "large.csv", LARGE)
        status(panel, "large.csv: 240,000 rows")
        pick(panel, "encoding", "cp1252")
        status(panel, "(cp1252)")
        rows = [
            "성별,키,몸무게",
            "여,작다,가볍다",
            "여,작다,가볍다",
            "여,크다,가볍다",
            "남,크다,무겁다",
            "남,크다,무겁다",
        ]
        upload(panel, tmp_path / "설문.csv", "\r\n".join(rows).encode("cp949"))
        status(panel, "설문.csv: 5 rows, 3 columns (cp949)")
        expect(panel.get_by_label("encoding")).to_have_value("guess")

        pick(panel, "label", "성별")
        expect(section(panel, "row")).to_contain_text("Row 1: 여")
        slider(panel, "m").locator(".noUi-handle").focus()
        for value in ("1.25", "1.6", "2"):
            page.keyboard.press("ArrowRight")
            shows(panel, f"m = {value},")
        # With pooled p: 여 has 3/5 × 2.8/5 × 4.2/5, and 남 has 2/5 × 0.8/4 × 1.2/4.
        expect(section(panel, "row")).to_contain_text("posterior0.07840.922")
        command(page, "notebook:run-all-cells")
        expect(panel).to_have_count(1)
        shows(panel, "설문.csv, m = 2,")
        expect(section(panel, "row")).to_contain_text("posterior0.07840.922")


def test_a_data_frame_and_then_a_path(lab, root, tmp_path):
    (root / "pets.csv").write_text("species,mass,year\ncat,4,2020\ndog,9,2020\ncat,5,2021\ndog,8,2021\n")
    write(root / "frame.ipynb", ["from nbcore import datasets, panels\npanels.own_data(datasets.adults())"])
    with lab.notebook("frame.ipynb") as page:
        status(panel := page.locator(".nbcore-panel"), "DataFrame: 5,175 rows")
        panel.get_by_label("or a path").click()
        page.keyboard.type("pets.csv\n")
        status(panel, "pets.csv: 4 rows")
        expect(section(panel, "question")).to_contain_text("species")
        (root / "pets.csv").write_text((root / "pets.csv").read_text() + "cat,3,2022\n")
        page.keyboard.press("Enter")
        status(panel, "pets.csv: 5 rows")

        upload(panel, tmp_path / "survey.csv", surveys.export("forms"))
        status(panel, "survey.csv: 30 rows")
        panel.get_by_label("or a path").click(click_count=3)
        page.keyboard.type("typo.csv\n")
        status(panel, "typo.csv: ")
        status(panel, "Showing survey.csv")  # and not the path before

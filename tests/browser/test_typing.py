"""A hurried lecturer types in readouts and boxes. The picture must belong to what the controls show."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_lecture import MAIN, choose, shows
from tools.lab import at, drag, slider, type_in


def reads(panel, *values):
    for box, value in zip(panel.locator(".nbcore-readout input").all(), values, strict=True):
        expect(box).to_have_attribute("placeholder", value)
        expect(box).to_have_value("")


def test_notebook_5(lab):
    with lab.notebook(MAIN) as page:
        main, washout, mail, _belief = page.locator(".nbcore-panel").all()
        type_in(main, "m", "2.67")
        shows(main, r"m = 2.67, p = 0.25: female 0.5001, male 0.4999 → female\.")
        page.keyboard.type("8/3\n")  # again, with no click
        shows(main, r"m = 8/3, p = 0.25: female 0.5, male 0.5 → a tie")
        reads(main, "8/3", "0.25")
        slider(main, "m").locator(".noUi-handle").press("ArrowRight")
        shows(main, "m = 2.7,")
        type_in(main, "m", "8/3")  # the same text twice
        shows(main, "m = 8/3,")

        type_in(main, "p", "2")
        expect(main).to_contain_text("p takes a number from 0 to 1")
        reads(main, "8/3", "0.25")
        for _twice in range(2):
            type_in(main, "m", "1", then="Shift")  # typed, never entered, and overtaken by a drag
            drag(slider(main, "m"), 0.9, at(7))
            shows(main, "m = 7,")
            reads(main, "7", "0.25")
            main.get_by_role("button", name="Laplace").click()
            shows(main, "m = 4, p = 0.25")
            reads(main, "4", "0.25")
        expect(main).not_to_contain_text("takes a number")

        type_in(washout, "N", "90")
        shows(washout, r"N = 90, m = 10\. .* = 10\.0%")

        type_in(mail, "m", "20", then="Shift")  # a click elsewhere enters it too
        type_in(mail, "p", "0.5")
        shows(mail, r"m = 20, p = 0.5: .*spam caught 4\.9%")
        type_in(mail, "p", "pooled", then="Tab")
        shows(mail, "m = 20, p = pooled")


@pytest.mark.parametrize(
    ("name", "moves"),
    [
        ("01_probability_table", [(0, "P(female)", "5/6", "female 0.5, male 0.5 → a tie")]),
        ("02_conditional_independence", [(1, "training rows", "101", "training rows = 101")]),
        ("04_zero_probability", [(1, "training e-mails", "1000", "e-mails = 1000")]),
        (
            "06_choosing_m_and_p",
            [
                (0, "m", "100", "m = 100,"),
                (0, "p", "1/1000", "p = 0.001: .*accuracy 97.6%"),
                (0, "m", -0.05, "m = 0, .*log-loss ∞"),
                (0, "p", -0.05, "p = pooled"),
                (1, "threshold", 0.75, "threshold 20: .* recall 82.0%"),
                (1, "cost of a blocked good mail", 1.05, "cost 100 × 2 "),
            ],
        ),
        (
            "07_beyond_counting",
            [
                (0, "height (cm)", 0.5, r"f\(170 "),
                (1, "bin width", "2.54", "Bins of 2.54"),
                (1, "bin width", 1.05, "Bins of 40"),
                (2, "copies of height", 1.05, "sure 99.6%"),
                (4, "training rows", 1.05, "training rows = 3613"),
            ],
        ),
        ("08_your_own_data", [(0, "m", "7", "m = 7,"), (0, "p", "uniform", "p = uniform")]),
    ],
)
def test_the_other_sliders(lab, name, moves):
    """A text is typed into the readout, and a number is the share of the track to drag to."""
    with lab.notebook(f"{name}.ipynb") as page:
        for position, label, move, expected in moves:
            panel = page.locator(".nbcore-panel").nth(position)
            if isinstance(move, str):
                type_in(panel, label, move)
            else:
                drag(slider(panel, label), move)
            shows(panel, expected)


def test_doing_as_a_stills_caption_says_gives_a_panel_that_keeps_the_veto_in_view(lab):
    with lab.notebook("03_spam_filter.ipynb", run=False) as page:
        choose(page, "Run", "Run All Cells")
        expect(page.locator(".nbcore-panel")).to_have_count(2, timeout=60_000)
        panel = page.locator(".nbcore-panel").last
        panel.get_by_label("add words").click()
        page.keyboard.type("the and you for with this that have from your will today")
        shows(panel, "“today”")
        labels = panel.locator("svg text").all_text_contents()
        assert labels[labels.index("“voucher”") + 1] == "−∞" and labels.count("−∞") == 2  # and the total
        assert {"→ good", "good 1", "spam 0"} <= set(labels)

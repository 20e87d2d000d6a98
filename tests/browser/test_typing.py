"""A hurried lecturer types in readouts and boxes. The picture must belong to what the controls show."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_lecture import choose, shows
from tools.lab import drag, slider, type_in, wait_until_drawn


@pytest.mark.parametrize(
    ("name", "moves"),
    [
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
        wait_until_drawn(page)  # at its end, Run All takes the keyboard's focus
        expect(page.locator(".nbcore-panel")).to_have_count(2)
        panel = page.locator(".nbcore-panel").last
        panel.get_by_label("add words").click()
        page.keyboard.type("the and you for with this that have from your will today")
        shows(panel, "“today”")
        labels = panel.locator("svg text").all_text_contents()
        assert labels[labels.index("“voucher”") + 1] == "−∞" and labels.count("−∞") == 2  # and the total
        assert {"→ good", "good 1", "spam 0"} <= set(labels)

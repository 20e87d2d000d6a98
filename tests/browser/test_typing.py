"""A hurried lecturer types in readouts and boxes. The picture must belong to what the controls show."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.test_lecture import choose, shows
from tools.lab import command, drag, main_panel, slider, type_in, wait_until_drawn


@pytest.mark.parametrize(
    ("name", "moves"),
    [
        ("02_conditional_independence", [(-1, "training rows", "101", "training rows = 101")]),
        ("04_zero_probability", [(-1, "training e-mails", "1000", "e-mails = 1000")]),
        (
            "06_choosing_m_and_p",
            [
                (0, "row", "20", "16 of 20"),
                (1, "m", "100", "m = 100,"),
                (1, "p", "1/1000", "p = 0.001: .*accuracy 97.6%"),
                (1, "m", -0.05, "m = 0, .*log-loss ∞"),
                (1, "p", -0.05, "p = pooled"),
                (2, "threshold", 0.75, "threshold 20: .* recall 82.0%"),
                (2, "cost of a blocked good mail", 1.05, "cost 100 × 2 "),
            ],
        ),
        (
            "07_beyond_counting",
            [
                (0, "height (cm)", 0.5, r"f\(170 "),
                (1, "bin width", "2.54", "Bins of 2.54"),
                (1, "bin width", 1.05, "Bins of 40"),
                (2, "copies of height", 1.05, "sure 99.6%"),
            ],
        ),
        ("07b_two_rivals", [(1, "training rows", 1.05, "training rows = 3613")]),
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


def test_keys_go_to_the_control_and_the_controls_keep_two_rows_beside_the_file_browser(lab):
    with lab.notebook("05_robust_estimation.ipynb") as page:
        command(page, "filebrowser:activate")
        panel, keyboard = main_panel(page), page.keyboard
        cells = "jupyterapp.shell.currentWidget.model.toJSON().cells.map(cell => cell.cell_type)"
        before = page.evaluate(cells)
        drag(slider(panel, "m"), 0.5)
        track = slider(panel, "p").locator(".noUi-base")
        track.click(position={"x": track.bounding_box()["width"] * 0.7, "y": 3})
        shows(panel, "p = 0.7:")
        expect(panel.locator(".noUi-state-tap")).to_have_count(0)  # the handle takes no key while it glides
        keyboard.press("ArrowRight")
        shows(panel, "p = 0.71:")
        keyboard.type("mdda")
        panel.get_by_label("height").focus()
        keyboard.press("ArrowDown")
        shows(panel, r"\(170, 80\)")
        keyboard.press("m")
        panel.get_by_role("button", name="Laplace").click()
        keyboard.press("m")
        shows(panel, "m = 4, p = 0.25")
        assert page.evaluate(cells) == before
        expect(panel).to_be_in_viewport()

        middles = "parts => parts.map(part => part.getBoundingClientRect()).map(box => box.y + box.height / 2)"
        heights = sorted(panel.locator(":is(select, button, .noUi-handle):visible").evaluate_all(middles))
        assert len(heights) == 11 and sum(below - above > 10 for above, below in pairwise(heights)) == 1

        active = "jupyterapp.shell.currentWidget.content.activeCellIndex"
        at = page.evaluate(active)
        keyboard.press("Shift+Enter")
        page.wait_for_function(f"{active} === {at + 1}")

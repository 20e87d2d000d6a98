"""The notebooks in real JupyterLab, as a lecturer and a student use them."""

import re

import pytest
from playwright.sync_api import expect

from tools.lab import at, command, drag, slider, wait_for_kernel

MAIN = "05_robust_estimation.ipynb"


def shows(panel, pattern):
    expect(panel.locator("svg")).to_have_attribute("aria-label", re.compile(pattern))


def choose(page, menu, item):
    page.get_by_role("menuitem", name=menu, exact=True).click()
    page.locator(".lm-Menu").get_by_text(item, exact=True).click()


def go_to(page, position):
    page.evaluate("position => jupyterapp.shell.currentWidget.content.activeCellIndex = position", position)
    page.wait_for_timeout(250)


def test_m_and_p_flip_the_verdict_and_the_saved_notebook_shows_stills(lab):
    with lab.notebook(MAIN) as page:
        panel = page.locator(".nbcore-panel").first
        panel.scroll_into_view_if_needed()
        assert panel.bounding_box()["height"] <= page.locator(".jp-WindowedPanel-outer").bounding_box()["height"]
        shows(panel, r"m = 2, p = 0.25: .* → male\. no")
        drag(slider(panel, "m"), at(4))
        shows(panel, r"m = 4, p = 0.25: female 0.538.* → female\. no")
        drag(slider(panel, "p"), 0.1)
        shows(panel, r"m = 4, p = 0.1: .* → male\. no")
        drag(slider(panel, "m"), -0.05)
        shows(panel, r"m = 0, p = 0.1: female 0, male 1")

        command(page, "docmanager:save")
        page.reload()
        wait_for_kernel(page)
        expect(page.locator(".jp-OutputArea img")).to_have_count(4)
        expect(page.locator(".nbcore-panel")).to_have_count(0)
        assert "model not found" not in page.content()


@pytest.mark.parametrize(
    ("folder", "link", "heading"), [("", "The answer", "Answers to the predictions"), ("ko/", "답", "예측 문제의 답")]
)
def test_a_predictions_link_leads_to_its_folded_answer(lab, folder, link, heading):
    with lab.notebook(f"{folder}01_probability_table.ipynb") as page:
        page.locator(".jp-Cell").get_by_role("link", name=link, exact=True).click()
        expect(page.locator(".jp-Cell h2", has_text=heading)).to_be_in_viewport()
        expect(page.locator(".jp-Cell details").last).not_to_have_attribute("open", "")

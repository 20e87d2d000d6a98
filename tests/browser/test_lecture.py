"""The notebooks in real JupyterLab, as a lecturer and a student use them."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from tools.lab import type_in, wait_until_drawn


def write(path, sources):
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), path)


def shows(panel, pattern):
    expect(panel.locator("svg")).to_have_attribute("aria-label", re.compile(pattern))


def choose(page, menu, item):
    page.get_by_role("menuitem", name=menu, exact=True).click()
    page.locator(".lm-Menu").get_by_text(item, exact=True).click()


def go_to(page, position):
    page.evaluate("position => jupyterapp.shell.currentWidget.content.activeCellIndex = position", position)
    page.wait_for_timeout(250)


@pytest.mark.parametrize(
    ("folder", "link", "heading", "prior", "tie"),
    [
        ("", "The answer", "Answers to the predictions", "P(female)", "female 0.5, male 0.5 → a tie"),
        ("ko/", "답 보기", "예측 문제의 답", "P(여성)", "여성 0.5, 남성 0.5 → 동점"),
    ],
)
def test_a_predictions_link_leads_to_its_folded_answer_which_the_panel_bears_out(
    lab, folder, link, heading, prior, tie
):
    with lab.notebook(f"{folder}01_probability_table.ipynb") as page:
        # Run All ends at the last cell, but on a busy machine not always. Until then JupyterLab guesses the heights.
        page.locator(".jp-Cell").last.hover()
        wait_until_drawn(page)
        page.locator(".jp-Cell").get_by_role("link", name=link, exact=True).click()
        expect(page.locator(".jp-Cell h2", has_text=heading)).to_be_in_viewport()
        expect(page.locator(".jp-Cell details").last).not_to_have_attribute("open", "")
        type_in(panel := page.locator(".nbcore-panel", has_text=prior).first, prior, "5/6")
        shows(panel, tie)

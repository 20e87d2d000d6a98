"""The web edition as a publication: its front page, its predictions, its downloads, and who can use it."""

import os
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.test_handout import PAGES, shows

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
SERIOUS = """async () => (await axe.run({preload: false})).violations
    .filter(each => ['serious', 'critical'].includes(each.impact))
    .map(each => [each.id, each.nodes.length, each.nodes[0].html.slice(0, 150), each.nodes[0].failureSummary])"""


@pytest.fixture(scope="module")
def site(build):
    return build("handout")


def serious_faults(page):
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs axe-core: npm install --no-package-lock")
    page.add_script_tag(path=AXE)
    return page.evaluate(SERIOUS)


def tab_to(page, target):
    for _press in range(80):
        page.keyboard.press("Tab")
        if target.evaluate("target => target === document.activeElement"):
            return
    pytest.fail("the Tab key does not reach it")


def test_from_the_front_page_to_a_predictions_answer_by_keyboard_alone(visit):
    page = visit("index.html")
    expect(page.locator(".contents a svg")).to_have_count(len(PAGES))
    tab_to(page, page.get_by_role("link", name="Start reading"))
    page.keyboard.press("Enter")
    question = page.locator(".choices")
    expect(question.locator("details")).to_be_hidden()
    tab_to(page, question.get_by_role("button", name="75%"))
    page.keyboard.press("Space")
    expect(question.get_by_role("button", pressed=True)).to_have_text("75%")
    expect(question.get_by_text("The verdict flips")).to_be_hidden()
    tab_to(page, question.locator("summary"))
    page.keyboard.press("Enter")
    expect(question.get_by_text("The verdict flips")).to_be_visible()
    expect(question.locator("output")).to_have_text("Not what happens.")
    question.get_by_role("button", name="83%").press("Enter")
    expect(question.locator("output")).to_have_text("You were right.")

    figure = page.locator("figure.panel", has_text="Its area")
    tab_to(page, figure.get_by_role("slider"))
    page.keyboard.press("End")
    shows(figure, r"P\(female\) = 1: .* → female")


def test_every_prediction_has_buttons_and_every_page_its_notebook(site, visit):
    for name in PAGES:
        html = (site / name).read_text()
        assert html.count('class="choices"') == html.count("<summary>Answer ") == html.count("You were right.")
        assert "<a download" in html
    page = visit(PAGES[4])
    notebook = nbformat.read(site / page.get_by_role("link", name="Download").get_attribute("href"), as_version=4)
    assert "panels.ghosts(people, height=160, weight=80)" in [cell.source for cell in notebook.cells]


@pytest.mark.parametrize("name", ["index.html", *PAGES])
def test_axe_finds_nothing_serious(visit, name):
    page = visit(name)
    page.evaluate(
        "document.querySelectorAll('details').forEach(each => Object.assign(each, {open: true, hidden: false}))"
    )
    assert serious_faults(page) == []

"""Notebook 5 in real JupyterLab. It is run once, and the last test saves it and reloads the page."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_lecture import shows
from tools.lab import at, command, drag, main_panel, slider, type_in, wait_for_kernel


@pytest.fixture(scope="module")
def page(lab):
    with lab.notebook("05_robust_estimation.ipynb") as page:
        yield page


def reads(panel, *values):
    for box, value in zip(panel.locator(".nbcore-readout input").all(), values, strict=True):
        expect(box).to_have_attribute("placeholder", value)
        expect(box).to_have_value("")


def test_m_and_p_flip_the_verdict(page):
    panel = main_panel(page)
    panel.scroll_into_view_if_needed()
    assert panel.bounding_box()["height"] <= page.locator(".jp-WindowedPanel-outer").bounding_box()["height"]
    shows(panel, r"m = 2, p = 0.25: .* → male\. no")
    drag(slider(panel, "m"), at(4))
    shows(panel, r"m = 4, p = 0.25: female 0.538.* → female\. no")
    drag(slider(panel, "p"), 0.1)
    shows(panel, r"m = 4, p = 0.1: .* → male\. no")
    drag(slider(panel, "m"), -0.05)
    shows(panel, r"m = 0, p = 0.1: female 0, male 1")
    panel.get_by_role("button", name="Reset").click()
    shows(panel, "m = 2, p = 0.25")


def test_ghosts_walk_in_and_fill(page):
    panel = page.locator(".nbcore-panel").first
    expect(panel.locator("path[stroke-dasharray]")).to_have_count(0)
    drag(slider(panel, "m"), 0.5)
    shows(panel, r"m = 4, p = 0.25\. .* → female")
    expect(panel.locator("path[stroke-dasharray]")).to_have_count(8)
    type_in(panel, "p", "1/10")
    shows(panel, r"p = 0.1\. .* → male")


def test_typing_in_a_hurry(page):
    _ghosts, _balance, main, washout, mail, _belief = page.locator(".nbcore-panel").all()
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


def test_the_saved_notebook_shows_stills(page):
    interact = page.locator(".widget-interact")
    picture = interact.locator("img").get_attribute("src")
    drag(slider(interact, "m"), 1.05, steps=1)
    expect(interact.locator("img")).not_to_have_attribute("src", picture)
    command(page, "docmanager:save")
    page.reload()
    wait_for_kernel(page)
    expect(page.locator(".jp-OutputArea img")).to_have_count(12)
    expect(page.locator(".nbcore-panel")).to_have_count(0)
    assert "model not found" not in page.content()

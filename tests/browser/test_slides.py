"""The slides, with a clicker's keys."""

import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from statistics import mean, median
from threading import Thread

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

from nbcore.course.command import main
from tests.browser.test_handout import LAPTOP, drag, shows
from tests.browser.test_reading_alone import serious_faults
from tests.test_web import save, typed

STEP = "(({h, f}) => [h, f ?? -1])(Reveal.getIndices())"


@pytest.fixture(scope="module")
def site(build):
    return build("slides")


@pytest.fixture
def deck(visit):
    """Opens the deck at the slide that has some text."""

    def deck(text, size=LAPTOP):
        page = visit("index.html", size)
        page.wait_for_function("Reveal.isReady()")
        name = page.locator("section", has_text=text).first.get_attribute("id")
        page.goto(f"{page.url.partition('#')[0]}#/{name}")
        expect(page.locator("section.present")).to_contain_text(text)
        return page

    return deck


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    return page.evaluate(STEP)


def test_after_a_drag_a_button_or_a_menu_each_key_is_one_step(deck):
    untouched = deck("Who wins?")
    steps = [press(untouched, "ArrowRight") for _step in range(5)]
    assert len(set(map(tuple, steps))) == 5

    page = deck("Who wins?")
    panel = page.locator("figure.panel", has_text="Who wins?")
    drag(panel.get_by_role("slider", name="m"), 1.1)
    shows(panel, r"m = 1000, .* → female\. no")
    assert press(page, "PageDown") == steps[0]
    press(page, "PageUp")
    panel.get_by_role("slider", name="m").focus()  # as the Tab key does
    assert press(page, "PageDown") == steps[0]
    press(page, "PageUp")
    shows(panel, r"m = 1000, .* → female\. no")

    panel.get_by_role("button", name="Laplace").click()
    assert [press(page, "ArrowRight") for _step in range(5)] == steps
    assert page.locator("section.present h2").bounding_box() == untouched.locator("section.present h2").bounding_box()
    press(page, *["ArrowLeft"] * 5)
    panel.get_by_label("height").click()
    page.keyboard.type("150\n")
    shows(panel, r"\(150, 80\), m = 4,")
    assert press(page, "ArrowRight") == steps[0]


def test_a_link_and_the_next_step_both_lead_to_the_next_title(deck):
    clicked, pressed = deck("we need an estimate that says"), deck("we need an estimate that says")
    clicked.locator("section.present a").click()
    press(pressed, "PageDown")
    for page in (clicked, pressed):
        expect(page.locator("section.present h1")).to_have_text("5. Robust estimation")
    page = deck("Predict first (5A)")
    page.locator("section.present a").click()
    expect(page.locator("section.present")).to_contain_text("Answer 5A")


def test_a_reload_and_shift_enter_keep_the_step_and_b_is_a_black_screen(deck):
    page = deck("From one to the other, by area")
    step = press(page, "PageDown")
    page.wait_for_url(re.compile(r"/0$"))
    page.reload()
    page.wait_for_function("Reveal.isReady()")
    assert press(page, "Shift+Enter") == step and press(page, "PageDown") == [step[0] + 1, -1]

    page = deck("Who wins?")
    page.locator("section.present").get_by_role("slider", name="p").focus()
    press(page, "b")
    expect(page.locator(".pause-overlay")).to_have_css("opacity", "1")
    press(page, "b")
    expect(page.locator(".pause-overlay")).to_be_hidden()


def test_the_speaker_sees_the_notes_and_the_answer_and_the_class_does_not(deck):
    page = deck("Predict first (5B)")
    expect(page.get_by_text("The mistake to expect").locator("visible=true")).to_have_count(0)
    with page.expect_popup() as opened:
        press(page, "s")
    notes = opened.value.locator(".speaker-controls-notes")
    expect(notes).to_contain_text(re.compile("converges to p.*5B.*The outer guesses", re.DOTALL))


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080), (3840, 2160)])
def test_the_main_panel_fills_any_projector(deck, size):
    page = deck("Who wins?", {"width": size[0], "height": size[1]})
    box = page.locator("section.present svg").bounding_box()
    assert 0.85 * size[0] < box["width"] < size[0] and box["y"] + box["height"] < size[1]


@pytest.fixture(scope="module")
def hosted(site):
    """The slides' address on a web server."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site)) as server:
        Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize("where", ["on a disk", "hosted"])
def test_the_speaker_view_and_the_class_stay_together(browser, site, hosted, where):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{hosted if where == 'hosted' else site.as_uri()}/index.html#/05_robust_estimation-5")
        panel = page.locator("section.present figure.panel")
        panel.get_by_role("button", name="Laplace").click()
        with page.expect_popup() as opened:
            press(page, "s")
        preview = opened.value.frame_locator("#current-slide iframe").locator("section.present")
        shows(preview, "m = 4,")
        drag(preview.get_by_role("slider", name="m"), 1.1)
        shows(panel, "m = 1000,")
        panel.get_by_label("height").select_option("150")
        shows(preview, r"\(150, 80\), m = 1000,")

        for _step in range(2):
            opened.value.keyboard.press("PageDown")
        preview.get_by_role("link", name="The answer").click()
        for view in (page.locator("section.present"), preview):
            expect(view).to_contain_text("Answer 5A")
        preview.get_by_text("Answer 5B").click()
        expect(page.locator("section.present").get_by_text("The outer guesses differ")).to_be_visible()
        press(page, "PageUp")
        for view in (page.locator("section.present"), preview):
            expect(view).to_contain_text("More practice")


ON_EACH = """slides => slides.map(slide => {
  const words = slide.querySelector('.fit').cloneNode(true), has = part => !!words.querySelector(part);
  const found = [has('figure'), has('.highlight')];
  words.querySelectorAll('figure, .formula, .output, .highlight').forEach(part => part.remove());
  return [...found, words.textContent.trim().split(/\\s+/).length];
})"""


def test_the_spoken_slides_have_pictures_few_words_and_little_code(deck):
    page = deck("Who wins?")
    spoken = page.locator(", ".join(f'section[id^="0{number}_"]' for number in range(1, 6)))
    pictures, code, words = zip(*spoken.evaluate_all(ON_EACH), strict=True)
    assert pictures[0] and mean(pictures) >= 0.8 and median(words) <= 25 and sum(code) <= 4
    assert serious_faults(page) == []


LEFT_ON_THE_PAGE = """pages => pages.map(page => page.getBoundingClientRect().bottom
    - page.querySelector('.fit').getBoundingClientRect().bottom)"""


@pytest.mark.parametrize("name", ["index.html", "self-study.html"])
def test_every_slide_fits_with_large_type_and_prints_whole_on_a_page(browser, hosted, name):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{hosted}/{name}")
        page.wait_for_function("Reveal.isReady()")
        zooms = page.locator(".fit").evaluate_all("all => all.map(each => +each.style.zoom)")
        assert len(zooms) > 50 and min(zooms) >= (1 if name == "index.html" else 0.88)
        page.get_by_role("link", name="Lay out for printing").click()
        expect(page.locator(".pdf-page")).to_have_count(len(zooms))
        page.emulate_media(media="print")
        assert min(page.locator(".pdf-page").evaluate_all(LEFT_ON_THE_PAGE)) >= 0
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(prefer_css_page_size=True))) == len(zooms)


def test_a_tall_picture_leaves_the_slide_whole_and_its_type_large(browser, tmp_path):
    cells = [typed(new_markdown_cell("# Hers"), "slide"), new_code_cell("panels.zero(datasets.commute())")]
    save(tmp_path / "a.ipynb", typed(new_code_cell("from nbcore import datasets, panels"), "skip"), *cells)
    main(["slides", str(tmp_path / "out"), "--notebooks", str(tmp_path / "a.ipynb")])
    with browser.new_page(viewport=LAPTOP) as page:
        page.goto((tmp_path / "out/index.html").as_uri() + "#/a")
        expect(page.locator("section.present svg.nbcore-tall")).to_be_in_viewport(ratio=1)
        assert page.locator("section.present .fit").evaluate("fit => +fit.style.zoom") == 1

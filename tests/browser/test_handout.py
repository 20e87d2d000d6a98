"""The web edition, opened from a disk."""

import json
import re
from random import Random

import pytest
from playwright.sync_api import expect

from nbcore import set_language
from nbcore.bundled import NOTEBOOKS
from nbcore.drawing.picture import PHONE_WIDTH, WIDTH
from nbcore.panels.panel import Panel
from nbcore.panels.panel.controls import Measure, Menu, TextBox
from tests.test_panels import CALLS, made
from tests.test_web import soup
from tools.lab import main_panel as main_panel_of

PAGES = [f"{path.stem}.html" for path in sorted(NOTEBOOKS.glob("*.ipynb"))]
PHONE, LAPTOP = {"width": 390, "height": 800}, {"width": 1280, "height": 720}
AS_PARSED = "svg => Object.assign(document.createElement('div'), {innerHTML: svg}).firstChild.innerHTML"
SMALLEST_TYPE = """() => Math.min(...[...document.querySelectorAll('svg text')].filter(text => text.checkVisibility())
    .map(text => text.getAttribute('font-size') * Math.hypot(text.getScreenCTM().a, text.getScreenCTM().b)))"""
CUT_OFF = """() => [...document.querySelectorAll('main *:not(math *, svg *)')]
    .filter(part => part.getBoundingClientRect().right > innerWidth + 1).map(part => part.textContent.slice(0, 40))"""


@pytest.fixture(scope="module")
def site(build):
    return build("handout")


def shows(figure, pattern):
    expect(figure.locator("svg:visible")).to_have_attribute("aria-label", re.compile(pattern))


def drag(slider, *shares):
    slider.scroll_into_view_if_needed()
    box, mouse = slider.bounding_box(), slider.page.mouse
    slider.hover()
    mouse.down()
    for share in shares:
        mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2, steps=8)
    mouse.up()


def copy_to_the_live_panel(figure, panel):
    """Do in JupyterLab's controls what the page's controls say."""
    menus = {menu.get_attribute("aria-label"): menu.input_value() for menu in figure.locator("select").all()}
    if "question" in menus:
        feature, value = menus.pop("question").split(" = ")
        panel.set(feature=feature, **{feature: value})
    for name, control in panel.controls.items():
        if isinstance(control, Menu) and control.label in menus:
            panel.inputs[name].label = menus.pop(control.label)
    change, asked = menus.pop("the rows", ""), getattr(panel.controls.get("ask"), "menus", {})
    for name in (name for name, menu in asked.items() if isinstance(menu, Measure)):
        menus[name] = figure.locator(f'input[aria-label="{name}"] + output').text_content()
    panel.set(**menus)
    if added := re.fullmatch(r"add \((.*)\) as (.*)", change):  # whatever the question is now
        panel.set(**dict(zip(asked, added[1].split(", "), strict=True)))
        panel.inputs["rows"].children[0].label = added[2]
        panel.set(**menus)
    if removed := re.fullmatch(r"remove \((.*)\)", change):
        menu = panel.inputs["rows"].children[1]
        menu.label = next(label for label in menu.options if label.startswith(removed[1]))
    for name, slider in panel.sliders.items():
        panel.inputs[name].readout.value = figure.locator(f'input[aria-label="{slider.label}"] + output').text_content()
    for name, box in panel.controls.items():
        if isinstance(box, TextBox):
            line = figure.locator(f'div:has(> span:text-is("{box.label}:"))')
            typed = line.locator("label:has(:checked)").all_text_contents()
            for word, times in re.findall(r"“(\w+)”× (\d+)", line.text_content()):
                typed += [word] * int(times)
            panel.inputs[name].value = " ".join(typed)


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["laptop", "phone"])
@pytest.mark.parametrize("name", [name for name in PAGES if not name.startswith(("08", "09"))])
def test_every_recorded_frame_that_is_sampled_is_the_live_panels(visit, name, size):
    live = [made(place, "en") for place in CALLS if place[0].stem == name.removesuffix(".html")]
    live, page, random = [panel for panel in live if isinstance(panel, Panel)], visit(name, size), Random(name)
    set_language("en")
    for figure, panel in zip(page.locator("figure.panel").all(), live, strict=True):
        first, seen = panel.values, set()
        for _sample in range(5):
            for menu in figure.locator("select").all():
                menu.select_option(index=random.randrange(menu.locator("option").count()))
            for toggle in figure.get_by_role("checkbox").all():
                toggle.set_checked(random.random() < 0.5)
            for slider in figure.get_by_role("slider").all():
                slider.click(position={"x": random.random() * slider.bounding_box()["width"], "y": 10})
            expect(figure).not_to_have_class(re.compile("waiting"))
            copy_to_the_live_panel(figure, panel)
            picture = panel.picture.at(PHONE_WIDTH if size is PHONE else WIDTH)
            assert figure.locator("svg:visible").inner_html() == page.evaluate(AS_PARSED, picture.svg())
            seen.add(picture.summary)
            panel.set(**first)
        assert len(seen) > 1


def test_the_lectures_moments_with_the_mouse_and_the_keys(visit):
    page = visit(PAGES[4])
    _ghosts, _balance, main_panel, _washout, mail, _belief = page.locator("figure.panel").all()
    m = main_panel.get_by_role("slider", name="m")
    drag(m, 1.1, -0.1)
    shows(main_panel, "m = 0, p = 0.25: female 0, male 1")
    while main_panel.locator("output").first.text_content() != "8/3":
        assert int(m.input_value()) < int(m.get_attribute("max"))
        page.keyboard.press("ArrowRight")
    shows(main_panel, "a tie")
    for button, expected in [("pooled", "p = pooled"), ("Laplace", "female 0.538"), ("Laplace", "m = 4, p = 0.25")]:
        main_panel.get_by_role("button", name=button).click()
        shows(main_panel, expected)
    main_panel.get_by_label("height").select_option("150")
    shows(main_panel, r"\(150, 80\), m = 4, p = 0.25: female 0.667")
    page.reload()
    shows(main_panel, r"\(160, 80\), m = 2,")
    expect(main_panel.get_by_label("height")).to_have_value("160")
    drag(mail.get_by_role("slider", name="p"), 1.1)
    mail.get_by_role("button", name="Reset").click()
    shows(mail, "m = 1, p = pooled")

    costs = visit(PAGES[5]).locator("figure.panel").last
    drag(costs.get_by_role("slider", name="cost"), 1.1)
    costs.get_by_role("button", name="Cheapest").click()
    live = made(next(place for place in CALLS if CALLS[place] == "threshold"), "en")
    live.set(cost=100)
    live.buttons["Cheapest on these e-mails"].click()
    shows(costs, re.escape(live.picture.summary))
    live.buttons["Reset"].click()


def test_exercises_check_themselves(visit):
    page = visit(PAGES[1], PHONE)
    exercise = page.locator("form.exercise").last
    for answer, reply in [
        ("6/11", "Right."),
        ("55 %", "Right."),
        ("0.42", "forgot the prior"),
        ("6/10 * 1/10 * 10/16", "a score, not a posterior"),
        ("0.56", "Close"),
        ("0.0375 / 0.0688", "Right."),
        ("0.0376 / 0.0688", "Close"),
        ("0,55", "Right."),
        ("0.9", "none of the usual"),
        ("<b>", "Type a number"),
        ("", "Type a number"),
    ]:
        exercise.get_by_label("Your answer").fill(answer)
        page.keyboard.press("Enter")
        expect(exercise.locator("output")).to_contain_text(reply)
    page = visit(PAGES[9])
    expect(page.locator(".needs-python")).to_have_count(7)  # the seven functions
    choice = page.locator("form.exercise:has(button[value])").last
    for option, reply in [("b", "Not yet."), ("a", "Right.")]:
        choice.get_by_role("button", name=option).click()
        expect(choice.locator("output")).to_contain_text(reply)


def test_answers_outlive_a_reload_and_solutions_give_their_values(visit):
    page = visit(PAGES[9], has_touch=False)
    first, second = page.get_by_label("Your answer").all()[:2]
    first.press_sequentially("0,367\n")
    second.press_sequentially("4/15 *")
    page.locator("form.exercise:has(button[value])").first.get_by_role("button", name="c").click()
    expect(page.locator("form.exercise output.right")).to_have_count(2)
    page.reload()
    expect(first).to_have_value("0,367")
    expect(second).to_have_value("4/15 *")
    expect(page.locator("form.exercise output.right")).to_have_text([re.compile("^Right"), re.compile("^c: Right")])
    assert page.locator("form.exercise").first.evaluate("form => getComputedStyle(form, '::after').content") == "none"
    results = page.locator("details .result").all_text_contents()
    assert len(results) == 26 and {"That comes to 1874.", "For (tennis, 'no') it gives 5."} < set(results)


ASKED_FOR = {  # by the prose and the speaker notes. A slider's ends are always there
    ("01", 3): {"height": ["180"]},
    ("01", 4): {"P(female)": ["5/6"], "question": ["height = 180"]},
    ("01", 5): {"P(female)": ["0.25"]},
    ("02", 2): {"look at": ["only age 8"]},
    ("02", 4): {"height": ["160"], "weight": ["70"]},
    ("02", 5): {"training rows": ["20", "2000"]},
    ("03", 0): dict.fromkeys(["cash", "free", "lunch", "now", "today", "win", "meeting"], []),
    ("03", 1): dict.fromkeys(["voucher", "thanks", "kernel"], []),
    ("04", 1): {"the rows": ["add (160, 80) as female", "remove (170, 60, female)"]},
    ("04", 2): {"true share": ["0.2"]},
    ("05", 0): {"m": ["0", "4"], "p": ["0.25"]},
    ("05", 2): {"m": ["0", "0.05", "8/3", "1000"]},
    ("05", 3): {"N": ["100", "900", "10000"]},
    ("05", 4): {"m": ["20"], "p": ["0.5"]},
    ("05", 5): {"m": ["8", "40"]},
    ("06", 1): {"m": ["0", "100", "250", "1000"], "p": ["0.0001", "0.001"]},
    ("06", 2): {"threshold": ["2.3", "20"], "cost of a blocked good mail": ["1", "10", "100"]},
    ("07", 1): {"bin width": ["1", "40"]},
    ("07", 2): {"copies of height": ["1", "10", "40"]},
    ("07b", 0): {"“free”": ["× 5"], "cash": [], "click": [], "now": []},
    ("07b", 1): {"training rows": ["20", "30", "200", "3613"]},
}


def test_whatever_the_lecture_asks_for_is_on_offer(site):
    """The Korean edition has the same code and the same stops, which test_korean.py checks."""
    for (number, position), asked in ASKED_FOR.items():
        plan = soup(next(site.glob(f"{number}_*"))).select("figure.panel")[position]["data-plan"]
        offered = {dial["label"]: dial["names"] for dial in json.loads(plan)["dials"]}
        for label, names in asked.items():
            assert set(names) <= set(offered[label]), (number, label)


def test_an_added_row_stays_as_it_was_added(visit):
    figure = visit(PAGES[3]).locator("figure.panel", has_text="Each card")
    figure.get_by_label("the rows").select_option("add (160, 80) as female")
    figure.get_by_label("height").select_option("150")
    shows(figure, r"\(150, 80\): female 1, .*\+1 \(160, 80, female\)")


def test_a_finger_on_a_slider_scrolls_the_page_or_drags_the_slider(visit):
    page = visit(PAGES[4], PHONE, has_touch=True, is_mobile=True)
    figure, browser = main_panel_of(page), page.context.new_cdp_session(page)

    def swipe(across, down):
        figure.evaluate("figure => scrollBy(0, figure.getBoundingClientRect().top - 200)")
        box, top = figure.get_by_role("slider", name="m").bounding_box(), page.evaluate("scrollY")
        x, y = box["x"] + 0.7 * box["width"], box["y"] + box["height"] / 2
        for step, kind in enumerate(["touchStart", *["touchMove"] * 10]):
            point = {"x": x + across * step, "y": y + down * step}
            browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        browser.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return top

    swipe(10, 0)
    shows(figure, "m = 1000,")
    page.wait_for_function("top => scrollY > top + 100", arg=swipe(0, -20))
    shows(figure, "m = 1000,")


def test_a_screen_reader_hears_a_sliders_name_its_value_and_the_verdict(visit):
    figure = main_panel_of(visit(PAGES[4]))
    figure.get_by_role("slider", name="m", exact=True).press("End")
    expect(figure.get_by_role("slider", name="m", exact=True)).to_have_attribute("aria-valuetext", "1000")
    expect(figure.locator("p[role=status]")).to_contain_text(re.compile("m = 1000, .* → female"))


@pytest.mark.parametrize("name", ["index.html", *PAGES])
def test_a_page_fits_a_phone_and_a4_loads_little_and_links_to_what_exists(visit, site, name):
    page = visit(name, PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert page.evaluate(SMALLEST_TYPE) >= 13
    assert not re.search(
        "[Rr]un (the|this|All) [Cc]ell|Speaker notes|Not answered", page.locator("body").text_content()
    )
    for link in page.locator("a[href]").evaluate_all("links => links.map(link => link.getAttribute('href'))"):
        target, _hash, heading = link.partition("#")
        assert f'id="{heading}"' * bool(heading) in (site / (target or name)).read_text().replace("&#x27;", "'")

    loaded = []
    page.on("request", lambda request: loaded.append(request.url.removeprefix(site.as_uri() + "/")))
    page.reload(wait_until="networkidle")
    assert len(loaded) > 3 and sum((site / file).stat().st_size for file in loaded) < 1_000_000

    paper = visit(name, {"width": 672, "height": 1000})  # A4 less its margins
    paper.emulate_media(media="print")
    paper.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert paper.evaluate(CUT_OFF) == [] and not paper.locator("main details:not([open])").count()
    assert paper.evaluate("getComputedStyle(document.querySelector('main')).printColorAdjust") == "exact"


def test_without_scripts_the_stills_remain_and_the_edition_is_small(visit, site):
    page = visit(PAGES[4], PHONE, java_script_enabled=False)
    expect(page.locator("svg:visible")).to_have_count(12)
    expect(page.locator('svg[aria-label^="N = 10000,"]')).to_be_visible()  # the whole of what a prediction hides
    expect(page.locator("form:visible")).to_have_count(0)
    assert sum(path.stat().st_size for path in site.rglob("*.*")) < 30_000_000

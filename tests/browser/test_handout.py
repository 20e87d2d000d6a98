"""The web edition, opened from a disk."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from nbcore import set_language
from nbcore.bundled import NOTEBOOKS
from nbcore.drawing.picture import on_a_phone
from nbcore.panels.panel import Panel
from nbcore.panels.spam_filter import WordBox
from tests.test_panels import CALLS, made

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
    change = menus.pop("the rows", "")
    panel.set(**menus)
    if added := re.fullmatch("add this row as (.*)", change):
        panel.controls["rows"].add.label = added[1]
    if removed := re.fullmatch(r"remove \((.*)\)", change):
        menu = panel.controls["rows"].remove
        menu.label = next(label for label, _position in menu.options if label.startswith(removed[1]))
    for slider in panel.sliders:
        slider.readout.value = figure.locator(f'input[aria-label="{slider.description}"] + output').text_content()
    for box in panel.controls.values():
        if isinstance(box, WordBox):
            line = figure.locator(f'div:has(> span:text-is("{box.description}:"))')
            typed = line.locator("label:has(:checked)").all_text_contents()
            for word, times in re.findall(r"“(\w+)”× (\d+)", line.text_content()):
                typed += [word] * int(times)
            box.value = " ".join(typed)


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["laptop", "phone"])
@pytest.mark.parametrize("name", [name for name in PAGES if not name.startswith(("08", "09"))])
def test_every_recorded_frame_that_is_sampled_is_the_live_panels(visit, name, size):
    live = [made(place, "en") for place in CALLS if place[0].stem == name.removesuffix(".html")]
    live, page, random = [panel for panel in live if isinstance(panel, Panel)], visit(name, size), Random(name)
    set_language("en")
    for figure, panel in zip(page.locator("figure.panel").all(), live, strict=True):
        first, seen = panel.values, set()
        for _sample in range(4):
            for menu in figure.locator("select").all():
                menu.select_option(index=random.randrange(menu.locator("option").count()))
            for toggle in figure.get_by_role("checkbox").all():
                toggle.set_checked(random.random() < 0.5)
            for slider in figure.get_by_role("slider").all():
                slider.click(position={"x": random.random() * slider.bounding_box()["width"], "y": 10})
            expect(figure).not_to_have_class(re.compile("waiting"))
            copy_to_the_live_panel(figure, panel)
            with on_a_phone(size is PHONE):
                picture = panel.draw(**panel.values)
            assert figure.locator("svg:visible").inner_html() == page.evaluate(AS_PARSED, picture.svg())
            seen.add(picture.summary)
            panel.set(**first)
        assert len(seen) > 1


def test_the_lectures_moments_with_the_mouse_and_the_keys(visit):
    page = visit(PAGES[4])
    main_panel, _washout, mail, _belief = page.locator("figure.panel").all()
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
        ("0.9", "none of the usual"),
        ("<b>", "Type a number"),
        ("", "Type a number"),
    ]:
        exercise.get_by_label("Your answer").fill(answer)
        page.keyboard.press("Enter")
        expect(exercise.locator("output")).to_contain_text(reply)
    page = visit(PAGES[8])
    expect(page.locator(".needs-python")).to_have_count(7)  # the seven functions
    choice = page.locator("form.exercise:has(button[value])").last
    for option, reply in [("b", "Not yet."), ("a", "Right.")]:
        choice.get_by_role("button", name=option).click()
        expect(choice.locator("output")).to_contain_text(reply)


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
    expect(page.locator("svg:visible")).to_have_count(4)
    expect(page.locator("form:visible")).to_have_count(0)
    assert sum(path.stat().st_size for path in site.rglob("*.*")) < 30_000_000

"""The main panel of the web edition and of the slides, beside `interact` in JupyterLab."""

import shutil
import statistics
import tempfile
import time
from itertools import cycle
from pathlib import Path

from playwright.sync_api import Locator

from benchmarks.sliders import measure
from nbcore.bundled import NOTEBOOKS
from nbcore.course import command
from tools.lab import chromium, jupyterlab, main_panel

ONE_NUMBER = """<figure><input type="range" max="20" style="width:400px"
oninput="nextSibling.ariaLabel = nextSibling.firstChild.textContent = value"><svg><text y="20">0</text></svg>
</figure>"""
# Count the frames of the page in which the picture has changed.
WATCH = """slider => {
  const svg = [...slider.closest('figure').querySelectorAll('svg')].find(each => each.checkVisibility());
  let last = svg.ariaLabel;
  window.changes = 0;
  (function frame() {
    changes += svg.ariaLabel !== last;
    last = svg.ariaLabel;
    requestAnimationFrame(frame);
  })();
}"""
# Ask a question whose frames are not loaded yet, and wait for the end of the frame that shows it.
ASK = """menu => new Promise(done => {
  const figure = menu.closest('figure'), start = performance.now();
  menu.selectedIndex = (menu.selectedIndex + 1) % menu.length;
  menu.dispatchEvent(new Event('input'));
  (function frame() {
    if (figure.classList.contains('waiting')) return requestAnimationFrame(frame);
    setTimeout(() => done(performance.now() - start));
  })();
})"""


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        for kind in ("handout", "slides"):
            command.main([kind, str(root / kind), "--notebooks", str(NOTEBOOKS)])

        shutil.copy(Path(__file__).with_name("baseline_interact.ipynb"), root)
        (root / "one_number.html").write_text(ONE_NUMBER)
        print("| Main panel | Frames/s | Ratio | A new question |\n|---|--:|--:|--:|")
        with (
            chromium() as browser,
            jupyterlab(browser, root) as lab,
            lab.notebook("baseline_interact.ipynb", 2, (1600, 1000)) as usual,
        ):
            for name, address, width in [
                ("Handout", "handout/05_robust_estimation.html", 1600),
                ("Handout, 390 px wide", "handout/05_robust_estimation.html", 390),
                ("Slides", "slides/index.html#/05_robust_estimation-5", 1600),
            ]:
                peer = measure(usual.locator(".widget-slider").first).fps
                page = lab.browser.new_page(viewport={"width": width, "height": 1000}, device_scale_factor=2)
                page.goto(f"{root.as_uri()}/{address}")
                fps, wait = replay(main_panel(page))
                print(f"| {name} | {fps:.1f} | {fps / peer:.0f}x | {wait:.0f} ms |", flush=True)
                page.close()
            page = lab.browser.new_page(viewport={"width": 1600, "height": 1000}, device_scale_factor=2)
            page.goto(f"{root.as_uri()}/one_number.html")
            page.get_by_role("slider").evaluate(WATCH)
            print(f"| A page with one number | {frames_a_second(page.get_by_role('slider')):.1f} | | |")


def replay(figure: Locator) -> tuple[float, float]:
    figure.scroll_into_view_if_needed()
    waits = [figure.locator("select").first.evaluate(ASK) for _question in range(3)]
    slider = figure.get_by_role("slider", name="m")
    slider.evaluate(WATCH)
    return statistics.median(frames_a_second(slider) for _ in range(3)), statistics.median(waits)


def frames_a_second(slider: Locator) -> float:
    """The mouse drags the handle to and fro, a stop at a time, and as fast as the page takes its moves."""
    page, track, last = slider.page, slider.bounding_box(), int(slider.get_attribute("max") or 1)
    assert track
    slider.hover()
    page.mouse.down()
    page.evaluate("changes = 0")
    start = time.monotonic()
    for stop in cycle([*range(last), *range(last, 0, -1)]):
        page.mouse.move(track["x"] + track["width"] * (stop + 0.5) / (last + 1), track["y"] + track["height"] / 2)
        if (elapsed := time.monotonic() - start) > 3:
            break
    frames = page.evaluate("changes")
    page.mouse.up()
    return frames / elapsed

"""Every slider of the lecture in real JupyterLab, in turns with the usual `interact` panel."""

import shutil
import statistics
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import nbformat
from playwright.sync_api import Locator

from benchmarks.inputs import categories
from nbcore.bundled import NOTEBOOKS
from tools.lab import chromium, jupyterlab, wait_for_kernel

# On every frame of the page: note when the output's picture has changed, is missing, or has another height.
WATCH = """slider => {
  const output = slider.closest('.jp-Cell-outputArea'), seen = window.seen = {changes: [], blank: 0, heights: []};
  const worked = slider.closest('.nbcore-panel > *')?.nextElementSibling?.matches('.nbcore-row-text');
  const picture = () => output.querySelector(worked ? '.nbcore-row-text table' : 'svg')
    ?? [...output.querySelectorAll('img')].find(i => i.naturalWidth);
  let last = picture();
  addEventListener('keydown', event => seen.pressed = event.timeStamp, true);
  (function frame() {
    if (window.seen !== seen) return;
    const now = picture();
    seen.heights.push(output.offsetHeight);
    if (!now) seen.blank++;
    else if (now !== last) {
      last = now;
      const channel = new MessageChannel();  // its message comes once this frame is done
      channel.port1.onmessage = () => seen.changes.push(performance.now());
      channel.port2.postMessage(0);
    }
    requestAnimationFrame(frame);
  })();
}"""
ONE_LINE = """from ipywidgets import HTML, IntSlider, VBox
m, line = IntSlider(description="m"), HTML("<svg></svg>")
m.observe(lambda change: setattr(line, "value", f'<svg><text y="20">{change.new}</text></svg>'), "value")
VBox([m, line], layout={"height": "560px"})"""
OWN_TABLES = [
    "import numpy as np, pandas as pd\nfrom nbcore import datasets, panels",
    "panels.robust(datasets.tennis())",
    "X, y = (np.random.RandomState(0).randint(n, size=(40, k)) for n, k in [(8, 6), (4, 1)])",
    "panels.robust(pd.DataFrame(np.hstack([X, y])))",
    "panels.robust(datasets.adults().assign(team=np.random.RandomState(0).choice([*'abcd'], 5175)), label='sex')",
]


class Timing(NamedTuple):
    key_ms: float
    fps: float
    blank_frames: int
    jump_px: int


def measure(slider: Locator) -> Timing:
    page, handle = slider.page, slider.locator(".noUi-handle")
    slider.evaluate("slider => slider.scrollIntoView({block: 'start'})")
    page.wait_for_timeout(300)
    handle.focus()
    page.keyboard.press("Home")
    page.wait_for_timeout(600)
    slider.evaluate(WATCH)
    delays = []
    for _ in range(min(7, int(float(handle.get_attribute("aria-valuemax") or 7)))):
        page.evaluate("seen.changes = []")
        page.keyboard.press("ArrowRight")
        page.wait_for_function("seen.changes.length", polling=30)
        page.wait_for_timeout(120)
        delays.append(page.evaluate("seen.changes[0] - seen.pressed"))

    fps = statistics.median(frames_a_second(slider) for _ in range(3))
    seen = page.evaluate("seen")
    page.evaluate("seen = null")
    return Timing(statistics.median(delays), fps, seen["blank"], max(seen["heights"]) - min(seen["heights"]))


def frames_a_second(slider: Locator) -> float:
    """In a drag to the far end and back."""
    page = slider.page
    slider.locator(".noUi-handle").hover()
    track = slider.locator(".noUi-base").bounding_box()
    assert track
    page.mouse.down()
    page.evaluate("seen.changes = []")
    start = time.monotonic()
    while (elapsed := time.monotonic() - start) < 2:
        share = 0.99 - 0.98 * abs(1 - elapsed)
        page.mouse.move(track["x"] + track["width"] * share, track["y"] + track["height"] / 2)
    frames = page.evaluate("seen.changes.length")
    page.mouse.up()
    page.wait_for_timeout(800)
    wait_for_kernel(page)
    return frames / elapsed


def write_notebooks(root: Path) -> None:
    """The lecture, the baseline, three tables of one's own, and notebook 5 with a line of text for its main panel."""
    shutil.copytree(NOTEBOOKS, root, dirs_exist_ok=True)
    shutil.copy(Path(__file__).with_name("baseline_interact.ipynb"), root)
    X, y = categories(8000)
    X.assign(label=y).to_csv(root / "own.csv", index=False)
    notebook = nbformat.read(root / "05_robust_estimation.ipynb", as_version=4)
    for cell in notebook.cells:
        if cell.cell_type == "code" and ("panels." in cell.source or "interact(" in cell.source):
            cell.source = ONE_LINE if "panels.robust" in cell.source else ""
    nbformat.write(notebook, root / "0L_one_line.ipynb")
    notebook.cells = [nbformat.v4.new_code_cell(source) for source in OWN_TABLES]
    nbformat.write(notebook, root / "0T_tables.ipynb")


def main() -> None:
    print("| Notebook, panel, slider | Key to picture | Ratio | Frames/s | Ratio | Blank frames, jump |")
    print("|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        write_notebooks(root := Path(folder))
        baselines = []
        with jupyterlab(browser, root) as lab, lab.notebook("baseline_interact.ipynb", 2, (1600, 1000)) as usual:
            for path in sorted(root.glob("[01]*.ipynb")):
                with lab.notebook(path.name, 2, (1600, 1000)) as page:
                    if (box := page.get_by_label("or a path")).count():
                        box.fill("own.csv")
                        box.press("Enter")
                        page.get_by_text("8,000 rows").wait_for()
                    for number, panel in enumerate(
                        page.locator(".jp-OutputArea-output > .widget-vbox:not(.widget-interact)").all(), 1
                    ):
                        for slider in panel.locator(".widget-slider").all():
                            baselines.append(peer := measure(usual.locator(".widget-slider").first))
                            name = path.name.removeprefix("0").partition("_")[0]
                            report(f"{name}, {number}, {slider.locator('label').text_content()}", measure(slider), peer)
    usually = Timing(*map(statistics.median, zip(*baselines, strict=True)))
    report("`interact` (median)", usually, usually)


def report(name: str, ours: Timing, peer: Timing) -> None:
    cells = [name, f"{ours.key_ms:.0f} ms", f"{peer.key_ms / ours.key_ms:.1f}x", f"{ours.fps:.1f}"]
    cells += [f"{ours.fps / peer.fps:.1f}x", f"{ours.blank_frames:.0f}, {ours.jump_px:.0f} px"]
    print(f"| {' | '.join(cells)} |", flush=True)

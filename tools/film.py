"""Take the README's pictures: notebook 5's first panel in real JupyterLab, and its main panel on a phone's screen.

uv run python -m tools.film
"""

import shutil
import tempfile
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps
from playwright.sync_api import Browser

from nbcore.bundled import NOTEBOOKS
from nbcore.course.command import main
from tools.lab import chromium, drag, jupyterlab, main_panel, slider

MAIN = NOTEBOOKS / "05_robust_estimation.ipynb"


def animation(browser: Browser, folder: Path) -> None:
    frames = []
    with jupyterlab(browser, folder) as lab, lab.notebook(MAIN.name, size=(1280, 900)) as page:
        panel = page.locator(".nbcore-panel").first
        for label, start, end in [("m", 0, 0.75), ("p", 0.25, 0.8), ("p", 0.8, 0.25), ("m", 0.75, 0)]:
            for share in np.linspace(start, end, 13 if label == "m" else 12):
                drag(slider(panel, label), share, steps=1)
                page.wait_for_timeout(200)
                frames.append(Image.open(BytesIO(panel.screenshot())).convert("RGB"))
    frames[0].save("docs/ghosts.gif", save_all=True, append_images=frames[1:], duration=160, loop=0)


def phone(browser: Browser, folder: Path) -> None:
    main(["handout", str(folder / "site"), "--notebooks", str(folder)])
    page = browser.new_page(viewport={"width": 390, "height": 720}, device_scale_factor=2)
    page.goto((folder / "site" / f"{MAIN.stem}.html").as_uri())
    panel = main_panel(page)
    panel.get_by_role("button", name="Laplace").click()
    panel.locator('svg[aria-label*="m = 4,"]').wait_for()
    panel.evaluate("panel => panel.scrollIntoView()")
    page.wait_for_timeout(500)
    screen = Image.open(BytesIO(page.screenshot())).convert("RGB")
    ImageOps.expand(screen, 14, "#222222").save("docs/phone.png", optimize=True)


with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
    shutil.copy(MAIN, scratch)
    animation(browser, Path(scratch))
    phone(browser, Path(scratch))

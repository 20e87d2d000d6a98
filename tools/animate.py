"""Film the main panel in real JupyterLab, for the README.

uv run python -m tools.animate
"""

from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image

from nbcore.bundled import NOTEBOOKS
from tools.lab import at, chromium, drag, jupyterlab, slider

frames = []
with (
    chromium() as browser,
    jupyterlab(browser, NOTEBOOKS) as lab,
    lab.notebook("05_robust_estimation.ipynb", size=(1280, 900)) as page,
):
    panel = page.locator(".nbcore-panel").first
    for label, start, end in [("m", 0, at(7)), ("p", 0.25, 0.04), ("p", 0.04, 0.25), ("m", at(7), 0)]:
        for share in np.linspace(start, end, 15 if label == "m" else 8):
            drag(slider(panel, label), share, steps=1)
            page.wait_for_timeout(200)
            frames.append(Image.open(BytesIO(panel.screenshot())).convert("RGB"))
frames[0].save(Path("docs/main-panel.gif"), save_all=True, append_images=frames[1:], duration=160, loop=0)

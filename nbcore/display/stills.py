"""A panel's output holds both a live view and a still picture. A saved notebook keeps only the still."""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
RECORDED = "application/vnd.nbcore.recording+json"  # in place of both, while a web edition is built


def keep_stills(notebook: dict[str, Any]) -> None:
    """Drop the live view from this package's panels, which leaves their still pictures.

    A saved view points into a kernel that will be gone, and would reopen as "model not found".
    """
    for cell in notebook.get("cells", ()):
        for output in cell.get("outputs", ()):
            if output.get("metadata", {}).get("nbcore") == "panel":
                output["data"].pop(WIDGET_VIEW, None)

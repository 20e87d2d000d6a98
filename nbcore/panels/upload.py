"""An upload button that says so when a file is too large to arrive."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
import traitlets

from nbcore.display.messages import _
from nbcore.panels.panel import close

MAX_UPLOAD = 10_000_000  # Jupyter's server drops a websocket message of over 10 MiB, and tells nobody
_SEVEN = widgets.__version__.startswith("7.")  # Colab's ipywidgets, whose upload button keeps its files in another form


class Upload(widgets.Box):
    """The browser copies the chosen file's name and size to `announced`: a small message, which does get through."""

    announced = traitlets.Any().tag(sync=True)

    def __init__(self, receive: Callable[[bytes, str], None], refuse: Callable[[str], None]) -> None:
        super().__init__()
        self.receive, self.refuse = receive, refuse
        self._new_button()

    def _new_button(self) -> None:
        self.button = widgets.FileUpload(accept=".csv,.tsv,.txt,.xlsx", description=_("Upload"))
        self.button.observe(self._arrived, "value")
        self.link = widgets.jsdlink((self.button, "metadata" if _SEVEN else "value"), (self, "announced"))
        self.children = [self.button]

    def _arrived(self, change: Any) -> None:
        files = [{"name": name, **file} for name, file in change.new.items()] if _SEVEN else change.new
        for file in files:
            self.receive(file["content"], file["name"])

    @traitlets.observe("announced")
    def _check_size(self, change: Any) -> None:
        for file in change.new or ():
            if file["size"] > MAX_UPLOAD:
                message = _(
                    "{name} is over the {most} MB that an upload can carry.",
                    name=file["name"],
                    most=MAX_UPLOAD // 10**6,
                )
                self.refuse(message + " " + _("Type its path in the path box instead."))
                self.link.close()
                close(self.button)  # it would wait for ever for a reply, and send no other file
                self._new_button()

    def close(self) -> None:
        self.link.close()
        super().close()

"""An upload button that takes any file any number of times, and says so when one is too large to arrive."""

import os
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
import traitlets

from nbcore.display.messages import _
from nbcore.panels.panel.inputs import close

# Jupyter's server drops a larger message, and tells nobody. This package's server extension raises the limit.
MAX_MESSAGE = int(os.environ.get("NBCORE_MAX_MESSAGE", 10 * 2**20))
MAX_UPLOAD = MAX_MESSAGE - 10_000  # the message holds more than the file


class Upload(widgets.Box):
    """Each file gets a new button. A used one would ignore the same file, or wait for ever after a dropped one."""

    children: Any

    def __init__(self, receive: Callable[[bytes, str], None], refuse: Callable[[str], None]) -> None:
        super().__init__()
        self.receive, self.refuse = receive, refuse
        self._renew()

    def _renew(self) -> None:
        used, fresh = self.children, _Attempt()
        fresh.button.observe(self._arrived, "value")
        fresh.observe(self._check_size, "announced")
        self.children = [fresh]
        for attempt in used:
            close(attempt)

    def _arrived(self, change: Any) -> None:
        for file in change.new:
            self._renew()
            self.receive(bytes(file["content"]), file["name"])

    def _check_size(self, change: Any) -> None:
        for file in change.new:
            if file["size"] > MAX_UPLOAD:
                self._renew()
                most = MAX_UPLOAD // 10**6
                message = _("{name} is over the {most} MB that an upload can carry.", name=file["name"], most=most)
                self.refuse(message + " " + _("Type its path in the path box instead."))


class _Attempt(widgets.Box):
    """The browser copies the chosen file's name and size to `announced`: a small message, which does get through."""

    # It starts as empty as the button, or the link would send a first copy just as the connection drops.
    announced: Any = traitlets.List().tag(sync=True)

    def __init__(self) -> None:
        self.button = widgets.FileUpload(accept=".csv,.tsv,.txt,.data,.arff,.xlsx,.xls,.ods", description=_("Upload"))
        super().__init__([self.button])
        self.link = widgets.jsdlink((self.button, "value"), (self, "announced"))

    def close(self) -> None:
        self.link.close()
        super().close()

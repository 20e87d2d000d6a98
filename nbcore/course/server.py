"""A Jupyter server extension, turned on by installing the package. Panels work without it, a little less well."""

import os
from typing import Any

from nbcore.display.stills import keep_stills


def _before_save(model: dict[str, Any], **_others: Any) -> None:
    if model.get("type") == "notebook":
        keep_stills(model.get("content") or {})


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(_before_save)  # joins the user's own hooks
    settings = server.web_app.settings
    # A larger message ends the kernel's connection. The default is 10 MiB, far less than the file browser uploads.
    most = settings.setdefault("websocket_max_message_size", server.max_body_size)
    os.environ["NBCORE_MAX_MESSAGE"] = str(int(most))  # for the kernels' upload buttons
    connection: Any = settings["kernel_websocket_connection_class"]

    class Prompt(connection):
        """Sends small messages at once. Nagle's delay would cap a drag near 20 pictures a second."""

        def connect(self) -> Any:
            self.websocket_handler.set_nodelay(True)
            return super().connect()

    settings["kernel_websocket_connection_class"] = Prompt

"""The server extension's limit on a message, and the upload button that must agree with it."""

import os
import runpy
from unittest.mock import Mock, patch

import pytest

from nbcore.course.server import _load_jupyter_server_extension
from nbcore.panels.panel import upload


@pytest.mark.parametrize(("configured", "limit"), [({}, 2**29), ({"websocket_max_message_size": 5e6}, 5_000_000)])
def test_kernels_learn_the_limit_and_one_that_is_configured_stays(configured, limit):
    server = Mock(max_body_size=2**29)
    server.web_app.settings = {"kernel_websocket_connection_class": object, **configured}
    with patch.dict(os.environ):
        _load_jupyter_server_extension(server)
        in_a_new_kernel = runpy.run_path(upload.__file__)
    assert in_a_new_kernel["MAX_MESSAGE"] == server.web_app.settings["websocket_max_message_size"] == limit

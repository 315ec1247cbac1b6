"""Voilà, adjusted for a lecture hall."""

import threading
import webbrowser
from typing import Any

from voila.app import Voila

from .._serving.access import protect

# Voilà's page waits for an icon font from the internet, which we do not use. On a hall's bad
# network that wait is a blank screen, so the browser is told to load nothing from elsewhere.
_ONLY_THIS_SERVER = (
    "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'self'"
)


class LectureServer(Voila):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.tornado_settings = {"headers": {"Content-Security-Policy": _ONLY_THIS_SERVER}}

    def listen(self) -> None:
        protect(self.app)
        super().listen()

    def launch_browser(self) -> None:
        # Voilà's own method leaves out the token, and so opens a login page.
        address = f"{self.connection_url}?token={self.identity_provider.token}"
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

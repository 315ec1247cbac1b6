"""The servers behind `mlreview lab` and `mlreview lecture`."""

import asyncio
import threading
import webbrowser
from pathlib import Path
from typing import Any

from jupyter_server.serverapp import ServerApp
from voila.app import Voila

from .access import protect

# Voilà's page waits for an icon font from the internet, which we do not use. On a bad network the
# screen stays blank meanwhile, so the browser is told to load nothing from other servers.
_ONLY_THIS_SERVER = (
    "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'self'"
)


class LectureServer(Voila):
    def listen(self) -> None:
        self.app.settings.setdefault("headers", {"Content-Security-Policy": _ONLY_THIS_SERVER})
        protect(self.app)
        super().listen()

    def launch_browser(self) -> None:
        # Voilà's own method leaves out the token, and so opens a login page.
        address = f"{self.connection_url}?token={self.identity_provider.token}"
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()


class LabServer(ServerApp):
    def init_webapp(self) -> None:
        super().init_webapp()
        self.web_app.settings["page_config_hook"] = _without_news
        # This is not left to our extension, which can be switched off or fail with only a warning.
        protect(self.web_app)

    def start(self) -> None:
        super().start()
        # A page that was still loading has a thread, for which Python would wait for ever.
        loop = self.io_loop.asyncio_loop  # type: ignore[attr-defined]
        if unfinished := asyncio.all_tasks(loop):
            for task in unfinished:
                task.cancel()
            loop.run_until_complete(asyncio.wait(unfinished, timeout=5))


def start_lab(folder: Path, options: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    LabApp.serverapp_class = LabServer
    defaults = [
        f"--ServerApp.root_dir={folder}",
        "--ServerApp.ip=127.0.0.1",
        "--ServerApp.allow_root=True",
        # A browser in a snap, or outside WSL, cannot read the file that would redirect it.
        "--ServerApp.use_redirect_file=False",
        "--LabApp.default_url=/lab/tree/00_start_here.ipynb",
        # These three would go to the network.
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    LabApp.launch_instance(defaults + options)


def _without_news(_handler: object, page: dict[str, Any]) -> dict[str, Any]:
    """JupyterLab asks about its news on a first start, in a box that covers the controls."""
    news = "@jupyterlab/apputils-extension:announcements"
    return page | {"disabledExtensions": [*page.get("disabledExtensions", []), news]}

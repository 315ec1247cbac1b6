"""The server behind `mlreview lab`."""

from jupyter_server.serverapp import ServerApp

from .access import protect


class LabServer(ServerApp):
    def init_webapp(self) -> None:
        super().init_webapp()
        # An extension can be switched off, or fail to load with only a warning.
        protect(self.web_app)

"""Run cells in a real kernel, as JupyterLab would, for the tests and the benchmarks."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from jupyter_client.manager import start_new_kernel


@contextmanager
def kernel() -> Iterator[Callable[[str], str]]:
    """Give a function that runs one cell and returns what it printed. An error in it raises."""
    manager, client = start_new_kernel()

    def run(cell: str) -> str:
        messages: list[Any] = []
        reply = client.execute_interactive(cell, output_hook=messages.append, timeout=600)
        if reply["content"]["status"] != "ok":
            raise RuntimeError("\n".join(reply["content"]["traceback"]))
        return "".join(one["content"]["text"] for one in messages if one["msg_type"] == "stream")

    try:
        yield run
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)

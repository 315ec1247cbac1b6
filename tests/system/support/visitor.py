"""Open the site's pages, and fail on a script's error or a request to another host."""

from urllib.parse import urlsplit

from tools.waiting import TIMEOUT

PROFILE = {
    "viewport": {"width": 1280, "height": 720},
    "permissions": ["clipboard-read", "clipboard-write"],
    "service_workers": "block",  # Otherwise every visit copies the whole site, for use offline.
}
# The page then stays as it is while Python is starting. A scroll ends a lesson's wait for Python.
NO_PYTHON = """window.Worker = class { postMessage() {} terminate() {} };
    setInterval(() => {
        if (document.querySelector("[data-opening]")) dispatchEvent(new Event("scroll"));
    }, 50);"""


class Visitor:
    """The first visit that has no options uses `shared_profile`. Each other gets a new profile."""

    def __init__(self, chromium, shared_profile=None):
        self._chromium = chromium
        self._shared_profile = shared_profile
        self._opened = []
        self._faults = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for page_or_profile in reversed(self._opened):
            page_or_profile.close()
        assert not self._faults

    def visit(self, address, *, beside=None, python=True, **options):
        """Open a page. `beside` is another tab of the same profile. `options` are Playwright's."""

        def check_host(request):
            host = urlsplit(request.url).netloc  # It is empty for blob: and data:
            if host and host != urlsplit(address).netloc:
                self._faults.append(request.url)

        profile = beside.context if beside else self._profile(options)
        page = profile.new_page()
        self._opened.append(page)
        page.on("pageerror", self._faults.append)
        # The requests of a service worker belong to no page.
        (profile if "service_workers" in options else page).on("request", check_host)
        if not python:
            page.add_init_script(NO_PYTHON)
        page.goto(address)
        return page

    def _profile(self, options):
        if self._shared_profile and not options:
            profile = self._shared_profile
            self._shared_profile = None
            return profile
        profile = self._chromium.new_context(**PROFILE | options)
        profile.set_default_timeout(TIMEOUT * 1000)
        self._opened.append(profile)
        return profile

"""A real console on a free loopback port, and a real browser to look at it."""

import contextlib
import json
import os
import shutil
import tempfile
import threading
from pathlib import Path

import httpx
import pytest

from pyplanner_app.web.access import Access
from pyplanner_app.web.console import Console
from pyplanner_app.web.history import History
from pyplanner_app.web.local_backend import LocalBackend
from pyplanner_app.web.server import Server, address_of, listen

PATIENCE_S = 60
LONG_WAIT = "Wait seconds=600"


class Client(httpx.Client):
    def __init__(self, url):
        super().__init__(base_url=url, timeout=PATIENCE_S, trust_env=False)
        self.url = url

    def read(self, path, **params):
        response = self.get(path, params=params)
        assert response.status_code == 200, response.text
        return response.json()

    def events(self, path="/api/runs", **body):
        response = self.post(path, json=body)
        assert response.status_code == 200, response.text
        return [json.loads(line) for line in response.text.splitlines()]

    def run(self, task="", **body):
        """The result of a run on the configured backend."""
        return self.events(task=task, **body)[-1]["result"]

    @contextlib.contextmanager
    def running(self, phase="executing", **body):
        """A run's id and its remaining events, once it has reached a phase. Leaving hangs up."""
        with self.stream("POST", "/api/runs", json=body) as response:
            events = map(json.loads, response.iter_lines())
            reached = next(e for e in events if e["run"] and e["run"]["phase"] == phase)
            yield reached["run_id"], events


@contextlib.contextmanager
def serve(backend=None, *, access=None, api_key="", history_dir=None, **values):
    small = {"camera_width": 160, "camera_height": 120}
    scratch = tempfile.TemporaryDirectory()
    history = History(history_dir or Path(scratch.name))
    console = Console(backend or LocalBackend(small | values, api_key), history)
    server = Server(console, access or Access())
    with scratch, listen("127.0.0.1", 0) as listener, Client(address_of(listener)) as client:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield client
        finally:
            server.stop()
            thread.join(PATIENCE_S)
            console.close()


@pytest.fixture(scope="module")
def browser():
    """Headless Chromium, from CHROMIUM or the PATH."""
    names = filter(None, (os.environ.get("CHROMIUM"), "chromium", "google-chrome"))
    program = next(filter(None, map(shutil.which, names)), None)
    try:
        from playwright.sync_api import expect, sync_playwright
    except ImportError:
        program = None
    if program is None:
        reason = "needs playwright, and Chromium on the PATH or in CHROMIUM (apt install chromium)"
        (pytest.fail if os.environ.get("PYPLANNER_REQUIRE_BROWSER") else pytest.skip)(reason)
    expect.set_options(timeout=PATIENCE_S * 1000)
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[offline, "--disable-gpu"])


@contextlib.contextmanager
def open_page(browser, url, width=1366, height=768, **options):
    """Fails if the page throws, breaks its content policy or asks any other server for anything."""
    faults = []
    origin = "/".join(url.split("/")[:3])
    with browser.new_context(viewport={"width": width, "height": height}, **options) as context:
        page = context.new_page()
        page.set_default_timeout(PATIENCE_S * 1000)
        page.on("pageerror", faults.append)
        page.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
        page.on("request", lambda request: origin in request.url or faults.append(request.url))
        page.goto(url)
        yield page
    assert not faults

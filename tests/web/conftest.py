import os
import shutil
from contextlib import ExitStack, contextmanager
from threading import Thread

import httpx
import pytest

from huarong.web.limits import Limits
from huarong.web.server import Server

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


class Client(httpx.Client):
    def ask(self, route, code=200, **question):
        response = self.post(f"/api/{route}", json=question)
        assert response.status_code == code, response.text
        return response.json()

    def health(self):
        return self.get("/api/health").json()


@contextmanager
def running(names=(), **limits):
    server = Server("127.0.0.1", 0, names, Limits(**limits))
    thread = Thread(target=server.run)
    thread.start()
    try:
        with Client(base_url=server.url, trust_env=False, timeout=60) as client:
            yield client
    finally:
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="module")
def api():
    """A client of a server on loopback, with time enough for a busy machine."""
    with running(seconds=60, explore_seconds=30) as client:
        yield client


@pytest.fixture
def serve():
    """Start a server with limits of the test's own."""
    with ExitStack() as servers:
        yield lambda **limits: servers.enter_context(running(**limits))


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("the browser tests need Chromium on PATH; on Debian: apt-get install chromium")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser, api):
    """Open the page. It must raise no error, keep to its policy and load from nowhere else."""
    faults, contexts = [], []

    def open_page(fragment="", server=api, **device):
        home = str(server.base_url)
        contexts.append(browser.new_context(reduced_motion="reduce", **device))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda log: "Content Security" in log.text and faults.append(log.text))
        page.on("request", lambda sent: sent.url.startswith(home) or faults.append(sent.url))
        page.goto(f"{home}#{fragment}")
        page.wait_for_selector("nav [aria-pressed=true]")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []

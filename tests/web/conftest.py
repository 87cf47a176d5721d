import os
import shutil
from contextlib import ExitStack, closing, contextmanager
from threading import Thread

import httpx
import pytest

from huarong.heuristics.specification import as_spec
from huarong.web.app import Server
from huarong.web.limits import ServerLimits

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-site-isolation-trials",
]
# Shadows and blurs move nothing, and are slow to draw with no GPU.
NO_BLURS = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(`*, ::backdrop {
        filter: none !important; backdrop-filter: none !important; box-shadow: none !important;
    }`);
    document.adoptedStyleSheets.push(sheet);
}"""


class Client(httpx.Client):
    def ask(self, route, code=200, **question):
        response = self.post(f"/api/{route}", json=question)
        assert response.status_code == code, response.text
        return response.json()

    def health(self):
        return self.get("/api/health").json()


@contextmanager
def running(names=(), port=0, host="127.0.0.1", yours=None, **limits):
    server = Server(host, port, names, ServerLimits(**limits), yours and as_spec(yours))
    thread = Thread(target=server.run)
    thread.start()

    def stop():
        server.should_exit = True
        thread.join()

    try:
        with Client(base_url=server.url, trust_env=False, timeout=60) as client:
            client.service, client.stop = server.service, stop
            yield client
    finally:
        stop()


@pytest.fixture(scope="module")
def api():
    """A client of a server on loopback, with time enough for a busy machine."""
    with running(seconds=60, explore_seconds=30, quick_seconds=60) as client:
        yield client


@pytest.fixture
def serve():
    """Start a server with limits of the test's own."""
    with ExitStack() as servers:
        yield lambda **limits: servers.enter_context(running(**limits))


def program(package, *names):
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    stop = pytest.fail if os.environ.get("CI") else pytest.skip
    return stop(f"these tests need {package} on PATH; on Debian: apt-get install {package}")


@pytest.fixture(scope="package")
def browser():
    path = program(
        "chromium", "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    )
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield chromium
        chromium.close()


@pytest.fixture
def firefox(tmp_path):
    """Playwright drives only its own build of Firefox, so Mozilla's driver does this one."""
    path = program("firefox-esr", "firefox-esr", "firefox")
    from marionette_driver.marionette import Marionette

    log = str(tmp_path / "gecko.log")
    driver = Marionette(bin=path, port=0, headless=True, workspace=str(tmp_path), gecko_log=log)
    try:
        driver.start_session()
        yield driver
    finally:
        profile = driver.instance.profile
        driver.cleanup()
        profile.cleanup()


def new_context(browser, **device):
    context = browser.new_context(reduced_motion="reduce", **device)
    context.add_init_script(NO_BLURS)
    return context


@pytest.fixture(scope="package")
def usual_window(browser):
    """Tests take turns in it, since opening a window costs more than most of them do."""
    return new_context(browser).new_page()


@pytest.fixture
def visit(browser, usual_window, api):
    """Open the page. It must raise no error, keep to its policy and load from nowhere else.

    `beside` is a page whose browser is to open this one as a second window. With `device`
    settings, or in a test's second visit, it gets a browser of its own.
    """
    faults, free = [], [usual_window]

    def window(home, beside, device):
        if beside:
            return windows.enter_context(beside.context.new_page())
        if device or not free:
            return windows.enter_context(closing(new_context(browser, **device))).new_page()
        page = free.pop()
        page.goto(f"{home}api/health")
        page.evaluate("localStorage.clear()")
        windows.callback(page.unroute_all, behavior="ignoreErrors")
        windows.callback(page.goto, "about:blank")
        return page

    def open_page(fragment="puzzle=classic", server=api, beside=None, **device):
        home = str(server.base_url)
        page = window(home, beside, device)
        page.set_default_timeout(60_000)
        for event, listener in {
            "pageerror": faults.append,
            "console": lambda log: "Content Security" in log.text and faults.append(log.text),
            "request": lambda sent: sent.url.startswith(home) or faults.append(sent.url),
        }.items():
            page.on(event, listener)
            windows.callback(page.remove_listener, event, listener)
        page.goto(f"{home}#{fragment}" if fragment else home)
        page.wait_for_selector(".frame:not([aria-busy=true]) .board", state="attached")
        return page

    with ExitStack() as windows:
        yield open_page
    assert faults == []

import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import pytest

from huarong.classroom.sandbox import confinement


@pytest.fixture(params=["bubblewrap", "landlock"] if sys.platform == "linux" else ["none"])
def sandbox(request, monkeypatch, tmp_path_factory):
    """For Landlock, bubblewrap fails as it does in a container, in the workers too."""
    choose = confinement._sandbox_or_reason
    if request.param == "landlock":
        broken = tmp_path_factory.mktemp("bin") / "bwrap"
        broken.write_text("#!/bin/sh\necho no namespaces >&2; exit 1")
        broken.chmod(0o755)
        monkeypatch.setenv("PATH", str(broken.parent), prepend=os.pathsep)
    choose.cache_clear()
    request.addfinalizer(choose.cache_clear)
    if request.param == "landlock" and re.search(
        "Linux 6.12|not available|disabled", str(choose())
    ):
        pytest.skip("this kernel has no Landlock, or an old one")
    if request.param == "bubblewrap" and choose() is confinement._landlock:
        pytest.skip("bubblewrap does not work here")
    return request.param


@pytest.fixture(autouse=True)
def trusted_off_linux(monkeypatch):
    """There is no sandbox there, so a teacher must give --trust."""
    if sys.platform != "linux":
        for module in "audit", "grade":
            module = import_module(f"huarong.classroom.{module}")
            monkeypatch.setattr(module, "confinement_for", lambda *args, **how: None)


@pytest.fixture(autouse=True)
def threads_for_workers(request, monkeypatch):
    """Starting workers takes most of a small test's time. Students' code still gets a process."""
    if "real_workers" not in request.fixturenames:
        monkeypatch.setattr(
            "huarong.runtime.pool.Processes", lambda width, forked: ThreadPoolExecutor(width)
        )


@pytest.fixture
def real_workers():
    """For the tests that also send their jobs and rows between processes."""

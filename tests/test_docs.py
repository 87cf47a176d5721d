"""Run the examples in the README and the docs, each page in a folder of its own.

A block with a `title` is a file to write first. A `console` block holds commands with their
output, and a `pycon` block is a doctest. In both, `...` stands for anything. A command must
exit 0, unless its output ends with a line such as `[exit 1]`.
"""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import huarong

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
BLOCK = re.compile(r'^```(\w*)(?: title="(.+?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
EXIT = re.compile(r"^\[exit (\d+)\]\s*\Z", re.MULTILINE)
LINK = re.compile(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)")
LENIENCY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def run_commands(block):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        command, _, expected = example.partition("\n")
        ran = subprocess.run(
            command,
            shell=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env={**os.environ, "PATH": path, "PYTHONUNBUFFERED": "1"},
        )
        printed = ran.stdout
        code = EXIT.search(expected)
        expected = EXIT.sub("", expected)
        assert "Traceback" not in printed
        assert doctest.OutputChecker().check_output(expected, printed, LENIENCY), (command, printed)
        assert ran.returncode == (int(code[1]) if code else 0), (command, printed)


def run_doctest(block, names, page):
    test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
    outcome = doctest.DocTestRunner(optionflags=LENIENCY).run(test, clear_globs=False)
    assert outcome.attempted
    assert not outcome.failed
    names.update(test.globs)


@pytest.mark.skipif(os.name != "posix", reason="the examples are for a POSIX shell")
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    text = page.read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, title, block in BLOCK.findall(text):
        if title:
            Path(title).parent.mkdir(parents=True, exist_ok=True)
            Path(title).write_text(block, "utf-8")
        elif language == "console":
            run_commands(block)
        elif language == "pycon":
            run_doctest(block, names, page)


def prose(page):
    return BLOCK.sub("", page.read_text("utf-8"))


def anchors(page):
    """The anchors that GitHub gives to the page's headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_their_anchors_resolve(page):
    for path, anchor in LINK.findall(prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    listed = {ROOT / path for path, _ in LINK.findall(prose(ROOT / "README.md"))}
    assert set(ROOT.glob("docs/*.md")) <= listed


def test_the_library_page_names_everything_public():
    text = prose(ROOT / "docs/library.md")
    assert [name for name in huarong.__all__ if f"`{name}`" not in text] == []

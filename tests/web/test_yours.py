"""The heuristic that `huarong serve` is given."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from web.pages import link, says, shows

LANE = "A...//...A"


def save(body):
    Path("mine.py").write_text(f"def estimate(board):\n    {body}\n")


def test_the_lab_follows_the_file_as_it_is_saved(visit, serve):
    save("return 3 - board.pieces[0].col")
    page = visit(link(LANE, tab="lab"), serve(yours="mine.py:estimate"))
    value, row = (
        page.locator("#estimates [data-name=yours] b"),
        page.locator("#table [data-name=yours]"),
    )
    expect(value).to_have_text("3")
    expect(row.locator("td").first).to_have_text("yes")
    page.click("#search-toggle")
    shows(
        page,
        h=3,
        watched_meaning="yours: Your own mine.py:estimate. Save the file, "
        "and the page will follow.",
    )

    save("return 1 / 0")
    says(page, your_error="mine.py:2: estimate raised ZeroDivisionError", verdicts="manhattan")
    save("return 7.25")
    row.locator("td button").click()
    says(page, claim="yours is not admissible: at the start, its h is 7.25")


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return (", "SyntaxError"),
        ("while True: pass", "has not returned"),
        ("__import__('os')._exit(5)", "died with code 5"),
    ],
)
def test_no_fault_of_its_stops_the_server(serve, monkeypatch, body, words):
    save("return 1")
    client = serve(yours="mine.py:estimate")
    assert client.ask("yours", puzzle=LANE)["h"] == 1
    save(body)
    with monkeypatch.context() as patch:
        patch.setattr(client.service.yours, "_seconds", 0.3 if "while" in body else 60)
        assert words in client.ask("effort", 400, puzzle=LANE, heuristic="yours")["error"]
    save("return 2.5")
    assert client.ask("yours", puzzle=LANE)["h"] == 2.5


def test_what_was_not_run_is_said(serve):
    save("return 0\nif __name__ == '__main__':\n    print(1)")
    client = serve(yours="mine.py:estimate")
    assert client.ask("yours", puzzle=LANE)["left_out"] == [
        "mine.py:3-4, which is for __main__ alone"
    ]
    assert client.ask("slack", on=LANE, heuristic="yours")["rows"][1][1:4] == ["4", "0.0", "1.5"]


@pytest.mark.parametrize("given", [["manhattan"], ["missing.py:h"], ["--course", "board"]])
def test_it_must_be_a_file_that_is_there(huarong, given):
    huarong("serve", "--no-browser", "--port", "0", *given, code=2)

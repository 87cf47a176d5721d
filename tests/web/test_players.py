"""Someone who is stuck in a game of their own, or works through the levels."""

import pytest
from playwright.sync_api import expect

import huarong
from huarong.formats import in_words
from web.pages import PHONE, drag, link, pick, press, says, shows


@pytest.mark.parametrize(
    ("kind", "name", "metric"),
    [
        ("klotski", "classic", "move"),
        ("unblock", "rush-20", "slide"),
        ("8", "eight-puzzle", "step"),
    ],
)
def test_a_board_is_entered_with_one_stroke_for_each_piece(visit, kind, name, metric):
    page, puzzle = visit(link("A.//.A"), **PHONE), huarong.load(name)
    page.tap("#open-mine")
    page.tap(f'#kinds [value="{kind}"]')
    expect(page.locator("#play-draft")).to_be_disabled()
    for piece in sorted(puzzle.start.pieces):
        drag(page, piece.cells[0], piece.cells[-1], holder="#draft")
    length = huarong.solve(puzzle, metric=metric).length
    shows(page, verdict=f"Solvable: {length} {metric}s at best.")
    page.tap("#play-draft")
    expect(page.locator("#moves-list li")).to_have_count(length)
    for part in "#board", "#step", "#moves-list [aria-current]":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.9)
    second = page.locator("#moves-list li").nth(1).text_content()
    page.tap("#step")
    expect(page.locator("#moves-list [aria-current]")).to_have_text(second)
    expect(page.locator("#board .arrow.hint")).to_have_count(1)


def test_a_wrong_stroke_is_explained_or_tapped_away(visit):
    page = visit(link("A.//.A"))
    page.click("#open-mine")
    page.click("#kinds [value=unblock]")
    drag(page, (0, 0), (1, 1), holder="#draft")
    shows(page, loss="A block is a line of two or more cells.")
    drag(page, (2, 0), (2, 1), holder="#draft")
    shows(page, verdict="Solvable: 1 slide at best.")
    drag(page, (2, 1), (2, 1), holder="#draft")
    says(page, verdict="Draw the red block")


def test_moves_in_words(huarong):
    said = huarong("solve", "A.B/#../#..//.../.../..A", "--metric", "move", "--to", "words").stdout
    assert said == "1. Slide A (row 1, column 1) right 1, then down 2, then right 1.\n"


def test_a_tile_is_known_by_its_number():
    result = huarong.solve("123/4.5/786")
    assert in_words(result.puzzle, result.moves) == "1. Slide 5 left.\n2. Slide 6 up.\n"


def test_a_solved_level_is_marked_and_leads_to_the_next(visit):
    page = visit("puzzle=rush-1")
    press(page, *"nnn")
    page.click("#next-level")
    shows(page, made=0, title="Rush Hour 2")
    page.click("#open-catalogue")
    expect(page.locator("#catalogue .solved")).to_have_text(["✓ solved in the fewest"])
    page.keyboard.press("Escape")
    pick(page, "rush-1")
    shows(page, made=0, distance=3)


def test_a_class_plays_at_once_through_host(visit, serve):
    server = serve(host="0.0.0.0", searches=2, seconds=60, explore_seconds=30)
    names = "classic", "rush-20", "dads-puzzle", "eight-puzzle", "classic", "rush-5"
    pages = [visit(link(name, tab="lab"), server) for name in names]
    for page in pages:
        press(page, "n")
    for page, name in zip(pages, names, strict=True):
        shows(page, made=1, distance=huarong.solve(name).length - 1, trouble="")

"""The Edit tab, in Chromium."""

import pytest
from playwright.sync_api import expect

import huarong
from huarong.formats import to_text
from web.pages import PHONE, draw, link, press, resize, says, shared, shows


def editing(visit, puzzle):
    return visit(link(puzzle, tab="edit"))


def drawn(page):
    return to_text(huarong.parse(shared(page, "written")))


def test_a_puzzle_is_drawn_solved_shared_and_played(visit):
    page = visit("tab=edit")
    verdict = page.locator("#verdict")

    def stroke(tool, *cells, says):
        draw(page, tool, *cells)
        expect(verdict).to_have_text(says)

    expect(verdict).to_have_text("Solvable: 116 steps at best.")
    page.click("#clear")
    expect(verdict).to_have_text("Draw a piece.")
    stroke("shape", (0, 0), (1, 0), (1, 1), says="Give a piece a goal.")
    stroke("goal", (0, 0), (3, 2), says="Solvable: 5 steps at best.")
    stroke("wall", (2, 0), (2, 3), says="Proven unsolvable.")
    stroke("erase", (2, 2), (2, 3), says="Solvable: 5 steps at best.")
    stroke("move", (0, 0), (0, 2), says="Solvable: 3 steps at best.")
    page.click("#edit-undo")
    expect(verdict).to_have_text("Solvable: 5 steps at best.")

    page.click("#open-share")
    text = "A...\nAA..\n##..\n....\n....\n\n....\n....\n....\n..A.\n..AA\n"
    expect(page.locator("#written")).to_have_value(text)
    other = visit(page.input_value("#link").partition("#")[2])
    other.click("#play-draft")
    shows(other, distance=5)


def test_the_editor_takes_keys(visit):
    page = visit(link("A../...//..A/...", tab="edit"))
    expect(page.locator("#verdict")).to_contain_text("2 steps")
    page.focus("#canvas")
    for key in ("ArrowRight", "Space", "ArrowDown", "Space"):
        page.keyboard.press(key)
    expect(page.locator("#verdict")).to_have_text("Proven unsolvable.")
    page.fill("#height", "3")
    page.keyboard.press("Enter")
    expect(page.locator("#verdict")).to_contain_text("3 steps")


def test_a_drag_from_corner_to_corner_draws_a_block(visit):
    page = editing(visit, "A../.../...//.../A../...")
    draw(page, "piece", (2, 2), (1, 1))
    assert drawn(page) == "A../.BB/.BB//.../A../..."


@pytest.mark.parametrize(
    ("tool", "cells", "loss"),
    [
        ("piece", [(0, 0), (0, 1)], "pieces A and B; the goal of A"),
        ("goal", [(0, 0), (1, 2)], "the goal of C"),
        ("wall", [(1, 0), (1, 0)], "the goal of A"),
        ("erase", [(2, 0), (2, 1)], "1 wall; 1 gate"),
    ],
)
def test_what_a_stroke_removes_is_named_beside_undo(visit, tool, cells, loss):
    text = "ABC/.../#-.//.../A.C/..."
    page = editing(visit, text)
    draw(page, tool, *cells)
    shows(page, loss=f"Removed {loss}.")
    page.click("#restore")
    expect(page.locator("#remark")).to_be_hidden()
    assert drawn(page) == text


def test_what_a_shrink_cuts_is_named_and_ctrl_z_in_its_field_brings_it_back(visit):
    page = editing(visit, "classic")
    resize(page, height=4)
    shows(page, loss="Removed pieces I and J; the goal of A.", verdict="Give a piece a goal.")
    press(page, "Control+z")
    shows(page, verdict="Solvable: 116 steps at best.")
    expect(page.locator("#height")).to_have_value("5")


def test_a_refused_size_is_said_and_can_be_undone(visit):
    page = editing(visit, "A.//.A")
    resize(page, height=100, width=100)
    says(page, verdict="the limit is 1024 cells")
    page.click("#edit-undo")
    shows(page, verdict="Solvable: 1 step at best.")


def test_a_goal_stops_at_the_edge_and_a_blocked_piece_says_why(visit):
    page = editing(visit, "AA../..B#//.AA./....")
    draw(page, "goal", (0, 0), (0, 3))
    shows(page, verdict="Solvable: 2 steps at best.")
    draw(page, "move", (1, 2), (0, 1))
    shows(page, loss="B cannot go there: A is in the way.")
    draw(page, "goal", (1, 2), (1, 3))
    shows(page, loss="B cannot end there: a wall is in the way.")


@pytest.mark.parametrize(
    ("puzzle", "stroke", "after"),
    [
        ("singles: x//xx./...//.../.xx", [(0, 0), (0, 2)], "singles: x//xx./...//..x/..x"),
        ("singles: x//xx./...//.../.xx", [(1, 2), (1, 0)], "singles: x//xx./...//.../xx."),
        ("singles: x//xx./...//.../.xx", [(1, 2), (1, 2)], "singles: x//xx./...//.../.x."),
        ("match: shape//AB./...//.../..Z", [(0, 0), (1, 0)], "match: shape//AB./...//.../A.Z"),
        ("cover: A//AA../..-.", [(0, 0), (0, 2)], "AA../..-.//..AA/...."),
    ],
)
def test_any_pasted_goal_can_be_edited(visit, puzzle, stroke, after):
    page = editing(visit, puzzle)
    draw(page, "goal", *stroke)
    assert drawn(page) == after


def test_a_goal_of_covering_the_gates_follows_them(visit):
    page = editing(visit, "cover: A//AA../..-.")
    shows(page, verdict="Solvable: 2 steps at best.")
    draw(page, "gate", (1, 3), (1, 3))
    shows(page, verdict="Solvable: 3 steps at best.")


def test_own_rules_and_separate_parts_are_kept_and_rules_can_be_set(visit):
    page = editing(visit, "pinned: B/parts: C//AB../..../C.C.//..A./..../....")
    draw(page, "move", (2, 0), (2, 1))
    draw(page, "rule", (0, 0), (0, 0))
    shows(page, piece_rules="B is pinned. A is horizontal.", verdict="Proven unsolvable.")
    puzzle = huarong.parse(drawn(page))
    assert puzzle.piece_rules == {"A": "horizontal", "B": "pinned"}
    assert puzzle.start.pieces[2].cells == ((2, 1), (2, 3))


@pytest.mark.parametrize(
    ("puzzle", "after"),
    [
        ("AB.C/....//..../...A", "parts: B//AB.B/....//..../...A"),
        ("singles: x//Axxx/....//..../...A", "parts: B//ABxB/....//..../...A"),
    ],
)
def test_two_pieces_are_joined_into_one_in_parts(visit, puzzle, after):
    page = editing(visit, puzzle)
    draw(page, "join", (0, 1), (0, 3))
    assert drawn(page) == after


def test_a_drawn_card_is_counted_as_its_text_is(visit):
    page = visit(link("AA..//..AA", tab="edit", metric="step"))
    page.check("#axis")
    shows(page, verdict="Solvable: 1 slide at best.")
    assert huarong.solve(huarong.parse(drawn(page))).length == 1
    page.click("#metrics [value=step]")
    page.click("#open-share")
    says(page, share_note="is counted in slides")


def test_play_it_leaves_the_arrow_keys_working(visit):
    page = editing(visit, "A..//..A")
    page.click("#play-draft")
    expect(page.locator("#board")).to_be_focused()
    press(page, "ArrowRight", "ArrowRight")
    shows(page, victory_note="2 steps: none fewer will do")


def test_clear_drops_the_lane_rule_and_can_be_undone(visit):
    page = editing(visit, "rush-5")
    page.click("#clear")
    says(page, loss="the rule that pieces slide along their length")
    expect(page.locator("#axis")).not_to_be_checked()
    page.click("#restore")
    shows(page, verdict="Solvable: 8 slides at best.")


def test_a_join_keeps_the_rule_and_says_what_it_did(visit):
    page = editing(visit, "pinned: C/vertical: D//ABCD/....//..../A...")
    draw(page, "join", (0, 1), (0, 2))
    shows(page, loss="Joined B and C as B, which is pinned.")
    draw(page, "join", (0, 1), (0, 3))
    shows(page, loss="B is pinned and D is vertical. Give them one rule first.")


def test_a_rule_is_for_the_one_piece_that_was_tapped(visit):
    page = editing(visit, "singles: x//Axxx/....//..../...A")
    draw(page, "rule", (0, 2), (0, 2))
    puzzle = huarong.parse(drawn(page))
    assert (puzzle.start.rows[0], puzzle.piece_rules) == ("AxBx", {"B": "horizontal"})


def test_a_covered_outline_is_what_a_drag_takes(visit):
    page = editing(visit, "A.B/...//..A/...")
    draw(page, "goal", (0, 2), (1, 2))
    assert drawn(page) == "A.B/...//.../..A"


def test_tiles_are_swapped_and_typed(visit):
    page = editing(visit, "12/3.")
    draw(page, "move", (0, 0), (0, 1))
    assert drawn(page) == "21/3.//12/3."
    for typed, after in ("3", "31/2.//12/3."), ("9", "91/2.//12/9."):
        page.once("dialog", lambda question, typed=typed: question.accept(typed))
        draw(page, "label", (0, 0), (0, 0))
        assert drawn(page) == after


def test_an_unsound_draft_keeps_its_outline_and_its_rule_marks(visit):
    page = editing(visit, "vertical: B//AB./...//..A/...")
    draw(page, "gate", (0, 1), (0, 1))
    says(page, verdict="stands on a gate")
    expect(page.locator("#draft .goal")).to_have_count(1)
    expect(page.locator("#draft polygon")).to_have_count(2)


def test_a_remark_moves_nothing_and_shows_on_a_phone(visit):
    page = visit("tab=edit", **PHONE)
    draw(page, "erase", (4, 1), (4, 1))
    place = "node => node.offsetTop"
    before = page.locator("#clear").evaluate(place)
    draw(page, "erase", (4, 0), (4, 0))
    expect(page.locator("#restore")).to_be_in_viewport(ratio=1)
    assert page.locator("#clear").evaluate(place) == before

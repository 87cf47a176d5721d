"""Playing, and the dialogs, in Chromium."""

import pytest
from playwright.sync_api import expect

import huarong
from huarong.formats import write
from web.pages import (
    PHONE,
    drag,
    expanded,
    expect_at,
    link,
    paste,
    pick,
    piece,
    points,
    press,
    says,
    shows,
)

# B must leave round a corner, and then A can cross.
SHORT = "A.B/#../#..//..A/.../..."


def test_a_short_puzzle_is_dragged_to_the_end(visit):
    page = visit(link(SHORT, metric="move"))
    expect(page.locator("#distance")).to_have_text("2")
    drag(page, (0, 2), (2, 2), (2, 1))
    expect_at(page, "B", 2, 1)
    expect(page.locator("#distance")).to_have_text("1")
    drag(page, (0, 0), (0, 2))
    expect(page.locator("#victory")).to_be_visible()
    expect(page.locator("#victory-note")).to_have_text("2 moves: none fewer will do")
    page.click("#metrics [value=step]")
    expect(page.locator("#victory-note")).to_have_text("5 steps; the best is 3")


def test_a_dragged_piece_stops_at_what_is_in_its_way(visit):
    page = visit(link("A.B.//...A"))
    drag(page, (0, 0), (0, 3))
    expect_at(page, "A", 0, 1)
    expect(page.locator("#distance")).to_have_text("∞")
    expect(page.locator("#hint")).to_be_disabled()


def test_touch_drags_and_taps_on_a_phone(visit):
    page = visit(**PHONE)
    shows(page, distance=116)
    touch = page.context.new_cdp_session(page)
    for kind, (x, y) in zip(
        ["Start", "Move", "Move"], points(page, "#board", [(4, 0), (4, 1), (4, 2)]), strict=True
    ):
        event = {"type": f"touch{kind}", "touchPoints": [{"x": x, "y": y}]}
        touch.send("Input.dispatchTouchEvent", event)
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect_at(page, "I", 4, 2)
    piece(page, "G").tap()
    expect_at(page, "G", 4, 1)
    for tab in ("edit", "lab", "play"):
        page.tap(f"#tab-{tab}")
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_keys_move_undo_and_redo(visit):
    page = visit()
    piece(page, "G").focus()
    for key in ("ArrowDown", "ArrowRight"):
        page.keyboard.press(key)
    expect_at(page, "G", 4, 2)
    page.keyboard.press("z")
    expect_at(page, "G", 4, 1)
    page.keyboard.press("y")
    expect_at(page, "G", 4, 2)
    page.click("#restart")
    expect_at(page, "G", 3, 1)
    expect(page.locator("#made")).to_have_text("0")


def test_a_hint_points_out_a_best_move(visit):
    page = visit(link("AB./#.#//..A/..."))
    page.click("#hint")
    expect(page.locator("#note")).to_have_text("Move B down.")
    expect(page.locator("#board .arrow.hint")).to_have_count(1)
    page.keyboard.press("ArrowDown")
    expect(page.locator("#distance")).to_have_text("2")
    expect(page.locator("#board .arrow")).to_have_count(0)


def test_the_solution_steps_pauses_and_plays_to_the_end(visit):
    page = visit(link("A......//......A"))
    page.click("#step")
    expect(page.locator("#distance")).to_have_text("5")
    page.fill("#speed", "0")
    page.evaluate("() => { window.timer = setTimeout; window.setTimeout = () => {}; }")
    page.click("#watch")
    expect(page.locator("#distance")).to_have_text("4")
    page.get_by_role("button", name="Pause").click()
    page.evaluate("() => { window.setTimeout = window.timer; }")
    page.fill("#speed", "4")
    page.get_by_role("button", name="Watch").click()
    expect(page.locator("#victory-note")).to_have_text("6 steps: none fewer will do")


def test_the_catalogue_is_searched_and_picked_from(visit):
    page = visit()
    page.click("#open-catalogue")
    page.fill("#search", "Shui Xie")
    page.locator("#catalogue button").click()
    expect(page.locator("#title")).to_have_text("Watertight")
    expect(page.locator("#distance")).to_have_text(
        str(huarong.solve(huarong.load("水泄不通")).length)
    )


def test_a_bad_board_is_shown_with_its_line_and_can_be_mended(visit):
    page = visit()
    paste(page, "\n^11^\nv11v\n^<>^2\nv22v\n2..2")
    expect(page.locator("#paste-error")).to_contain_text("Line 4: ")
    expect(page.locator("#paste-error pre")).to_have_text("^<>^2")
    page.fill("#pasted", "ooooooooooBoAAooBo" + "o" * 18)
    page.click("#load-pasted")
    expect(page.locator("#assumed")).to_contain_text("A is the red car")
    expect(page.locator("#distance")).to_have_text("2")
    expect(page.locator("#distance-label")).to_have_text("slides to go")


def test_names_and_labels_stay_text(visit):
    page, markup = visit(), "<b>x&amp"
    paste(page, f"name: {markup}\nmatch: label\n{markup} .\n\n. {markup}")
    expect(page.locator("#title")).to_have_text(markup)
    page.click("#hint")
    expect(page.locator("#note")).to_have_text(f"Move {markup} right.")
    expect(page.locator("#board text")).to_have_text(markup)
    page.reload()
    expect(page.locator("#title")).to_have_text(markup)


def test_a_broken_link_says_why(visit):
    page = visit(link("AB/C"))
    expect(page.locator("#toast")).to_contain_text("The link's puzzle cannot be read")
    says(page, note="Drag A")
    pick(page, "eight-puzzle")
    expect(page.locator("#toast")).to_be_hidden()


@pytest.mark.parametrize(("system", "chosen"), [("light", "dark"), ("dark", "light")])
def test_the_theme_follows_the_system_until_one_is_chosen(visit, system, chosen):
    floors = {"light": "rgb(233, 225, 211)", "dark": "rgb(37, 41, 50)"}
    page = visit(color_scheme=system)
    expect(page.locator("#board .floor")).to_have_css("fill", floors[system])
    page.click("#theme")
    page.reload()
    expect(page.locator("#board .floor")).to_have_css("fill", floors[chosen])


def test_the_paste_box_takes_a_goal(visit):
    page = visit()
    page.click("#open-paste")
    page.fill("#pasted", "2 2\n1 1 0 0")
    page.click("#load-pasted")
    expect(page.locator("#paste-error")).to_contain_text("Paste's Goal")
    page.fill("#pasted-goal", "1 1 1 1")
    page.click("#load-pasted")
    expect(page.locator("#subtitle")).to_have_text("2 × 2, 1 piece")


def test_arrow_keys_need_no_focus(visit):
    page = visit(link("AB./#.#//..A/..."))
    press(page, "ArrowDown", "ArrowRight", "ArrowRight")
    shows(page, victory_note="3 steps: none fewer will do")


def test_an_arrow_that_several_pieces_could_follow_first_picks_one(visit):
    page = visit()
    press(page, "ArrowDown")
    expect(piece(page, "G")).to_be_focused()
    shows(page, made=0)
    press(page, "ArrowDown")
    expect_at(page, "G", 4, 1)


def test_a_double_click_on_a_card_makes_no_move(visit):
    page = visit(link("A.//.A"), timezone_id="UTC")  # a browser of its own, for its clock stays set
    page.clock.set_fixed_time(0)
    page.click("#open-catalogue")
    page.fill("#search", "8-puzzle")
    page.locator("#catalogue button").click()
    shows(page, title="Eight Puzzle", distance=31)
    [(x, y)] = points(page, "#board", [(1, 1)])
    page.click("#open-catalogue")
    # The card is clicked just above a tile that a tap would move.
    first_half = {"clientX": x, "clientY": y, "detail": 1}
    page.locator("#catalogue button").dispatch_event("click", first_half)
    page.mouse.click(x, y)
    page.clock.set_fixed_time(60)
    drag(page, (2, 0), (2, 1))
    expect_at(page, "3", 2, 1)
    shows(page, made=1)


def test_watch_stops_behind_a_dialog(visit):
    page = visit()
    page.fill("#speed", "0")
    page.click("#watch")
    shows(page, watch_label="Pause")
    page.click("#open-share")
    shows(page, watch_label="Watch")
    expect(page.locator("#victory")).to_be_hidden()


def test_each_game_keeps_its_own_metric(visit):
    page = visit()
    page.click("#metrics [value=move]")
    pick(page, "rush-5")
    shows(page, distance=8, distance_label="slides to go")
    pick(page, "heng-dao-li-ma")
    shows(page, distance=81, distance_label="moves to go")


def test_share_offers_only_the_formats_that_fit(visit):
    page = visit()
    page.click("#open-share")
    page.select_option("#format", "csc384-2022")
    expect(page.locator("#written")).to_have_value(write(huarong.load("classic"), "csc384-2022"))
    expect(page.locator("#format")).not_to_contain_text("tiles")


def test_paste_takes_the_page_s_own_links(visit):
    page = visit()
    paste(page, f"http://school.example:8460/#{link(SHORT, metric='move', name='Mine')}\n")
    shows(page, title="Mine", distance=2, distance_label="moves to go")


def test_paste_forgets_a_pick_with_its_text(visit):
    page = visit()
    paste(page, "name: one\nA.\n\n.A\n\nname: two\nA..\n\n..A")
    says(page, paste_error="pick one")
    page.fill("#pick", "three")
    page.click("#load-pasted")
    says(page, paste_error="three")
    page.fill("#pasted", "A...//...A")
    page.click("#load-pasted")
    shows(page, distance=3)


def test_paste_advises_its_own_fields_and_no_options(visit):
    page = visit()
    paste(page, "2 2\n1 1 0 0\n1 1 1 0\n1 1 0 1")
    says(page, paste_error="Paste's ")
    expect(page.locator("#paste-error")).not_to_contain_text("--")


def test_a_newcomer_starts_on_an_easy_level(visit):
    page = visit("")
    says(page, note="Drag A")
    assert int(page.text_content("#distance")) <= 10


def test_the_catalogue_is_browsed_by_family_and_length(visit):
    page = visit()
    lengths = page.locator("#catalogue .length")
    page.click("#open-catalogue")
    page.click('#families [value="Hua Rong Dao"]')
    page.select_option("#band", "21-50")
    says(page, catalogue="24 steps")
    found = [int(text.split()[0]) for text in lengths.all_text_contents()]
    assert found == sorted(found)
    assert 21 <= found[0] < found[-1] <= 50
    page.select_option("#band", "unsolvable")
    expect(lengths).to_have_text(["unsolvable"])
    says(page, catalogue="Nowhere to Turn")
    page.select_option("#band", "")
    page.click('#families [value="Rush Hour"]')
    page.locator("#catalogue button").first.click()
    shows(page, distance=3, distance_label="slides to go")


def test_tiles_of_any_size_are_shuffled(visit):
    page = visit()
    page.click("#open-catalogue")
    page.fill("#shuffle-width", "100")
    page.click("#shuffle")
    says(page, shuffle_note="the limit is")
    page.fill("#shuffle-width", "2")
    page.click("#shuffle")
    shows(page, title="Shuffled tiles, 2 × 4", subtitle="2 × 4, 7 pieces")
    says(page, note="match the goal")


def test_pieces_keep_to_their_own_rules(visit):
    page = visit(link("vertical: B//AB./...//..A/..."))
    drag(page, (0, 1), (0, 2), (1, 2))
    expect_at(page, "B", 1, 1)
    expect(piece(page, "B").locator("polygon")).to_have_count(2)


@pytest.mark.parametrize(("width", "height"), [(320, 568), (390, 664)])
def test_a_phone_shows_h_and_the_goal_and_never_scrolls_sideways(visit, width, height):
    page = visit(link("8-puzzle"), **{**PHONE, "viewport": {"width": width, "height": height}})
    expect(page.locator("#goal svg")).to_be_in_viewport(ratio=1)
    paste(page, "classic")
    shows(page, distance=116)
    page.tap("#tab-lab")
    says(page, verdicts=f"{expanded('manhattan'):,}", estimates="35")
    expect(page.locator("#estimates")).to_be_in_viewport(ratio=1)
    page.tap("#search-toggle")
    says(page, lesson="fewer")
    expect(page.locator("#search-step")).to_be_in_viewport()
    for opener in [
        "tab-lab",
        "tab-edit",
        "tab-play",
        "open-mine",
        "open-catalogue",
        "open-paste",
        "open-share",
    ]:
        page.tap(f"#{opener}")
        spills = "nodes => nodes.some((node) => node.scrollWidth > node.clientWidth)"
        assert not page.locator("html, dialog").evaluate_all(spills), opener
        page.keyboard.press("Escape")

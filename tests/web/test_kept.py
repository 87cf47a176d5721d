"""No work is lost: not to a reload, a stopped server, a second window, or Back."""

import pytest
from playwright.sync_api import expect

import huarong
from huarong.web import browsing
from web.pages import (
    Held,
    drag,
    draw,
    expect_at,
    link,
    paste,
    pick,
    press,
    resize,
    says,
    shared,
    shows,
)

LANE = "A....//....A"
CHINESE = "%E5%BC%A0%E6%9B%B9%E6%9B%B9%E9%A9%AC/" * 2 + (
    "%E9%BB%84%E5%85%B3%E5%85%B3%E8%B5%B5/%E9%BB%84%E5%8D%92%E5%8D%92%E8%B5%B5/%E5%8D%92..%E5%8D%92"
)
CARS = "....../....B./AA..B./....../....../......//....../....../....AA/....../....../......"
TILES = "1+2+3+4/5+6+7+8/9+10+11+12/.+13+14+15//1+2+3+4/5+6+7+8/9+10+11+12/13+14+15+."
# Each but the last two is as release 0.1.0 wrote it in the address bar or in Share.
OLD_LINKS = {
    "puzzle=BAAC/BAAC/DEEF/DGHF/I..J&metric=move&tab=lab": {
        "title": "Sword Drawn, Horse Halted",
        "distance": 81,
    },
    "puzzle=BAAC/BAAC/DEEF/DGHF/.I.J&metric=step": {"distance": 115},
    f"puzzle={CHINESE}&name=%E6%88%91%E7%9A%84+%26+mine&metric=step": {
        "title": "我的 & mine",
        "distance": 116,
    },
    f"puzzle=rule%3A+axis//{CARS}&metric=slide": {"distance": 2, "distance_label": "slides to go"},
    f"puzzle={TILES}&metric=step": {"distance": 3},
    "puzzle=A%23./..-//.../..A&metric=step": {"distance": 3},
    "puzzle=match%3A+shape//.B./A..//.../.BA&metric=step": {"distance": 3},
    "puzzle=match%3A+shape//AB./...//.../.BA&metric=step&tab=edit": {
        "verdict": "Solvable: 4 steps at best."
    },
    "puzzle=BAAC/BAAC/DEEF/DGHF/I..J&metric=move&tab=lab&name=Mine": {"title": "Mine"},
    "metric=slide": {"distance": 90},
}


def test_a_game_and_its_history_survive_a_reload(visit):
    page = visit()
    press(page, *"n" * 41, "z")
    expect(page.locator("#redo")).to_be_enabled()
    shows(page, made=40, distance=76)
    page.reload()
    shows(page, made=40, distance=76)
    press(page, "y")
    shows(page, made=41)
    page.click("#restart")
    shows(page, made=0, distance=116)


def test_another_puzzle_leaves_the_game_for_back_and_forward(visit):
    page = visit(link(LANE))
    press(page, "ArrowRight")
    shows(page, made=1)
    pick(page, "eight-puzzle")
    page.click("#tab-lab")
    shows(page, title="Eight Puzzle", made=0)
    page.go_back()
    expect(page.locator("#tab-play")).to_have_attribute("aria-pressed", "true")
    page.go_back()
    shows(page, made=1, distance=3)
    page.go_forward()
    shows(page, title="Eight Puzzle")


def test_an_unfinished_draft_and_its_history_survive_a_reload(visit):
    page = visit("tab=edit")
    page.click("#clear")
    draw(page, "piece", (4, 0), (4, 1))
    shows(page, verdict="Give a piece a goal.")
    page.reload()
    draw(page, "goal", (4, 0), (4, 2))
    shows(page, verdict="Solvable: 2 steps at best.")
    resize(page, width=3)
    page.reload()
    shows(page, verdict="Give a piece a goal.", loss="Removed the goal of A.")
    page.click("#restore")
    shows(page, verdict="Solvable: 2 steps at best.")


def test_every_tab_follows_the_draft_and_a_trial_game_leaves_it_alone(visit):
    page = visit(link(LANE, tab="edit"))
    draw(page, "goal", (0, 0), (0, 3))
    page.click("#tab-lab")
    shows(page, title="Design 1", distance=3)
    assert "puzzle=A....//...A.&" in page.url
    page.click("#tab-edit")
    page.click("#play-draft")
    expect(page.locator("#board")).to_be_focused()
    press(page, "n", "n")
    shows(page, made=2)
    page.click("#tab-edit")
    shows(page, verdict="Solvable: 3 steps at best.")
    page.click("#take-position")
    shows(page, verdict="Solvable: 1 step at best.")


def test_a_second_window_shares_the_work_and_spoils_none(visit):
    first = visit(link(LANE))
    press(first, "n")
    shows(first, made=1)
    second = visit("", beside=first)
    shows(second, made=1)
    press(second, "n")
    shows(first, made=2)

    pick(second, "eight-puzzle")
    for page, name in (first, "#clear"), (second, "#match_shape"):
        page.click("#tab-edit")
        expect(page.locator("#easel")).to_have_attribute("aria-busy", "false")
        page.click(name)
    for page, verdict in (first, "Draw a piece."), (second, "Solvable: 1 step at best."):
        page.reload()
        shows(page, verdict=verdict)
    first.go_back()
    shows(first, made=2)


def test_games_and_drafts_are_listed_until_they_are_removed(visit):
    page = visit(link(LANE, name="Lane"))
    press(page, "n")
    shows(page, made=1)
    page.click("#tab-edit")
    page.click("#clear")
    pick(page, "eight-puzzle")
    page.click("#open-catalogue")
    page.click("#families [value=Yours]")
    expect(page.locator("#catalogue b")).to_have_text(["Design 1", "Lane"])
    page.once("dialog", lambda question: question.accept())
    page.click("#catalogue [data-key^=game] .quiet")
    expect(page.locator("#catalogue b")).to_have_text(["Design 1"])
    page.click("#catalogue b")
    shows(page, verdict="Draw a piece.")


def test_edits_and_moves_wait_for_a_stopped_server(visit, serve):
    server = serve()
    page = visit(link("A..../.....//....A/.....", tab="edit"), server)
    for column in 3, 2, 1:
        draw(page, "goal", (0, 0), (0, column))
    shows(page, verdict="Solvable: 1 step at best.")
    page.reload()
    shows(page, verdict="Solvable: 1 step at best.")
    server.stop()
    page.click("#edit-undo")
    says(page, trouble="does not answer", verdict="Waiting")
    page.click("#edit-undo")
    server = serve(port=server.base_url.port)
    shows(page, verdict="Solvable: 3 steps at best.", trouble="")
    for _ in range(2):
        page.click("#edit-redo")
    shows(page, verdict="Solvable: 1 step at best.")

    page.click("#tab-play")
    shows(page, distance=1)
    server.stop()
    drag(page, (0, 0), (1, 0))
    says(page, trouble="does not answer", distance="…")
    serve(port=server.base_url.port)
    page.reload()
    shows(page, made=1, distance=2)


def test_a_game_may_be_longer_than_the_server_replays(visit):
    page = visit(link("A../B..//..A/...", metric="move"))
    paces = [("A", 0, 0, "R"), ("A", 0, 1, "L"), ("B", 1, 0, "R"), ("B", 1, 1, "L")] * 125
    moves = [{"piece": label, "from": at, "path": path} for label, *at, path in paces]
    page.evaluate(
        "game => localStorage['huarong/1/game/A../B..//..A/...'] = JSON.stringify(game)",
        {"moves": moves, "undone": []},
    )
    page.reload()
    shows(page, made=250)
    with page.expect_request("**/api/play") as sent:
        drag(page, (0, 0), (0, 1))
    assert len(sent.value.post_data_json["moves"]) == 1
    drag(page, (0, 1), (0, 2))
    shows(page, victory_note="251 moves; the best is 1")
    press(page, "z", "z", "z")
    expect_at(page, "B", 1, 1)
    shows(page, made=250)


def test_a_browser_that_saves_nothing_says_so_and_plays_on(visit):
    page = visit(link(LANE))
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    press(page, "n", "n")
    says(page, unsaved="not saving", made="2")


def test_a_link_carries_the_name_and_the_position(visit):
    page = visit()
    paste(page, "name: Lane\nA...\n\n...A")
    shows(page, title="Lane")
    shows(visit(shared(page)), title="Lane", distance=3)
    held = Held(page, "play")
    press(page, "ArrowRight")
    page.click("#open-share")
    expect(page.locator("#copy-link")).to_be_disabled()
    held.release()
    page.keyboard.press("Escape")
    shows(visit(shared(page)), title="Lane, after 1 step", distance=2)


@pytest.mark.parametrize("fragment", OLD_LINKS, ids=range(len(OLD_LINKS)))
def test_the_links_of_the_first_release_open(visit, fragment):
    shows(visit(fragment), **OLD_LINKS[fragment])


def test_the_first_release_s_theme_is_kept(visit):
    page = visit(color_scheme="light")
    page.evaluate("localStorage.theme = 'dark'")
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


def test_a_link_opens_its_own_position_and_offers_the_old_game(visit):
    first = visit(link(LANE))
    press(first, *"nnnn")
    shows(first, made=4)
    second = visit(link(LANE), beside=first)
    shows(second, made=0, distance=4)
    second.reload()
    shows(second, made=0, distance=4)
    shows(first, made=4)
    second.click("#resume")
    shows(second, made=4)
    paste(second, LANE)
    shows(second, made=0)


def test_a_restart_can_be_undone_even_after_more_moves(visit):
    page = visit(link(LANE))
    press(page, *"nnn")
    shows(page, made=3)
    page.click("#restart")
    shows(page, made=0)
    press(page, "z")
    shows(page, made=3)
    page.click("#restart")
    press(page, "n")
    for made in 1, 3, 1:
        shows(page, made=made)
        page.click("#resume")


def yours(page):
    page.click("#open-catalogue")
    page.click("#families [value=Yours]")
    return page.locator("#catalogue b")


def test_designs_are_many_and_have_names(visit):
    page = visit(link(LANE, tab="edit"))
    draw(page, "goal", (0, 0), (0, 2))
    page.fill("#design-name", "Short lane")
    page.click("#new-design")
    shows(page, title="Design 1", verdict="Draw a piece.")
    expect(yours(page)).to_have_text(["Design 1", "Short lane"])
    page.locator("#catalogue b").last.click()
    shows(page, title="Short lane", verdict="Solvable: 2 steps at best.")


def test_two_windows_at_the_bare_address_keep_their_own_design_and_tool(visit):
    first = visit(link(LANE, tab="edit"))
    draw(first, "goal", (0, 0), (0, 2))
    shows(first, verdict="Solvable: 2 steps at best.")
    second = visit("", beside=first)
    shows(second, title="Design 1")
    expect(second.locator("#tools [aria-pressed=true]")).to_have_text("Piece")
    second.click("#clear")
    shows(first, title="Design 1, copy 1", verdict="Solvable: 2 steps at best.")
    shows(second, verdict="Draw a piece.")


def test_what_is_exported_is_added_to_another_browser(visit, folder):
    page, other = visit(link(LANE, name="Lane")), visit(link(LANE, name="Lane"))
    press(page, "n", "n")
    press(other, "n")
    shows(page, made=2)
    page.click("#tab-edit")
    page.click("#clear")
    yours(page)
    with page.expect_download() as download:
        page.click("#export")
    download.value.save_as(folder / "kept.json")
    (folder / "cut.json").write_text((folder / "kept.json").read_text().replace("moves", "m"))
    cards = yours(other)
    for file, words in ("cut", "nothing was imported"), *[("kept", "1 game and 1 design")] * 2:
        other.set_input_files("#import-file", folder / f"{file}.json")
        says(other, toast=words)
        other.click("#dismiss")
    expect(cards).to_have_count(2)
    other.keyboard.press("Escape")
    shows(other, made=1)
    other.click("#resume")
    shows(other, made=2)


def test_what_release_0_2_stored_opens(visit):
    page = visit(link(LANE))
    [level] = [entry for entry in browsing.entries() if entry["name"] == "rush-5"]
    moves = [move.to_json() for move in huarong.solve(level["puzzle"]).moves]
    piece = {"label": "A", "cells": [[0, 0]]}
    draft = {"height": 1, "width": 3, "pieces": [piece], "goal": [piece | {"cells": [[0, 2]]}]}
    draft |= {"walls": [], "gates": [], "piece_rules": {}}
    draft |= {"axis": False, "match_shape": False, "cover": False}
    stored = {
        f"game/{level['puzzle']}": {"moves": moves, "undone": [], "name": "", "time": 1},
        "draft/k3": {"history": [draft], "index": 0, "puzzle": LANE, "time": 2},
        "tool": "wall",
    }
    put = "([key, value]) => localStorage[`huarong/1/${key}`] = JSON.stringify(value)"
    for item in stored.items():
        page.evaluate(put, list(item))
    page.reload()
    page.click("#open-catalogue")
    expect(page.locator("#catalogue [value=rush-5] .solved")).to_have_text("✓ solved in the fewest")
    page.click("#families [value=Yours]")
    page.locator("#catalogue b").first.click()
    shows(page, title="Untitled design", verdict="Solvable: 2 steps at best.")


def test_a_browser_whose_storage_is_blocked_plays_and_designs(visit):
    page = visit(link(LANE), locale="en")  # a browser of its own
    block = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('no'); } })"
    page.add_init_script(block)
    page.reload()
    press(page, "n")
    says(page, unsaved="not saving", made="1")
    page.click("#tab-edit")
    page.click("#new-design")
    expect(yours(page)).to_have_count(2)


def test_the_page_says_if_its_port_has_changed(visit, serve, api, monkeypatch):
    monkeypatch.setattr("huarong.web.app.USUAL_PORT", api.base_url.port)
    says(visit(link(LANE), serve(port=None)), toast=f"Port {api.base_url.port} was busy")

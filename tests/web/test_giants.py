"""Hints where no search can prove the distance."""

import re
from random import Random

import naive
import pytest
from playwright.sync_api import expect

import huarong
from huarong.formats import to_text
from huarong.web.browsing import shuffled
from web.pages import expect_at, link, paste, press, says, shows

TILES = to_text(shuffled(5, 6, Random(1)))


@pytest.fixture
def searches(monkeypatch):
    """The hints' searches, which here end after an amount of work and not of time."""
    results = []

    def solve(puzzle, metric, progress, **_):
        options = {"algo": "anytime", "work": 1_000_000, "seed": len(results), "threads": 1}
        results.append(huarong.solve(puzzle, metric=metric, progress=progress, **options))
        return results[-1]

    monkeypatch.setattr("huarong.web.hints.solve", solve)
    return results


def test_the_best_known_solution_is_followed_to_the_goal_with_no_further_search(serve, searches):
    client, puzzle = serve(), huarong.parse(TILES)
    hint = client.ask("hint", puzzle=TILES)
    assert (hint["status"], hint["distance"], hint["move"]) == ("gave_up", None, None)
    assert hint["lower_bound"] == max(result.lower_bound for result in searches)
    assert hint["best"]["length"] == min(result.length for result in searches)

    left = hint["best"]["length"] + 1
    while left > 1:
        best = hint["best"] or {"length": hint["distance"], "move": hint["move"]}
        assert best["length"] < left  # by more than one where the two solutions cross
        left = best["length"]
        assert hint["status"] == "solved" or 0 < hint["lower_bound"] < left
        move = huarong.Move(best["move"]["piece"], *best["move"]["from"], best["move"]["path"])
        puzzle = puzzle.starting_from(puzzle.start.after(move))
        hint = client.ask("hint", puzzle=to_text(puzzle))
    assert puzzle.is_solved(puzzle.start)
    assert (hint["distance"], len(searches)) == (0, 2)


def test_a_step_aside_is_led_back_at_once(serve, searches):
    client, puzzle = serve(), huarong.parse(TILES)
    first = client.ask("hint", puzzle=TILES)
    aside = next(m for m in huarong.legal_moves(puzzle) if m.to_json() != first["best"]["move"])
    astray = to_text(puzzle.starting_from(puzzle.start.after(aside)))
    hint = client.ask("hint", puzzle=astray, quick=True)
    assert hint["lower_bound"] >= first["lower_bound"] - 1
    assert hint["best"]["length"] == first["best"]["length"] + 1
    assert len(searches) == 2
    assert client.ask("hint", puzzle=TILES) == first


def test_however_far_one_strays_the_hints_lead_back(serve, searches):
    client, puzzle = serve(cached_spaces=2), huarong.parse(TILES)
    lengths = [client.ask("hint", puzzle=TILES)["best"]["length"]]
    for way in "DDDDRRRRRUUUULLLLL":
        if move := next((m for m in huarong.legal_moves(puzzle) if m.path == way), None):
            puzzle = puzzle.starting_from(puzzle.start.after(move))
            lengths.append(client.ask("hint", puzzle=to_text(puzzle), quick=True)["best"]["length"])
    assert client.ask("hint", puzzle=TILES, quick=True)["best"]["length"] == lengths[0]
    assert (lengths[-1] > lengths[0] + 4, len(searches)) == (True, 2)


def test_the_search_for_a_first_solution_stops_there(serve):
    hint = serve(seconds=600).ask("hint", puzzle=TILES, first=True)
    assert hint["reason"] == "the search ended at its first solution"
    assert hint["lower_bound"] < hint["best"]["length"]


def test_a_second_try_is_not_a_repeat_of_the_first(serve, monkeypatch):
    seeds = []

    def solve(puzzle, seed, **_):
        seeds.append(seed)
        return huarong.solve(puzzle, algo="bfs", max_memory=1 << 20)

    monkeypatch.setattr("huarong.web.hints.solve", solve)
    client = serve(explore_seconds=0.01)
    for _ in range(2):
        assert client.ask("hint", puzzle="climb-pro-24", first=True)["best"] is None
    assert len(set(seeds)) == 2


def test_the_page_hints_from_a_first_solution_while_the_thorough_search_runs(visit, serve):
    page, thorough = visit(link("A.//.A"), serve(seconds=600)), []

    def answer(route):
        question = route.request.post_data_json
        if question.get("quick"):
            route.fulfill(json={"status": "gave_up", "metric": "step", "lower_bound": 1})
        elif question.get("first"):
            route.continue_()
        else:
            thorough.append(route)

    page.route("**/api/hint", answer)
    paste(page, TILES)
    says(page, note="Hints follow the best solution known. Searching on…")
    page.click("#hint")
    expect(page.locator("#board .arrow.hint")).to_have_count(1)
    thorough[0].abort()


def test_the_editor_gives_a_giant_s_bounds_before_its_whole_time_is_up(visit, serve):
    says(visit(link(TILES, tab="edit"), serve(seconds=600)), verdict="Searching on…")


def test_a_quick_hint_does_not_stand_in_for_a_thorough_one(serve, searches):
    client = serve()
    for is_quick, so_far in (True, 2), (True, 2), (False, 4), (False, 4), (True, 4):
        client.ask("hint", puzzle=TILES, quick=is_quick)
        assert len(searches) == so_far


def test_the_page_gives_both_bounds_and_steps_along_the_best_solution(visit, serve, searches):
    page = visit(link(TILES), serve())
    expect(page.locator("#note")).to_have_text(re.compile("known[.] (?!Searching)"))
    least = max(result.lower_bound for result in searches)
    most = min(result.length for result in searches)
    says(page, note=f"It takes between {least} and {most} steps.")
    shows(page, distance=f"{least}–{most}", best=f"{least}–{most}")
    page.click("#hint")
    says(page, note="the best move known, but not proven")
    press(page, "n", "n")
    shows(page, made=2)
    expect(page.locator("#distance")).to_have_text(re.compile(f"–{most - 2}$"))


def test_with_no_solution_the_page_claims_only_a_bound(visit, serve, monkeypatch):
    def solve(puzzle, **options):
        return huarong.solve(puzzle, **{**options, "algo": "bfs"})

    monkeypatch.setattr("huarong.web.hints.solve", solve)
    server = serve(memory=8 << 20, seconds=600, quick_seconds=600, explore_seconds=300)
    page = visit(link("climb-pro-24"), server)
    says(page, note="No solution is known yet. The search needs more memory", distance="≥")
    expect(page.locator("#hint")).to_be_disabled()
    expect(page.locator("#search-again")).to_be_visible()


def test_step_follows_the_hint_once_a_long_search_has_ended(visit):
    page, lane = visit(link("A.//.A")), ".A./...//.../..A"
    bounds = {"status": "gave_up", "metric": "step", "lower_bound": 1, "reason": "time ran out"}

    def answer(route):
        question = route.request.post_data_json
        is_thorough = not (question.get("quick") or question.get("first"))
        length, way = (2, "D") if is_thorough else (60, "L")
        best = {"length": length, "move": {"piece": "A", "from": [0, 1], "path": way}}
        route.fulfill(json=bounds | {"best": best})

    page.route("**/api/hint", answer)
    paste(page, lane)
    shows(page, distance="1–2")
    page.click("#step")
    expect_at(page, "A", 1, 1)


def test_the_list_of_moves_is_the_solution_that_the_hints_follow(serve, searches, monkeypatch):
    monkeypatch.setattr("huarong.web.hints.MAX_LISTED", 3000)
    client, puzzle = serve(), huarong.parse(TILES)
    listed = client.ask("solution", puzzle=TILES)
    moves = [huarong.Move(move["piece"], *move["from"], move["path"]) for move in listed["moves"]]
    assert listed["moves"][0] == client.ask("hint", puzzle=TILES, quick=True)["best"]["move"]
    assert len(listed["words"]) == len(moves) <= listed["best"]["length"]
    naive.assert_solves(puzzle, moves, "step")

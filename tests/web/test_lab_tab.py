"""The Lab tab, in Chromium."""

import json

from playwright.sync_api import expect

import huarong
from huarong.heuristics.specification import BUILT_INS
from web.pages import Held, drag, expanded, link, paste, press, saving, says, shared, shows


def row(page, name):
    return page.locator(f'#table [data-name="{name}"]')


def test_the_lab_follows_the_moves_and_loads_a_counterexample(visit):
    page = visit("tab=lab")

    def value(name):
        return page.locator(f'#estimates [data-name="{name}"] b')

    expect(value("true distance")).to_have_text("116")
    expect(value("goal-blockers")).to_have_text("5")
    drag(page, (4, 0), (4, 1))
    expect(value("goal-blockers")).to_have_text("6")

    expect(page.locator("#comparison-note")).to_contain_text("all 25,955 positions")
    found = huarong.audit("gap-literal", on="classic").counterexample
    page.locator('#table [data-name="gap-literal"] td button').click()
    expect(page.locator("#title")).to_have_text("Counterexample")
    expect(value("true distance")).to_have_text(str(found.true))
    expect(value("gap-literal")).to_have_text(str(int(found.h)))
    expect(page.locator("#estimates-note")).to_have_text(
        "Above the true distance, so not admissible: gap-literal."
    )


def test_the_table_has_counts_and_lengths(visit):
    page = visit("tab=lab&set=standard")
    cells = row(page, "corridor-literal").locator("td")
    effort = f"{expanded('corridor-literal'):,}", "", saving("corridor-literal")
    expect(cells).to_contain_text(["604 positions", "4,358 edges", "7", "116", *effort])


def test_the_old_table_goes_at_once(visit):
    page = visit("tab=lab")
    for change in lambda: page.click("#metrics [value=move]"), lambda: paste(page, "A..//..A"):
        expect(row(page, "manhattan")).to_be_visible()
        held = Held(page, "compare")
        change()
        shows(page, comparison_note="Checking every position…", verdicts="")
        held.release()
    says(page, comparison_note="all 3 positions that this puzzle can reach, in steps")


def test_nothing_is_called_admissible_where_nothing_is_solvable(visit):
    page = visit(link("AB.//.BA", tab="lab"))
    expect(row(page, "manhattan").locator("td").first).to_have_text("not tested")
    says(page, comparison_note="None is solvable")


def test_the_table_shows_what_it_has_after_a_limit(visit, serve):
    page = visit("tab=lab&set=standard", serve(memory=2 << 20, seconds=600))
    says(page, comparison_note="Not finished: ")
    expect(row(page, "corridor").locator("td")).to_contain_text(["not known", "not known", "7"])
    expect(page.locator("#compare-again")).to_be_visible()


def test_a_counterexample_is_named_marked_shared_and_left(visit):
    page = visit(link("classic", name="Mine", tab="lab", set="standard"))
    row(page, "corridor").locator("td button").click()
    other = visit(shared(page))
    for each in page, other:
        says(each, claim="corridor is not consistent", comparison_note="standard layouts")
        expect(each.locator("#board .arrow.mark")).to_have_count(1)
        expect(each.locator("#board .arrow.hint")).to_have_count(0)
    other.click("#go-back")
    shows(other, title="Mine", distance=116)
    expect(other.locator("#example")).to_be_hidden()

    # "This puzzle" is the one on the board.
    page.select_option("#on", "")
    expect(row(page, "corridor").locator("td").nth(1)).to_contain_text("no")
    page.click("#metrics [value=move]")
    shows(page, claim="")
    expect(page.locator("#board .arrow")).to_have_count(0)


def test_a_search_is_stepped_through_and_plotted(visit):
    trace = []
    huarong.solve("classic", heuristic="gap", trace=trace.append)
    page = visit("tab=lab")

    def expect_expansion(number):
        board, g, h, f, frontier = trace[number]
        shows(page, g=g, h=int(h), f=int(f), frontier=frontier)
        for label, top, left, *_ in board.pieces:
            at = f'[data-label="{label}"][data-row="{top}"][data-col="{left}"]'
            expect(page.locator(f"#expanded {at}")).to_have_count(1)
        expect(page.locator("#plots .current")).to_have_attribute("data-f", str(int(f)))

    page.click("#search-toggle")
    page.select_option("#watched", "gap")
    says(page, lesson=f"corridor expands {saving('corridor', 'gap')} fewer positions than gap")
    says(page, expansion=f"1 of {len(trace):,}")
    expect_expansion(0)
    page.click("#search-step")
    expect_expansion(1)
    page.fill("#scrub", "1234")
    expect_expansion(1234)
    at_40 = sum(each.f == 40 for each in trace)
    bars = page.locator('#plots [data-f="40"]')
    expect(bars).to_have_count(2)
    expect(bars.first).to_have_attribute("title", f"f = 40: {at_40} expanded")
    page.reload()
    expect(page.locator("#watched")).to_have_value("gap")


def test_a_search_plays_to_its_end(visit):
    page = visit(link("A...//...A", tab="lab", watch="zero"))
    page.click("#search-play")
    shows(page, search_note="The next to leave the frontier is a goal, at 3 steps.", g=2)
    shows(page, search_play_label="Play")


def test_a_link_cannot_make_a_false_claim(visit):
    for more in {}, {"mark": "G@3,1:D"}, {"mark": "A@0,1:D"}:
        page = visit(link("classic", refutes="manhattan", **more))
        says(page, claim="no counterexample")


def test_a_true_claim_has_its_numbers(visit):
    page = visit(link("GBHI/JBCD/FFCD/.EAA/.EAA", refutes="corridor-literal"))
    says(page, claim="not admissible: at the start, its h is 3, but the goal is 2 steps away")


def test_the_lab_shows_only_what_belongs_to_the_puzzle(visit):
    page = visit(link("rush-20", tab="lab", set="standard"))
    says(page, comparison_note="that this puzzle can reach")
    expect(page.locator("#on")).to_be_hidden()
    page.click("#search-toggle")
    expect(page.locator("#watched")).to_have_value("blocking")


def test_the_lab_says_when_astar_misses_the_optimum(visit):
    puzzle = "rush-20"
    long = huarong.solve(puzzle, heuristic="manhattan").length
    page = visit(link(puzzle, tab="lab", watch="manhattan"))
    says(page, lesson=f"it returns {long} slides, where 42 will do")
    says(page, comparison_lesson="With manhattan, A* misses the shortest solution")


def test_what_inconsistency_costs(visit):
    result = huarong.solve("classic", heuristic="corridor")
    page = visit("tab=lab&watch=corridor")
    says(page, lesson=f"costs {result.reopened} repeated expansions", key="expansions at each f")
    says(page, comparison_lesson="Inconsistency costs work")


def test_the_page_and_the_command_explain_in_the_same_words(visit, huarong):
    page = visit("tab=lab")
    for word in "corridor", "admissible":
        page.locator(f"#table .term[value={word}]").click()
        shows(page, definition=" ".join(huarong("explain", word).stdout.split()))
        page.keyboard.press("Escape")
    used = page.locator(".term").evaluate_all("terms => terms.map((term) => term.value)")
    assert {*used, *BUILT_INS} <= json.loads(huarong("explain", "--json").stdout).keys()


def test_the_keys_step_the_search_and_it_keeps_its_place(visit):
    page = visit("tab=lab&watch=manhattan")
    says(page, expansion="1 of")
    press(page, "n", "n")
    page.click("#tab-play")
    shows(page, made=0)
    page.reload()
    page.click("#tab-lab")
    says(page, expansion="Expansion 3 of")


def test_slack_and_fitted_rules(visit):
    page = visit(link("dads-puzzle", tab="lab"))
    page.select_option("#improving", "manhattan")
    page.click("#studies [value=slack]")
    page.select_option("#by", "rows_to_go")
    groups = huarong.slack("manhattan", "rows_to_go", "dads-puzzle").groups
    expect(page.locator("#slack td:nth-child(2)")).to_have_text(
        [f"{g.positions:,}" for g in groups]
    )
    page.click("#studies [value=fit]")
    says(page, rules="def estimate(board)", improve_note="Proven: ")

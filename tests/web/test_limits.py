import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from time import monotonic, sleep
from unittest.mock import Mock

import httpx
import pytest

import huarong
from huarong.formats import to_text
from huarong.web.limits import MIB
from web.pages import says

GIANT = "climb-pro-24"
# Ten trillion positions, but a goal three steps away.
TILES = "1 2 3 4/5 6 7 8/9 10 11 12/. 13 14 15//1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 ."


def start(client, route, **question):
    """Ask, and do not wait for the answer."""
    connection = HTTPConnection(client.base_url.host, client.base_url.port)
    headers = {"Content-Type": "application/json"}
    connection.request("POST", f"/api/{route}", json.dumps(question), headers)
    return closing(connection)


def wait_for_searches(client, count, figure="searches"):
    deadline = monotonic() + 60
    while client.get("/api/health").json()[figure] != count:
        assert monotonic() < deadline
        sleep(0.02)


def test_a_request_cannot_raise_the_time_limit(serve):
    answer = serve(seconds=0.1).ask("solve", puzzle=GIANT, timeout=1000)
    assert (answer["status"], answer["reason"]) == ("gave_up", "the time limit of 0.1 s ran out")


def test_a_hint_names_its_whole_time_and_not_the_share_of_one_search(serve):
    assert (
        serve(seconds=0.1).ask("hint", puzzle=GIANT)["reason"] == "the time limit of 0.1 s ran out"
    )


def test_a_request_can_lower_the_time_limit(api):
    assert "0.05 s" in api.ask("solve", puzzle=GIANT, timeout=0.05)["reason"]


@pytest.mark.parametrize("route", ["solve", "hint"])
def test_memory_is_bounded(serve, route, monkeypatch):
    # The search for any solution would go on within the memory, to the end of its time.
    monkeypatch.setattr("huarong.web.hints.ATTEMPTS", [(None, 1)])
    answer = serve(memory=2 * MIB, seconds=60).ask(route, puzzle=GIANT)
    assert answer["status"] == "gave_up"
    assert "memory" in answer["reason"]
    assert answer["lower_bound"] > 0


@pytest.mark.parametrize("error", [MemoryError(), RuntimeError("can't start new thread")])
def test_a_server_with_no_memory_left_says_so(api, monkeypatch, error):
    monkeypatch.setattr("huarong.web.api.solve", Mock(side_effect=error))
    response = api.post("/api/solve", json={"puzzle": "classic"}, headers={"Connection": "close"})
    assert (response.status_code, response.json()["error"]) == (503, "the server is out of memory")


def test_the_lab_gives_up_too(serve):
    client = serve(seconds=0.1, memory=8 * MIB)
    assert client.ask("audit", heuristic="manhattan", on=GIANT)["status"] == "gave_up"
    assert client.ask("compare", heuristics=["manhattan"], on=GIANT)["status"] == "gave_up"


def test_hints_come_from_a_solve_where_the_space_is_too_large(serve):
    client, puzzle = serve(explore_seconds=0.05), huarong.parse(TILES)
    for distance, label in (3, "13"), (2, "14"), (1, "15"):
        hint = client.ask("hint", puzzle=to_text(puzzle))
        assert (hint["distance"], hint["move"]["piece"]) == (distance, label)
        move = huarong.Move(label, *hint["move"]["from"], hint["move"]["path"])
        puzzle = puzzle.starting_from(puzzle.start.after(move))
    assert client.ask("hint", puzzle=to_text(puzzle))["distance"] == 0
    assert client.health()["cached_spaces"] == 1

    astray = TILES.replace("9 10 11 12/. 13", ". 10 11 12/9 13", 1)
    assert client.ask("hint", puzzle=astray)["distance"] == 4
    assert client.ask("hint", puzzle="14-15")["status"] == "unsolvable"


def test_cached_spaces_are_bounded(serve):
    by_count, by_size = serve(cached_spaces=2), serve(cached_bytes=100)
    for width in range(1, 5):
        for client in by_count, by_size:
            text = f"A{'.' * width}//{'.' * width}A"
            assert client.ask("hint", puzzle=text)["distance"] == width
    assert (by_count.health()["cached_spaces"], by_size.health()["cached_spaces"]) == (2, 0)


def test_a_large_board_is_not_cached_at_the_cost_of_the_others(serve):
    client = serve(cached_bytes=MIB + MIB // 2, explore_seconds=30)
    # One position, already solved; but a hundred pieces with 361 places each make large tables.
    grid = "/".join(" ".join(f"p{row // 2}{col // 2}" for col in range(20)) for row in range(20))
    large = f"{grid}//{grid}"
    for text in ("classic", "A.//.A", large):
        assert client.ask("hint", puzzle=text)["status"] == "solved"
    assert client.health()["cached_spaces"] == 2


@pytest.mark.parametrize(
    ("route", "question"),
    [
        ("solve", {"puzzle": GIANT}),
        ("solve", {"puzzle": GIANT, "algo": "idastar"}),
        ("hint", {"puzzle": GIANT}),
        ("audit", {"on": GIANT, "heuristic": "manhattan"}),
        ("compare", {"on": GIANT, "heuristics": ["manhattan"]}),
    ],
)
def test_a_heavy_search_blocks_nothing_and_stops_when_its_client_leaves(serve, route, question):
    client = serve(seconds=600, memory=4096 * MIB, searches=2)
    with start(client, route, **question):
        wait_for_searches(client, 1)
        assert client.ask("solve", puzzle="classic")["length"] == 116
        assert client.health()["searches"] == 1
    wait_for_searches(client, 0)


def test_a_busy_server_refuses_searches_but_still_plays_and_hints(serve):
    client = serve(
        seconds=600, short_seconds=600, explore_seconds=30, searches=1, wait_seconds=0.01
    )
    client.ask("hint", puzzle="classic")
    with start(client, "solve", puzzle=GIANT):
        wait_for_searches(client, 1)
        assert "busy" in client.ask("solve", 429, puzzle="classic")["error"]
        assert client.ask("hint", puzzle="classic")["distance"] == 116
        assert client.ask("play", puzzle="classic")["solved"] is False


def endless(number):
    """Each number makes another request."""
    return {"puzzle": GIANT, "algo": "idastar", "timeout": 1000 + number}


def test_equal_requests_share_a_search_until_the_last_client_leaves(serve):
    client = serve(seconds=600, memory=4096 * MIB)
    with start(client, "solve", **endless(0)):
        with start(client, "solve", **endless(0)):
            wait_for_searches(client, 2, "clients")
            assert client.health()["searches"] == 1
        wait_for_searches(client, 1, "clients")
        assert client.health()["searches"] == 1
    wait_for_searches(client, 0)


def test_a_long_search_is_preempted_by_a_new_one_and_starts_again_later(serve):
    client = serve(seconds=600, memory=4096 * MIB, searches=2, short_seconds=0, wait_seconds=60)
    with ExitStack() as first:
        first.enter_context(start(client, "solve", **endless(1)))
        wait_for_searches(client, 1)
        with start(client, "solve", **endless(2)):
            wait_for_searches(client, 2)
            assert client.ask("solve", puzzle="classic")["length"] == 116
            assert (client.health()["searches"], client.health()["clients"]) == (1, 2)
            first.close()
            wait_for_searches(client, 1, "clients")
            wait_for_searches(client, 1)
    wait_for_searches(client, 0)


def test_in_the_only_slot_a_long_search_is_preempted_each_time(serve):
    client = serve(seconds=600, memory=4096 * MIB, searches=1, short_seconds=0, wait_seconds=60)
    with start(client, "solve", **endless(1)):
        for _ in range(3):
            wait_for_searches(client, 1)
            assert client.ask("solve", puzzle="A.//.A")["length"] == 1
        wait_for_searches(client, 1)
    wait_for_searches(client, 0)


def test_a_table_is_cached_only_if_it_was_finished(serve):
    client = serve(memory=8 * MIB, seconds=60)
    assert client.ask("compare", on="two-blank", heuristics=["exact"])["status"] == "gave_up"
    assert not client.service.results
    assert client.ask("compare", on="A.//.A") == client.ask("compare", on="A.//.A")


def test_a_heuristic_that_ran_out_of_time_is_built_when_asked_again(serve, monkeypatch):
    monkeypatch.setattr("huarong.runtime.limits.REPORT_SECONDS", -1)
    client = serve(quick_seconds=1e-9, seconds=600)

    def pattern(**more):
        return client.ask("heuristics", puzzle="classic", **more)["estimates"][-1]

    assert pattern(quick=True).items() >= {"h": None, "reason": "the time limit ran out"}.items()
    assert pattern()["h"] > 0


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
def test_a_class_gets_its_table_while_long_searches_fill_every_slot(visit):
    command = [sys.executable, "-c", "from huarong.cli.group import main; main()", "serve"]
    command += [
        "--host",
        "127.0.0.2",
        "--port",
        "0",
        "--no-browser",
        "--json",
        "--timeout",
        "1h",
        "--max-memory",
        "4G",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process, ExitStack() as stack:
        stack.callback(process.kill)
        url = json.loads(process.stdout.readline())["url"]
        client = stack.enter_context(httpx.Client(base_url=url, trust_env=False, timeout=120))
        for number in range(4):
            stack.enter_context(start(client, "solve", **endless(number)))
        wait_for_searches(client, 4)

        def ask(route, **question):
            for _ in range(10):  # as the page does
                if (response := client.post(f"/api/{route}", json=question)).status_code != 429:
                    break
            return response.json()

        def student(_):
            assert ask("hint", puzzle="classic", quick=True)["distance"] == 116
            names = [row["name"] for row in ask("heuristics", puzzle="classic")["estimates"]]
            return ask("compare", on="classic", heuristics=names)["states"]

        with ThreadPoolExecutor(30) as pool:
            tables = pool.map(student, range(30))
            says(visit("tab=lab", client), comparison_note="all 25,955 positions")
            assert list(tables) == [25_955] * 30
        wait_for_searches(client, 4, "clients")

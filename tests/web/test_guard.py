"""Every request goes to the test's own server; other hosts are only named in headers."""

import tomllib
from pathlib import Path

import pytest

from huarong.web.app import STATIC, addresses
from huarong.web.limits import MAX_BODY_BYTES

JSON = {"Content-Type": "application/json"}


@pytest.mark.parametrize(
    ("host", "code"),
    [
        ("localhost:1", 200),
        ("LOCALHOST", 200),
        ("[::1]:80", 200),
        ("[::1]", 200),
        ("other.test", 403),
        ("localhost.other.test:80", 403),
        ("127.0.0.1.other.test", 403),
    ],
)
def test_the_host_is_checked(api, host, code):
    for path in ("/", "/api/health", "/static/main.js"):
        assert api.get(path, headers={"Host": host}).status_code == code


def test_a_further_host_can_be_allowed(serve):
    client = serve(names=["Puzzles.test"])
    assert client.get("/", headers={"Host": "puzzles.test:8460"}).status_code == 200


def test_every_address_stands_for_the_addresses_of_the_machine():
    assert "127.0.0.1" in addresses("0.0.0.0")
    assert addresses("puzzles.test") == ["puzzles.test"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://other.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_other_sites_may_link_to_the_page_but_not_use_the_api(api, headers):
    assert api.post("/api/solve", json={"puzzle": "classic"}, headers=headers).status_code == 403
    assert api.get("/api/health", headers=headers).status_code == 403
    assert api.get("/", headers=headers).status_code == 200


def test_a_form_is_not_taken_for_json(api):
    plain = {"Content-Type": "text/plain"}
    response = api.post("/api/solve", content='{"puzzle": "classic"}', headers=plain)
    assert response.status_code == 422
    assert "application/json" in response.json()["error"]


def test_every_answer_carries_the_policy(api):
    for path in ("/", "/static/icon.svg", "/api/health", "/missing"):
        policy = api.get(path).headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'; script-src 'self';")
        assert "unsafe" not in policy


def test_no_page_loads_from_elsewhere(api):
    assert [api.get(path).status_code for path in ("/docs", "/redoc")] == [404, 404]


def test_a_large_body_is_refused_whether_or_not_it_says_its_length(api):
    body = b" " * MAX_BODY_BYTES + b'{"puzzle": "classic"}'
    for content in (body, iter([body[:100], body[100:]])):
        response = api.post("/api/solve", content=content, headers=JSON)
        assert response.status_code == 413
        assert response.json()["error"] == "the body is over the limit of 262,144 bytes"


@pytest.mark.parametrize(
    "body", [b"", b"{", b"\xff", b"[" * 100_000, b'{"puzzle": "\\ud800"}', b'{"\\ud800": NaN}']
)
def test_a_garbled_body_is_refused_as_json(api, body):
    response = api.post("/api/solve", content=body, headers=JSON)
    assert response.status_code in (400, 422)
    assert response.json().keys() == {"error", "line"}


def test_no_file_is_read(api, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "board.txt").write_text("A.\n\n.A")
    for path in ("board.txt", str(tmp_path / "board.txt"), "-"):
        for route in ("solve", "hint", "play", "heuristics"):
            api.ask(route, 400, puzzle=path)
        api.ask("audit", 400, heuristic="zero", on=path)
        api.ask("compare", 400, on=path)


def test_no_code_is_run(api, tmp_path):
    script, sign = tmp_path / "mine.py", tmp_path / "ran"
    script.write_text(f"open({str(sign)!r}, 'w').close()\ndef h(board): return 0")
    for name in (f"{script}:h", f"max(zero,{script}:h)", "max(zero,gap)", "ZERO"):
        api.ask("solve", 422, puzzle="classic", heuristic=name)
        api.ask("audit", 422, on="classic", heuristic=name)
        api.ask("audit", 422, on="classic", heuristic="zero", baseline=name)
        api.ask("compare", 422, on="classic", heuristics=["zero", name])
        api.ask("fit", 422, on="classic", heuristic=name)
        api.ask("slack", 400, on="classic", heuristic="zero", by=name)
    api.ask("effort", 400, puzzle="classic", heuristic="yours")
    assert not sign.exists()


def test_every_static_file_is_package_data():
    settings = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    patterns = settings["tool"]["setuptools"]["package-data"]["huarong.web"]
    packed = {path for pattern in patterns for path in STATIC.parent.glob(pattern)}
    assert packed == set(STATIC.rglob("*"))

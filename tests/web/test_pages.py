"""What holds for every page: headers, friendly errors and weight."""

import re
from io import BytesIO
from pathlib import Path
from urllib.parse import urljoin

import pytest
from flask import Flask

from casino_web import create_app
from casino_web.web.assets import serve_assets
from tests.helpers import ROOT, STRIP


@pytest.mark.parametrize("path", ["/", "/war/even", "/history.csv", "/nowhere"])
def test_pages_have_a_strict_policy_and_are_not_cached(visitor, path):
    headers = visitor.client.get(path).headers
    assert headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert (headers["Cache-Control"], headers["X-Content-Type-Options"]) == ("no-store", "nosniff")


def test_static_files_are_cached_only_at_an_address_that_changes_with_them(visitor):
    script = visitor.get("/").soup.find("script")["src"]
    version = script.split("/")[2]
    imported = script.replace("main.js", "dom.js")
    for path in (imported, imported.replace(version, "v000000")):
        with visitor.client.get(path) as response:
            assert response.status_code == 200
            assert (response.cache_control.max_age > 86400) == (version in path)


@pytest.mark.parametrize(
    ("path", "status", "says"),
    [
        ("/blackjack/roulette", 404, "no such table"),
        ("/history/" + "9" * 30, 404, "no such table or page"),
        ("/start-again", 405, "does not take"),
        ("/history?table=poker", 400, "'poker' is not a table"),
        ("/evening?start=last", 400, "whole number"),
        ("/history?before=-1", 400, "whole number"),
        ("/strategy?table=war/even", 400, "not a table"),
    ],
)
def test_a_wrong_address_gets_a_friendly_page(visitor, path, status, says):
    page = visitor.get(path)
    assert (page.status, page.links()) == (status, ["/"])
    assert says in page.text


def test_an_oversized_form_is_refused_and_changes_nothing(visitor):
    visitor.get("/war/even")
    assert "too large" in visitor.press("Deal", bet="1" * 20_000).text
    assert (visitor.page.status, visitor.history()) == (413, [])


def test_another_host_name_is_refused(visitor):
    response = visitor.client.get("/", headers={"Host": "casino.example"})
    assert response.status_code == 400
    assert "CASINO_TRUSTED_HOSTS" in response.text


def test_every_post_needs_its_token(app, visitor):
    visitor.get("/")
    rules = [rule.rule for rule in app.url_map.iter_rules() if "POST" in rule.methods]
    assert len(rules) > 10
    for rule in rules:
        assert (
            "gone stale"
            in visitor.post(
                re.sub(r"<\w+>", "goal", rule).replace("<table:table>", STRIP), {}
            ).alerts
        )


def test_a_first_visit_to_the_fullest_table_weighs_under_100_kb(visitor):
    visitor.get(f"/{STRIP}")
    visitor.press("Show")
    cards = "8 8 6 T 8 8 2 3 4 3 T 9 5 K 9"
    presses = ["Split"] * 3 + ["Hit", "Hit", "Stand", "Double", "Stand", "Hit"]
    html = visitor.deal(STRIP, cards, *presses).html
    assert "Coach" in html
    sizes, waiting = {}, re.findall(r"/static/[\w./]+", html)
    for path in (path for path in waiting if path not in sizes):
        with visitor.client.get(path) as response:
            sizes[path] = len(response.data)
            waiting += [urljoin(path, each) for each in re.findall(r'"(\.\.?/.+?)"', response.text)]
    assert len(sizes) > 15
    assert len(html.encode()) + sum(sizes.values()) <= 100_000


def test_templates_keep_to_lines_that_can_be_read(app):
    for path in Path(app.template_folder).rglob("*.html"):
        assert max(map(len, path.read_text("utf-8").splitlines())) <= 125, path.name


def test_static_files_have_their_own_types_whatever_the_system_says(visitor, monkeypatch):
    monkeypatch.setattr("mimetypes.guess_type", lambda *path: ("text/plain", None))
    types = {}
    for path in filter(Path.is_file, (ROOT / "static").rglob("*")):
        with visitor.client.get(
            f"/static/v000000/{path.relative_to(ROOT / 'static').as_posix()}"
        ) as got:
            types[path.suffix] = got.mimetype
    assert types == {
        ".css": "text/css",
        ".js": "text/javascript",
        ".png": "image/png",
        ".svg": "image/svg+xml",
        ".webmanifest": "application/manifest+json",
    }


def test_host_names_have_no_case_and_this_machine_is_always_trusted(monkeypatch):
    monkeypatch.setenv("CASINO_TRUSTED_HOSTS", "Casino.Example, other.example")
    client = create_app().test_client()
    for host in ("casino.example", "CASINO.example:8021", "LocalHost", "127.0.0.1:8021"):
        assert client.get("/", headers={"Host": host}).status_code == 200
    assert client.get("/", headers={"Host": "third.example"}).status_code == 400
    monkeypatch.setenv("CASINO_TRUSTED_HOSTS", "")
    assert create_app().config["TRUSTED_HOSTS"] == ["127.0.0.1", "localhost"]


@pytest.mark.parametrize(
    ("path", "label"),
    [
        ("/war/even", "Deal"),
        ("/war/even", "25"),
        (f"/{STRIP}", "Hints"),
        ("/blackjack/custom/rules", "Use these rules"),
        ("/shuffles", "Set phrase"),
        ("/train/true-count", "Check"),
    ],
)
def test_any_field_may_come_as_a_file_without_harm(visitor, path, label):
    for name in visitor.get(path).form(label)[1]:
        address, fields = visitor.get(path).form(label)
        as_file = {name: (BytesIO(fields[name].encode()), "field.txt")}
        assert visitor.post(address, fields | as_file).status == 200


def test_a_script_is_sent_without_its_comment_lines_and_with_all_else(tmp_path):
    code = '// Why.\n\t/** What. */\n\tgo("a//b"); // so\n/* a */ go(); /* b */\n'
    (tmp_path / "a.js").write_text(code)
    serve_assets(app := Flask(__name__, static_folder=None), tmp_path)
    with app.test_client().get("/static/v000000/a.js") as sent:
        assert sent.text == '\n\ngo("a//b"); // so\n/* a */ go(); /* b */\n'

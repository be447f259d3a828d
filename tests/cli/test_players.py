from tests.visitor import Visitor


def test_games_are_listed_latest_first_with_addresses_that_work(casino, app, visitor):
    other = Visitor(app)
    visitor.deal("war/even", "K 2")
    other.deal("war/even", "2 K")
    visitor.deal("war/even", "K 2", bet=5)
    games = casino("players --json").json["players"]
    assert [(game["bankroll_cents"], game["rounds"]) for game in games] == [
        (101_500, 2),
        (99_000, 1),
    ]
    newcomer = Visitor(app)
    newcomer.get(games[1]["path"])
    assert newcomer.press("Use this game").bankroll == 99_000

    folder = app.config["DATA_DIR"]
    for line in (f"players --data-dir '{folder}'", f"--data-dir '{folder}' players"):
        out = casino(line).out
        assert "$1,015 after 2 rounds" in out
        assert f"http://127.0.0.1:8021{games[0]['path']}" in out


def test_listing_makes_no_folder_secret_or_database(casino, tmp_path):
    assert casino(f"players --json --data-dir '{tmp_path}'").json == {"players": []}
    assert "no data folder" in casino(f"players --data-dir '{tmp_path / 'typo'}'").refusal
    assert list(tmp_path.iterdir()) == []


def test_a_damaged_database_gets_one_line(casino, tmp_path):
    (tmp_path / "casino.sqlite3").write_bytes(b"not a database" * 500)
    assert "is damaged" in casino(f"players --data-dir '{tmp_path}'").refusal

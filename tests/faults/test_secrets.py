"""No slip with the secret, and no request without a cookie, loses a player."""

import codecs

import pytest

from casino_web import create_app
from casino_web.web.store.folder import SECRET_FILE
from tests.helpers import QUICK
from tests.visitor import COOKIE, Visitor


@pytest.fixture
def winner(visitor):
    visitor.deal("war/even", "K 2")
    return visitor


@pytest.fixture
def secret_file(app):
    return app.config["DATA_DIR"] / SECRET_FILE


def test_a_form_that_came_without_the_cookie_sets_none(app, winner):
    _, fields = winner.page.form("Deal")
    rules = [rule for rule in app.url_map.iter_rules() if "POST" in rule.methods]
    paths = [rule.rule.replace("<table:table>", QUICK).replace("<key>", "0" * 32) for rule in rules]
    for path in [*paths, "/", "/nowhere"]:
        for data in (fields, {}, {"bet": "1" * 20_000}):
            response = app.test_client().post(path, data=data)
            assert 400 <= response.status_code < 500
            assert "Set-Cookie" not in response.headers, path
    page = Visitor(app).post("/war/even", fields)
    assert "without the casino's cookie" in page.text
    assert "/war/even" in page.links()


@pytest.mark.parametrize(("slips", "rounds_in_each"), [(1, 0), (2, 2), (7, 0), (7, 1)])
def test_the_player_is_back_after_any_number_of_wrong_secrets(winner, slips, rounds_in_each):
    for slip in range(slips):
        assert "could not be read" in winner.restart(SECRET_KEY=f"typo {slip}").get("/").alerts
        for _ in range(rounds_in_each):
            winner.play("war/simple", bet=1)
    page = winner.restart().get("/")
    assert (page.bankroll, len(winner.history())) == (101_000, 1)
    assert "Your saved game is back" in page.alerts
    assert winner.get("/").alerts == ""


def test_a_player_who_has_only_drilled_is_back_too(visitor):
    visitor.get("/train/true-count")
    visitor.press("Check", answer="1")
    for slip in range(6):
        visitor.restart(SECRET_KEY=f"typo {slip}").get("/")
    assert "right of 1" in visitor.restart().get("/train").text


def test_two_casinos_used_in_turn_each_keep_their_player(winner, tmp_path):
    other = {"DATA_DIR": tmp_path / "other"}
    winner.restart(**other).get("/")
    winner.deal("war/even", "2 K")
    for config, bankroll in [({}, 101_000), (other, 99_000)] * 3:
        assert winner.restart(**config).get("/").bankroll == bankroll


def test_secrets_lost_for_good_do_not_crowd_out_the_game_that_is_played_now(visitor):
    for secret, rounds in [("lost", 1), ("lost too", 1), ("lost again", 1), ("good", 3)]:
        visitor.restart(SECRET_KEY=secret).get("/")
        for _ in range(rounds):
            visitor.play("war/even", bet=1)
    for slip in range(4):
        visitor.restart(SECRET_KEY=f"typo {slip}").play("war/even", bet=1)
    visitor.restart(SECRET_KEY="good").get("/")
    assert len(visitor.history()) == 3


@pytest.mark.parametrize("plays_meanwhile", [False, True])
def test_adding_a_forgotten_old_line_brings_the_player_back(
    app, winner, secret_file, plays_meanwhile
):
    secret_file.write_text("a new secret\n")
    assert winner.restart().get("/").bankroll == 100_000
    if plays_meanwhile:
        winner.deal("war/even", "2 K", bet=7)
    secret_file.write_text(f"a new secret\n{app.secret_key}\n")
    assert winner.restart().get("/").bankroll == 101_000
    assert list(winner.players().values()) == ["$1,010"] + ["$993"] * plays_meanwhile


def test_dropping_the_old_line_before_the_next_move_loses_nothing(app, winner, secret_file):
    secret_file.write_text(f"a new secret\n{app.secret_key}\n")
    winner.restart().get(f"/{QUICK}")
    winner.press("Hints")  # signed with the new secret, but still sealed with the old
    secret_file.write_text("a new secret\n")
    winner.restart().get("/")
    secret_file.write_text(f"a new secret\n{app.secret_key}\n")
    assert winner.restart().get("/").bankroll == 101_000


def test_a_cookie_that_release_1_0_set_aside_is_taken_up(winner):
    good = winner.cookie
    winner.client.delete_cookie(COOKIE)
    winner.restart(SECRET_KEY="typo").get("/")
    winner.client.set_cookie(f"{COOKIE}_set_aside", good)
    assert winner.restart().get("/").bankroll == 101_000


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-16"),
        lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
        lambda text: text.encode("utf-16-le"),
        lambda text: text.encode("utf-32"),
        lambda text: text.encode("utf-8-sig"),
        lambda text: b"a new secret\r\n" + text.encode("utf-16-le"),  # PowerShell's >>
    ],
)
def test_the_secret_is_read_however_it_was_saved(app, winner, secret_file, save):
    secret_file.write_bytes(save(f" {app.secret_key} \r\n"))
    page = winner.restart().get("/")
    assert (page.bankroll, page.alerts) == (101_000, "")


def test_a_game_sealed_under_release_1_0s_misreading_of_utf_16_still_opens(app, secret_file):
    secret_file.write_text(f"{app.secret_key}\r\n", "utf-16")
    misread = secret_file.read_text("utf-8-sig", "replace").splitlines()[0].strip()
    visitor = Visitor(create_app({"SECRET_KEY": misread}))
    visitor.deal("war/even", "K 2")
    assert visitor.restart().get("/").bankroll == 101_000


def test_that_misreading_makes_no_secret_of_a_line_ending(app, secret_file):
    secret_file.write_text(f"\r\n{app.secret_key}\r\n", "utf-16")
    assert [len(secret) > 64 for secret in create_app().config["SECRET_KEY_FALLBACKS"]] == [True]


def test_a_slip_in_one_browser_does_not_undo_later_play_in_another(app, winner):
    both = {"SECRET_KEY": "new", "SECRET_KEY_FALLBACKS": [app.secret_key]}
    phone = Visitor(app, winner.cookie).restart(**both)
    phone.deal("war/even", "K 2", bet=500)
    assert "could not be read" in winner.restart().get("/").alerts
    winner.play("war/even")
    assert [each.restart(**both).get("/").bankroll for each in (winner, phone)] == [151_000] * 2


def test_a_game_that_was_never_played_does_not_displace_one_that_was(app, visitor):
    visitor.get("/")
    visitor.restart(SECRET_KEY="new").get("/")
    visitor.deal("war/even", "K 2")
    page = visitor.restart(SECRET_KEY="new", SECRET_KEY_FALLBACKS=[app.secret_key]).get("/")
    assert (page.bankroll, page.alerts) == (101_000, "")

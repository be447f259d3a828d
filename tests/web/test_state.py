"""No reload, second tab, race, old cookie or restart disturbs the bankroll."""

import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from unittest.mock import patch

import pytest

from casino_web import create_app
from casino_web.engine import Deck, Move
from casino_web.engine.account.account import Scoreboard
from casino_web.engine.blackjack.casino import CasinoRules
from casino_web.engine.blackjack.score import hand_score
from casino_web.engine.cards import pack_cards
from casino_web.engine.play.layout import Layout
from casino_web.engine.shuffle.fair import MAX_PHRASE
from casino_web.engine.tables import CUSTOM, TABLES
from casino_web.web.state.saved_game import SESSION_VERSION
from tests.helpers import QUICK, STRIP, first_is_quick, seeded_account, stack, wait_for_edges
from tests.visitor import Visitor


def test_a_form_sent_again_by_reload_or_back_does_nothing_and_shows_no_error(visitor):
    visitor.deal(QUICK, "2 3 9 7 4 5")
    hit = visitor.page.form("Hit")
    first, again = visitor.post(*hit), visitor.post(*hit)
    assert (again.hand(), again.alerts, again.bankroll) == (first.hand(), "", 99_000)
    assert len(again.hand()) == 3


def test_of_two_tabs_the_first_to_move_wins(visitor):
    first_tab = visitor.deal(QUICK, "T 9 T 8 K")
    second_tab = visitor.get(f"/{QUICK}")
    visitor.post(*first_tab.form("Stand"))
    page = visitor.post(*second_tab.form("Hit"))
    assert (page.bankroll, len(page.hand()), len(visitor.history())) == (101_000, 2, 1)


def at_once(app, cookie, forms):
    """Post each form from its own thread, and return the visitors that did."""
    barrier = Barrier(len(forms))

    def send(form):
        twin = Visitor(app, cookie)
        barrier.wait()
        twin.post(*form)
        return twin

    with ThreadPoolExecutor(len(forms)) as pool:
        return list(pool.map(send, forms))


def test_eight_identical_first_moves_at_once_deal_one_round(app, visitor):
    deal = visitor.get("/war/simple").form("Deal")
    twins = at_once(app, visitor.cookie, [deal] * 8)
    assert len({(twin.page.bankroll, *twin.page.hand()) for twin in twins}) == 1
    assert (abs(twins[0].page.bankroll - 100_000), len(visitor.history())) == (1000, 1)


@pytest.mark.parametrize("attempt", range(3))
def test_hit_and_stand_at_once_leave_one_result_in_every_cookie(app, visitor, attempt):
    page = visitor.deal(QUICK, "T 9 T 8 K")
    twins = at_once(app, visitor.cookie, [page.form("Hit"), page.form("Stand")] * 4)
    results = {(len(twin.get(f"/{QUICK}").hand()), twin.page.bankroll) for twin in twins}
    assert results in ({(2, 101_000)}, {(3, 99_000)})
    assert len(visitor.history()) == 1


def test_an_old_cookie_cannot_undo_a_loss(visitor):
    stand = visitor.deal(QUICK, "T 9 T 8 K").form("Stand")
    before_the_loss = visitor.cookie
    visitor.press("Hit")
    visitor.cookie = before_the_loss
    assert visitor.post(*stand).bankroll == 99_000
    assert visitor.cookie != before_the_loss


def test_a_restart_mid_hand_keeps_the_hand_and_its_form(visitor):
    page = visitor.deal(QUICK, "T 9 T 8")
    after_restart = Visitor(create_app(), visitor.cookie)
    assert after_restart.get(f"/{QUICK}").hand() == page.hand()
    assert after_restart.post(*page.form("Stand")).bankroll == 101_000


@pytest.mark.parametrize("shift", [-3600, 800 * 86400])
def test_a_wrong_clock_or_a_long_break_loses_nothing(visitor, monkeypatch, shift):
    stand = visitor.deal(QUICK, "T 9 T 8").form("Stand")
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now + shift)
    assert visitor.post(*stand).bankroll == 101_000


def forged(app, cookie, **changes):
    signer = app.session_interface.get_signing_serializer(app)
    return signer.dumps(signer.loads(cookie) | changes)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda app, cookie: cookie[:-20],
        lambda app, cookie: cookie[:40] + cookie[41:],
        lambda app, cookie: "nonsense",
        lambda app, cookie: forged(app, cookie, deck=b"x" * 80),
        lambda app, cookie: forged(app, cookie, seat=b""),
        lambda app, cookie: forged(app, cookie, bankroll="lots"),
        lambda app, cookie: forged(app, cookie, player="someone else"),
    ],
)
def test_an_unreadable_cookie_starts_a_new_player_and_leaves_the_old_one_alone(app, visitor, spoil):
    deal = visitor.deal("war/even", "K 2").form("Deal")
    for arrive in (lambda new: new.get("/"), lambda new: new.post(*deal)):
        page = arrive(Visitor(app, spoil(app, visitor.cookie)))
        assert (page.status, page.bankroll) == (200, 100_000)
        assert "could not be read" in page.alerts
    assert (visitor.get("/").bankroll, len(visitor.history())) == (101_000, 1)


def test_a_cookie_from_a_newer_release_is_not_overwritten(app, visitor):
    visitor.get("/")
    visitor.cookie = newer = forged(app, visitor.cookie, version=SESSION_VERSION + 1)
    assert "newer version" in visitor.get("/").text
    assert visitor.cookie == newer


def test_the_cookie_lasts_and_only_a_change_sets_it(visitor):
    header = visitor.client.get("/").headers["Set-Cookie"]
    assert all(part in header for part in ("Expires=", "HttpOnly", "SameSite=Lax"))
    for path in ("/", "/war/even", "/static/v000000/styles/base.css"):
        with visitor.client.get(path) as response:
            assert "Set-Cookie" not in response.headers


def test_the_session_holds_the_bankroll_and_the_deck_sealed(visitor):
    visitor.deal(QUICK, "T 6 9 7")
    shoe = visitor.account().shoe
    with visitor.client.session_transaction() as session:
        assert session["bankroll"] == 99_000
        sealed = session["deck"] + session["seat"]
    for secret in (pack_cards(shoe.deck)[:6], shoe.key, shoe.key.hex().encode()):
        assert secret not in sealed


def with_other_hidden_cards(account, rng):
    """Deal the unseen cards afresh among the deck, the hole and the burned places."""
    shoe, round_ = account.shoe, account.round
    open_places = round_.face_down if account.open_table else []
    hidden = [*shoe.deck, *shoe.burned, *(round_.cards[place] for place in open_places)]
    rng.shuffle(hidden)
    # Where the dealer has peeked, the hole card is known not to make a blackjack.
    hidden.sort(key=lambda card: card.points in range(2, 10))
    cards = list(account.record.cards)
    for place in round_.face_down:
        cards[place] = hidden.pop()
    burned = [] if account.open_table else [cards[place] for place in round_.face_down]
    discards = [*shoe.deck.discards]
    for card in shoe.burned:
        discards.remove(card)
    shoe.deck, shoe.burned = Deck.stacked(hidden), burned
    shoe.deck.discard_all(discards + burned)
    object.__setattr__(account.record, "cards", tuple(cards))


@pytest.mark.parametrize("seed", first_is_quick(0, 1, 2))
@pytest.mark.parametrize(
    ("table", "cards", "presses"),
    [
        (QUICK, "T 2 K 5 3", ["Hit"]),
        (STRIP, "T 6 A K", []),
        (STRIP, "8 8 6 T 3", ["Split"]),
        ("war/casino", "8 8 2 3 4 K 5", ["Go to war"]),
    ],
)
def test_games_that_differ_only_in_hidden_cards_look_the_same(visitor, table, cards, presses, seed):
    def all_that_can_be_seen():
        pages = [visitor.get(path).html for path in (f"/{table}", "/history", "/history/1")]
        with visitor.client.session_transaction() as session:
            readable = {k: len(v) if isinstance(v, bytes) else v for k, v in session.items()}
        text = re.sub(r'(csrf_token" value|turn" value|data-turn)="[^"]*"', "", "".join(pages))
        return text, visitor.history(), readable | {"move": 0}

    wait_for_edges()
    visitor.get(f"/{STRIP}")
    visitor.press("Hints", counting="show")
    visitor.deal(table, cards, *presses)
    before, hidden = all_that_can_be_seen(), visitor.account().shoe.deck.to_bytes()
    visitor.rig(lambda account: with_other_hidden_cards(account, random.Random(seed)))
    assert all_that_can_be_seen() == before
    assert visitor.account().shoe.deck.to_bytes() != hidden


@pytest.mark.parametrize("alphabet", [range(0x10000, 0x10FFFF), range(1, 8)])
def test_the_largest_possible_session_with_eight_players_is_under_3800_bytes(visitor, alphabet):
    visitor.app.extensions["casino.heavy"].close()  # these rules' count plays are not needed
    rng = random.Random(0)
    fullest = Layout(3, 2, (("pairs", 9900), ("21+3", 9700)))

    def phrase():
        return "".join(map(chr, rng.choices(alphabet, k=MAX_PHRASE)))

    def longest(round_):
        """Split while it is allowed, and then hit for as long as that cannot end the hand."""
        if Move.SPLIT in round_.legal_moves:
            return Move.SPLIT
        return Move.HIT if hand_score(round_.hand_in_play.cards).total < 17 else Move.STAND

    def enlarge(account):
        vars(account).update(
            vars(seeded_account(bankroll=10**15, start=10**6)), others_choose=longest
        )
        account.layouts = {name: fullest for name in TABLES if TABLES[name].rules.most_spots > 1}
        account.shoe.shuffles_made, account.custom_rules = (
            10**9,
            CasinoRules(decks=8, penetration=85),
        )
        account.set_phrase(phrase())
        small = rng.sample("A" * 30 + "3" * 30 + "4" * 30 + "5" * 30, 120)
        stack(
            account,
            CUSTOM,
            "2 " * 10
            + "6 T "
            + " ".join(" ".join(["2", "2", *small[24 * spot :][:18]]) for spot in range(5)),
        )
        account.set_phrase(phrase())
        account.scores = {name: Scoreboard(*rng.sample(range(10**9), 3)) for name in TABLES}
        account.deal(CUSTOM, 1_000_000)
        while account.round.spot is not account.round.spots[-1] or len(account.round.hands) < 5:
            account.play(CUSTOM, longest(account.round))

    for number in range(8):
        visitor.add_player(
            str(number) + "".join(map(chr, rng.choices(range(0x20000, 0x2A000), k=19)))
        )
        visitor.get("/saved-game")
        with patch("time.time_ns", lambda: rng.randrange(10**18, 9 * 10**18)):
            visitor.press("New address")
    visitor.get(f"/{CUSTOM}")
    undos = "-".join(map(str, rng.sample(range(10_000), 99)))
    visitor.press("Clear", chip="typed", bet=phrase(), earlier=undos)
    visitor.rig(enlarge)
    visitor.get(f"/{CUSTOM}")
    visitor.press("Hints", counting="show", advice="count", pace="relaxed", sound="on")
    assert len(visitor.account().round.cards) > 50
    path, fields = visitor.page.form("Hit", move="x" * 5000)
    assert len(visitor.client.post(path, data=fields).headers["Set-Cookie"]) < 3800


def test_notices_that_nobody_reads_do_not_pile_up_in_the_cookie(visitor):
    path, fields = visitor.get(f"/{QUICK}").form("Hit")
    for attempt in range(100):
        visitor.client.post(
            path, data=fields | {"move": random.Random(attempt).randbytes(12).hex()}
        )
    assert len(visitor.cookie) < 1500

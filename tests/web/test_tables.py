"""Playing at the tables, through the test client."""

import pytest

from casino_web.engine.account.saving import save_account
from casino_web.engine.tables import TABLES
from tests.engine.test_parsing import ACCEPTED, REFUSED
from tests.helpers import DOWNTOWN, FIVE_CARD, QUICK, STRIP, figures, stack, wait_for_edges


def test_the_edge_is_at_the_door_and_at_the_table(visitor):
    wait_for_edges()
    assert "House edge 0.33%: costs about 33¢ per $100 bet" in visitor.get("/blackjack").text
    assert "costs about 15¢" in visitor.get(f"/{DOWNTOWN}").text_of("#about")


def test_the_nine_example_games_run_as_one_evening_from_1000_to_broke(visitor):
    for game in figures("rounds")["rounds"][:9]:
        assert visitor.get("/").bankroll == game["bankroll"] * 100
        presses = map(str.capitalize, game["moves"])
        page = visitor.deal(game["table"], game["cards"], *presses, bet=game["bet"])
        if game["expect"] == "refused":
            assert "more than the $200 you have" in page.alerts
        else:
            assert page.bankroll == game["bankroll"] * 100 + game["expect"]["net_cents"]

    assert (page.hand(), page.hand("Dealer's hand")) == (["5 of Hearts"], ["Jack of Diamonds"])
    assert (page.bankroll, page.enabled) == (0, {"Reset"})
    assert page.text_of("#scoreboard") == "Player 3 Dealer 2 Ties 0"
    assert "/broke" in page.links()
    assert "less than $1" in visitor.press("Deal", bet="1").alerts
    assert "You are broke" in visitor.get("/broke").text
    assert "A fresh start" in visitor.press("Start again").text
    assert (visitor.page.bankroll, len(visitor.history())) == (100_000, 8)


def test_the_table_shows_hands_totals_bet_cards_left_and_rules(visitor):
    page = visitor.deal(QUICK, "AH 5S 9D KC", bet=25)
    assert page.hand() == ["Ace of Hearts", "5 of Spades"]
    assert page.hand("Dealer's hand") == ["9 of Diamonds", "Face-down card"]
    assert page.text_of(".total") == "9 soft 16"
    assert "Bet $25" in page.text_of(".hands")
    assert (page.text_of("#cards-left"), page.bankroll) == ("48 cards left", 97_500)
    assert "Dealer stands on all 17s" in page.text_of(".placard")


def test_buttons_are_enabled_only_when_legal_and_the_server_refuses_the_rest(visitor):
    assert visitor.get(f"/{QUICK}").enabled == {"Deal", "Reset"}
    assert "no round is open" in visitor.press("Hit").alerts
    assert visitor.deal(QUICK, "T 6 9 7").enabled == {"Hit", "Stand"}
    turn = visitor.page.form("Hit")[1]["turn"]
    for label, changes, says in [
        ("Deal", {}, "Finish your round"),
        ("Reset", {}, "Finish your round"),
        ("Cash out", {"sure": "yes"}, "Finish your round"),
        ("Hit", {"move": "double"}, "Double is not allowed"),
        ("Hit", {"move": "<b>fly</b>"}, "'<b>fly</b>' is not a move"),
        ("Hit", {"move": None}, "No move was chosen"),
        ("Hit", {"turn": None}, "incomplete"),
        ("Hit", {"csrf_token": None}, "gone stale"),
        ("Hit", {"csrf_token": "forged"}, "gone stale"),
    ]:
        assert says in visitor.press(label, **changes).alerts
        assert visitor.get(f"/{QUICK}").form("Hit")[1]["turn"] == turn


def test_a_move_is_a_post_and_a_303(visitor):
    path, fields = visitor.get("/war/even").form("Deal")
    response = visitor.client.post(path, data=fields)
    assert (response.status_code, response.location) == (303, "/war/even")


def test_every_accepted_spelling_of_a_bet_is_staked_and_remembered(visitor):
    visitor.rig(lambda account: setattr(account, "bankroll", 10**8))
    visitor.get("/war/even")
    for typed, amount in ACCEPTED:
        assert visitor.press("Deal", bet=typed).form("Deal")[1]["bet"] == str(amount)
        assert f"Bet ${amount:,}" in visitor.page.text_of(".hands")


def test_a_refused_bet_deals_nothing_keeps_the_text_and_gets_one_message(visitor):
    visitor.get("/war/even")
    for typed, says in [*REFUSED, ('"><script>', "not an amount")]:
        page = visitor.press("Deal", bet=typed)
        assert says in page.alerts
        assert len(page.soup.select("main [role=alert]")) == 1
        kept = typed.replace("\0", "\N{REPLACEMENT CHARACTER}")  # as a browser reads it
        assert (page.form("Deal")[1]["bet"], page.hand(), page.bankroll) == (kept, [], 100_000)
    assert "No bet" in visitor.press("Deal", bet=None).alerts


def test_reset_clears_the_cards_and_the_scoreboard_but_not_the_money(visitor):
    visitor.deal("war/even", "K 2")
    page = visitor.press("Reset")
    assert (page.hand(), page.bankroll) == ([], 101_000)
    assert page.text_of("#scoreboard") == "Player 0 Dealer 0 Ties 0"


def test_a_player_with_a_round_open_is_sent_back_to_finish_it(visitor):
    hand = visitor.deal(FIVE_CARD, "T 6").hand()
    _, fields = visitor.page.form("Deal")
    for page in (visitor.get("/war/even"), visitor.post("/war/even", fields)):
        assert (page.path, page.hand(), page.bankroll) == (f"/{FIVE_CARD}", hand, 99_000)
        assert "Five-Card Blackjack" in page.alerts


def test_looking_at_other_pages_changes_nothing(visitor):
    visitor.deal("war/even", "K 2")
    before = save_account(visitor.account())
    for path in ["/", *(f"/{name}" for name in TABLES), "/shuffles", "/farewell", "/broke"]:
        assert visitor.get(path).status == 200
    assert save_account(visitor.account()) == before


def test_cashing_out_ends_play_until_the_player_starts_again(visitor):
    visitor.deal("war/even", "K 2", bet=250)
    assert visitor.press("Cash out").text_of("h1") == "Cash out?"
    assert "You cashed out with $1,250" in visitor.press("Cash out").text
    assert visitor.get("/war/even").path == "/farewell"
    assert visitor.press("Start again").bankroll == 100_000
    assert "New start" in visitor.get("/history").text


def test_each_split_hand_has_its_label_stake_and_result(visitor):
    page = visitor.deal(STRIP, "8 8 6 T 8 8 3 T T 9 K K", "Split", "Split", "Split", "Double")
    assert page.soup.select_one(".hand[aria-current]")["aria-label"] == "Your hand 2"
    for _ in range(3):
        page = visitor.press("Stand")
    assert page.hand("Your hand 4")[0].startswith("8 of")
    assert page.text_of(".result") == "Win +$20 Win +$10 Win +$10 Win +$10"


def test_the_page_says_why_a_move_cannot_be_afforded(visitor):
    page = visitor.deal(STRIP, "8 8 6 T", bet=600)
    assert page.enabled == {"Hit", "Stand", "Surrender"}
    assert "Split takes another $600, and you have $400." in page.text


def test_the_page_says_when_the_cards_are_shuffled(visitor):
    assert "Freshly shuffled" in visitor.play("war/even").text
    assert "shuffled" not in visitor.play("war/even").text
    assert "Discards reshuffled" in visitor.deal("war/even", "K", leave=1).text
    page = visitor.deal(DOWNTOWN, "A K 9 7", leave=28)
    assert page.text_of("#cards-left, .shuffled") == "52 cards left Cut card: reshuffled"


def test_your_rules_are_set_between_rounds_and_shown_at_the_table(visitor):
    choices = {"decks": "2", "max_hands": "2", "surrender": "False"}
    visitor.get("/blackjack/custom/rules")
    assert "House edge 0.22%" in visitor.press("Work out the edge", **choices).text
    assert visitor.account().custom_rules.decks == 6
    page = visitor.press("Use these rules")
    assert "2 decks" in page.text_of(".placard")
    assert page.text_of("#cards-left") == "104 cards left"

    assert "Surrender" not in visitor.deal("blackjack/custom", "T 6 9 7").enabled
    visitor.get("/blackjack/custom/rules")
    assert "Finish your round" in visitor.press("Use these rules", decks="8").alerts
    assert visitor.account().custom_rules.decks == 2


@pytest.mark.parametrize("wrong", [{"decks": "9"}, {"decks": None}, {"surrender": "maybe"}])
def test_impossible_rules_are_refused(visitor, wrong):
    visitor.get("/blackjack/custom/rules")
    assert "needs one of the listed choices" in visitor.press("Use these rules", **wrong).alerts


def test_the_coach_reviews_after_the_move_and_hints_before_it(visitor):
    assert "best" not in visitor.deal(STRIP, "T 6 7 T").text
    page = visitor.press("Hints")
    assert "Best move: Hit." in page.text
    assert page.text_of(".values tr") == "Hit −$4.09 Stand −$4.76 Surrender −$5.00 Double −$8.17"
    visitor.press("Review")
    assert (
        "A mistake: Stand on hard 16 v 7 cost $0.67 on average. Hit was best."
        in visitor.press("Stand").text
    )


def test_the_coach_says_when_the_cards_in_the_hand_overrule_the_chart(visitor):
    page = visitor.deal(DOWNTOWN, "T 2 4 T", "Stand")
    assert "Stand on hard 12 v 4 follows the chart." in page.text
    assert "The very cards in this hand overrule the chart" in page.text


def test_with_the_coach_off_a_move_does_no_solver_work(visitor, monkeypatch):
    valued = []
    monkeypatch.setattr("casino_web.odds.values.exact_odds", valued.append)
    visitor.get(f"/{STRIP}")
    visitor.press("Off")
    assert (visitor.deal(STRIP, "T 6 7 T", "Stand").bankroll, valued) == (99_000, [])


def test_a_face_down_card_counts_only_once_it_is_turned(visitor):
    assert "Running count" not in visitor.deal(STRIP, "5 6 T 4 K 5").text
    assert "Running count+1 Decks left6 True count0" in visitor.press("Show").text
    assert "Running count+1" in visitor.press("Stand").text  # the 4 adds one; the king takes it off
    visitor.rig(lambda account: stack(account, STRIP, "2 3 4 5"))
    visitor.get(f"/{STRIP}")
    assert "Running count+4" in visitor.press("Deal").text


def test_a_hidden_count_is_asked_for_now_and_then_and_marked_once(visitor):
    visitor.get(f"/{STRIP}")
    visitor.press("Ask me")
    visitor.press("Off", coach="off")
    for _ in range(200):
        if "Running count?" in visitor.play(STRIP, bet=1).text:
            break
    form = visitor.page.form("Check", answer="99")
    assert visitor.page.soup.select_one(".felt")["data-announce"].endswith("the running count?")
    assert "not a whole number" in visitor.press("Check", answer="lots").alerts
    assert visitor.page.soup.select_one("[autofocus][aria-invalid]")["value"] == "lots"
    assert "Not quite. The running count is" in visitor.post(*form).alerts
    visitor.post(*form)
    assert "right there 0 of 1 times" in visitor.get("/train").text

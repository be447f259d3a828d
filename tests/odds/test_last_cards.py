"""At the classic blackjack tables the coach is exact to the last card."""

import random
from collections import Counter

import pytest

from casino_web.engine import Move
from casino_web.engine.tables import STRIP_RULES, TABLES
from casino_web.engine.unseen import Unseen
from casino_web.engine.view.decision import Decision, decisions_of
from casino_web.odds.solver.hand import TooFewCards
from casino_web.odds.values import exact_odds, odds_of
from tests.helpers import FIVE_CARD, QUICK, figures, random_step, seeded_account, typed
from tests.odds.test_brute_force import cards_of, deals, value


@pytest.mark.parametrize("case", figures("last-cards")["hands"])
def test_worked_hands_with_the_rest_of_the_deck_as_the_discards(case):
    unseen = ",".join(map(str, case["unseen"]))
    decision = typed(TABLES[case["table"]].rules, case["hand"], case.get("up", ""), unseen=unseen)
    assert exact_odds(decision).values == pytest.approx(case["values"], abs=1e-9)


DISCARDS = "A 3 6 6 9 9 T T T T"


@pytest.mark.parametrize(
    ("table", "hand", "up", "unseen"),
    [
        (QUICK, "T 4", "2", "A 3 4 7"),
        (QUICK, "5 4", "T", "A 2 6"),
        (QUICK, "A 2", "A", "T T 2 3"),
        (QUICK, "T 2", "9", "T"),
        (QUICK, "T 2", "2", "2"),
        (FIVE_CARD, "5 7", "", "A 2 3 T"),
        (FIVE_CARD, "A T", "", "A"),
        (FIVE_CARD, "T 5", "", ""),
    ],
)
def test_values_equal_brute_force_through_the_real_engine(table, hand, up, unseen):
    rules, piles = TABLES[table].rules, [Counter(cards_of(unseen)), Counter(cards_of(DISCARDS))]
    worlds = [w for w in deals(rules, cards_of(f"{hand} {up}"), piles, [], 1) if not w[1].over]
    moves, total = worlds[0][1].legal_moves, sum(chance for chance, *_ in worlds)
    left, discards = (Unseen.of(pile.elements()) for pile in piles)
    odds = odds_of(Decision(rules, cards_of(hand), worlds[0][1].up_card, moves, left, discards))
    assert odds.values == pytest.approx(
        {m: value(rules, worlds, m, lambda round_: round_.legal_moves) / total for m in moves},
        abs=1e-12,
    )
    assert sum(chance for _, chance in odds.dealer_finishes) == pytest.approx(1)
    assert not odds.approximate


def test_the_coach_stars_the_hit_that_cannot_bust_and_books_no_mistake(visitor):
    visitor.get(f"/{QUICK}")
    visitor.press("Hints")
    page = visitor.deal(QUICK, "K 4 2 7 A 3 4", leave=7)
    assert page.text_of("button.best") == "Hit"
    assert "One more card cannot bust" in page.text
    visitor.press("Hit")
    assert "mistake" not in visitor.press("Review").text


@pytest.mark.parametrize("table", [QUICK, FIVE_CARD])
def test_no_advice_at_a_classic_table_is_approximate_and_values_hold_from_move_to_move(table):
    rng, account, drift = random.Random(7), seeded_account(7, bankroll=10**8), []
    for _ in range(1_500):
        random_step(account, table, rng)
        if account.open_table and account.record.left < 12:
            odds = odds_of(decisions_of(account.record)[-1])
            assert not odds.approximate
            if (
                abs(odds.values[Move.STAND]) > 1 - 1e-12
            ):  # a certainty, which can be put to the test
                account.play(table, Move.STAND)
                drift.append(account.round.net / account.record.bet - odds.values[Move.STAND])
    assert drift
    assert max(map(abs, drift)) < 1e-9


def test_counts_that_do_not_fit_one_deck_have_no_discards():
    with pytest.raises(TooFewCards):
        exact_odds(typed(TABLES[QUICK].rules, "T 2", "2", unseen="5,0,0,0,0,0,0,0,0,0"))


def test_where_a_figure_is_approximate_the_felt_says_so_and_no_mistake_is_booked(visitor):
    page = visitor.deal("blackjack/strip", "T T 6 9 A", "Hit", leave=4)
    assert "approximate" in page.text_of("#coach-line")
    assert "mistake" not in page.text
    assert "has not caught you" in visitor.get("/stats").text
    with pytest.raises(TooFewCards):
        exact_odds(typed(STRIP_RULES, "T 2", "2", unseen="1,1,0,0,0,0,0,0,0,0"))

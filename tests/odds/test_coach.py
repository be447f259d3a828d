import random
import statistics

import pytest

from casino_web.engine import Move, Refused
from casino_web.engine.tables import STRIP_RULES, TABLES
from casino_web.engine.view.decision import decisions_of
from casino_web.odds.analysis import analysis_of
from casino_web.odds.bots import expected_return
from casino_web.odds.counting.systems import Count
from casino_web.odds.solver.assumptions import ANY_DEALER_BUST
from casino_web.odds.solver.hand import Setting, hand_odds
from casino_web.odds.strategy.judge import review
from casino_web.odds.strategy.reasons import reason_for
from casino_web.odds.values import exact_odds, odds_of
from tests.helpers import (
    DOWNTOWN,
    FIVE_CARD,
    QUICK,
    STRIP,
    random_step,
    seeded_account,
    stack,
    typed,
)


def test_the_bust_chance_allows_for_the_peek():
    # The hole card under an ace is no ten, so it is one of the two others, and the rest are drawn.
    odds = odds_of(typed(STRIP_RULES, "T 2", "A", unseen="0,0,0,0,0,0,0,1,1,3"))
    assert odds.bust_chance == pytest.approx(3 / 4)
    assert dict(odds.dealer_finishes) == pytest.approx(
        {17: 0, 18: 0, 19: 0.5, 20: 0.5, 21: 0, ANY_DEALER_BUST.total: 0}
    )


def test_where_a_casino_shoe_could_run_out_the_coach_mixes_in_the_discards():
    account = seeded_account()
    stack(account, DOWNTOWN, "T 2 6 9", leave=5)
    account.deal(DOWNTOWN, 100)
    odds = odds_of(decisions_of(account.record)[0])
    assert odds.approximate
    assert odds.values == odds_of(typed(account.record.rules, "T 2", "6")).values


@pytest.mark.parametrize("table", [FIVE_CARD, QUICK, DOWNTOWN, "war/casino"])
def test_the_coach_has_sound_advice_at_every_turn_of_random_play(table):
    rng, account, advised = random.Random(3), seeded_account(3), 0
    for _ in range(500):
        random_step(account, table, rng)
        if account.open_table:
            odds = odds_of(decision := decisions_of(account.record)[-1])
            assert tuple(odds.values) == account.round.legal_moves
            assert all(-8 <= value <= 8 for value in odds.values.values())
            assert reason_for(odds.best, decision, odds).endswith(".")
            advised += 1
    assert advised > 15


@pytest.mark.long
@pytest.mark.parametrize("table", [DOWNTOWN, QUICK])
def test_under_best_play_mistakes_cost_nothing_and_luck_averages_to_zero(table):
    account, luck = seeded_account(4, bankroll=10**8), []
    chart = analysis_of(TABLES[table].rules).chart
    for _ in range(1_200):
        account.deal(table, 10_000)
        while account.open_table:
            account.play(table, odds_of(decisions_of(account.record)[-1]).best)
        assert not any(each.mistake for each in review(account.record, chart))
        luck.append(account.round.net - 10_000 * expected_return(account.record.rules))
    assert abs(statistics.mean(luck)) < 3 * statistics.stdev(luck) / len(luck) ** 0.5


@pytest.mark.parametrize(
    ("table", "question", "says"),
    [
        (DOWNTOWN, {"hand": "A A A", "up": "A", "removed": "A"}, "5 Aces, and there are only 4"),
        (STRIP, {"hand": "T 6 K", "up": "5"}, "bust"),
        (STRIP, {"hand": "T 6"}, "up card is missing"),
        (STRIP, {"hand": "T", "up": "5"}, "at least two cards"),
        (STRIP, {"hand": "T 6", "up": "5 5"}, "just one up card"),
        (STRIP, {"hand": "T 6", "up": "5", "unseen": "1,2,3"}, "10 unseen counts"),
        (STRIP, {"hand": "T 6", "up": "5", "unseen": "4,4,4,4,-4,4,4,4,4,16"}, "negative"),
        (STRIP, {"hand": "T 6", "up": "5", "unseen": "0,0,0,0,0,0,0,0,0,0"}, "too few"),
        (STRIP, {"hand": "T 6", "up": "5", "unseen": "4,4,4,4,4,4,4,4,4,999"}, "largest shoe"),
        (STRIP, {"hand": "T 6", "up": "A", "unseen": "0,0,0,0,0,0,0,0,0,20"}, "dealer blackjack"),
        (STRIP, {"hand": "T 6", "up": "5", "removed": "2" * 2000}, "too long"),
        (FIVE_CARD, {"hand": "T 6", "up": "5"}, "no cards yet"),
        (FIVE_CARD, {"hand": "2 2 2 3 3 3"}, "turn ends"),
        ("war/casino", {"hand": "8", "up": "9"}, "only after a tie"),
        ("war/simple", {"hand": "8"}, "no moves"),
    ],
)
def test_an_impossible_question_names_its_cause(table, question, says):
    with pytest.raises(Refused, match=says):
        exact_odds(typed(TABLES[table].rules, **question))


def test_a_dealt_blackjack_is_worth_what_it_pays():
    assert odds_of(typed(STRIP_RULES, "A K", "T")).values == pytest.approx({"stand": 1.5})


def test_the_true_count_is_rounded_down():
    assert [Count(7, 104).true, Count(-3, 104).true, Count(5, 130).true] == [3, -2, 2]


@pytest.mark.parametrize(("table", "hand", "up"), [(STRIP, "A T", "6"), (FIVE_CARD, "22233", "")])
def test_a_hand_with_no_move_left_is_given_no_false_reason(table, hand, up):
    decision = typed(TABLES[table].rules, hand, up)
    assert "nothing to choose" in reason_for(Move.STAND, decision, odds_of(decision))


def test_odds_are_approximate_when_later_spots_may_use_up_the_cards():
    def approximate(later):
        return hand_odds(
            STRIP_RULES, (10, 6), 10, (1,) * 9 + (8,), Setting(later=later)
        ).approximate

    assert [approximate(0), approximate(4)] == [False, True]

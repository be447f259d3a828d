import random
import statistics

import pytest

from casino_web.engine import Move, Refused
from casino_web.engine.tables import STRIP_RULES, TABLES
from casino_web.engine.view.decision import decisions_of
from casino_web.odds.calculator import pose
from casino_web.odds.coach import advise, advise_exactly, review
from casino_web.odds.counting.systems import Count
from casino_web.odds.edge import expected_return
from casino_web.odds.solver.hand import hand_odds
from tests.helpers import DOWNTOWN, FIVE_CARD, QUICK, STRIP, random_step, seeded_seat, stack


def test_a_move_that_is_neither_charted_nor_best_costs_its_shortfall():
    advice = advise(pose(STRIP_RULES, "T 6", "7"))
    values = advice.odds.values
    assert (advice.best, advice.overrules_chart, advice.situation) == ("hit", False, "hard 16 v 7")
    assert advice.cost(Move.STAND) == values["hit"] - values["stand"] > 0


def test_where_the_cards_left_overrule_the_chart_neither_move_is_a_mistake():
    advice = advise(pose(STRIP_RULES, "T 2", "3", removed="4 5 6 " * 15))
    assert (advice.chart, advice.best, advice.overrules_chart) == ("hit", "stand", True)
    assert advice.cost(Move.HIT) == advice.cost(Move.STAND) == 0 < advice.cost(Move.DOUBLE)


def test_the_bust_chance_allows_for_the_peek():
    # The hole card under an ace is no ten, so it is one of the two others, and the rest are drawn.
    odds = advise(pose(STRIP_RULES, "T 2", "A", unseen="0,0,0,0,0,0,0,1,1,3")).odds
    assert odds.bust_chance == pytest.approx(3 / 4)
    assert dict(odds.dealer_finishes) == pytest.approx(
        {17: 0, 18: 0, 19: 0.5, 20: 0.5, 21: 0, 22: 0}
    )


def test_where_a_casino_shoe_could_run_out_the_coach_mixes_in_the_discards():
    seat = seeded_seat()
    stack(seat, DOWNTOWN, "T 2 6 9", leave=5)
    seat.deal(DOWNTOWN, 100)
    odds = advise(decisions_of(seat.record)[0]).odds
    assert odds.approximate
    assert odds.values == advise(pose(seat.record.rules, "T 2", "6")).odds.values


@pytest.mark.parametrize("table", [FIVE_CARD, QUICK, DOWNTOWN, "war/casino"])
def test_the_coach_has_sound_advice_at_every_turn_of_random_play(table):
    rng, seat, advised = random.Random(3), seeded_seat(3), 0
    for _ in range(500):
        random_step(seat, table, rng)
        if seat.open_table:
            advice = advise(decisions_of(seat.record)[-1])
            assert tuple(advice.odds.values) == seat.round.legal_moves
            assert all(-8 <= value <= 8 for value in advice.odds.values.values())
            assert advice.why.endswith(".")
            advised += 1
    assert advised > 15


@pytest.mark.long
@pytest.mark.parametrize("table", [DOWNTOWN, QUICK])
def test_under_best_play_mistakes_cost_nothing_and_luck_averages_to_zero(table):
    seat, luck = seeded_seat(4, bankroll=10**8), []
    for _ in range(1_200):
        seat.deal(table, 10_000)
        while seat.open_table:
            seat.play(table, advise(decisions_of(seat.record)[-1]).best)
        assert not any(verdict.cost for verdict in review(seat.record))
        luck.append(seat.round.net - 10_000 * expected_return(seat.record.rules))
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
        advise_exactly(pose(TABLES[table].rules, **question))


def test_a_dealt_blackjack_is_worth_what_it_pays():
    assert advise(pose(STRIP_RULES, "A K", "T")).odds.values == pytest.approx({"stand": 1.5})


def test_the_true_count_is_rounded_down():
    assert [Count(7, 4).true, Count(-3, 4).true, Count(5, 5).true] == [3, -2, 2]


@pytest.mark.parametrize(("table", "hand", "up"), [(STRIP, "A T", "6"), (FIVE_CARD, "22233", "")])
def test_a_hand_with_no_move_left_is_given_no_false_reason(table, hand, up):
    assert "nothing to choose" in advise(pose(TABLES[table].rules, hand, up)).why


def test_odds_are_approximate_when_later_spots_may_use_up_the_cards():
    def approximate(later):
        return hand_odds(STRIP_RULES, (10, 6), 10, (1,) * 9 + (8,), later=later).approximate

    assert [approximate(0), approximate(4)] == [False, True]

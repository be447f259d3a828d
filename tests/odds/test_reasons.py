"""What the coach says is true of the numbers, and is about the move that was made."""

import random
import re

import pytest

from casino_web.engine import Move
from casino_web.engine.blackjack.score import add_card, hand_score, score_of
from casino_web.engine.tables import STRIP_RULES, TABLES
from casino_web.engine.view.decision import decisions_of
from casino_web.odds.calculator import pose
from casino_web.odds.coach import advise
from casino_web.odds.reasons import share
from casino_web.web.table.coaching import Coaching
from tests.helpers import DOWNTOWN, FIVE_CARD, QUICK, random_step, seeded_seat
from tests.visitor import cents

SHARE = r"((?:under |over )?\d+%)"
NAMED_BY = {
    "hit": "Hitting|one more card|A card cannot",
    "stand": "Standing",
    "double": "Doubling",
    "split": "Splitting",
    "surrender": "Surrender",
    "insure": "Insurance",
}


def claims(advice):
    """Each thing that a sentence can say, with its figure or with whether it is true."""
    odds, values, hand = advice.odds, advice.odds.values, advice.decision.hand
    score, dealer_busts = hand_score(hand), dict(odds.dealer_finishes).get(22, 0)
    tens = advice.decision.unseen.by_points[9] / max(advice.decision.unseen.total, 1)

    def reaches(start, totals):
        return sum(
            p for card, p in enumerate(odds.next_card, 1) if add_card(start, card).total in totals
        )

    busts = reaches(score, range(22, 40))
    return {
        f"wins (?:only )?{SHARE} of the time": share(odds.standing_wins),
        f"only if the dealer busts: {SHARE}": share(dealer_busts),
        f"who busts {SHARE}": share(dealer_busts),
        f"busts you {SHARE}": share(busts),
        f"{SHARE} of cards improve": share(1 - busts),
        f"{SHARE} of cards leave you under 17": share(reaches(score, range(17))),
        f"{SHARE} of cards take it straight": share(
            reaches(score_of([hand[0].points]), range(17, 22))
        ),
        r"Tens are ([\d.]+%)": f"{tens:.1%}",
        r"(less|more) than the third": "more" if tens > 1 / 3 else "less",
        r"loses less on average: ([\d.]+%)": f"{-max(values.values()):.1%}",
        "(cannot bust)": not busts and "cannot bust",
        "(cannot win)": odds.standing_wins < 1e-9 and "cannot win",
        "(wins more often) than it loses": values.get("double", 0) > 0 and "wins more often",
        "(loses more often) than it wins": values.get("double", 0) < 0 and "loses more often",
        "cards that (lose) on average": values.get("split", 0) < 0 and "lose",
        "lose (more than half)": max(values.values()) <= -0.5 and "more than half",
    }


def decisions(table, steps):
    rng, seat = random.Random(5), seeded_seat(5)
    for _ in range(steps):
        random_step(seat, table, rng)
        if seat.open_table:
            yield decisions_of(seat.record)[-1]


@pytest.mark.parametrize("table", [DOWNTOWN, QUICK, FIVE_CARD])
def test_every_figure_and_claim_in_a_reason_is_true(table):
    checked = 0
    for advice in map(advise, decisions(table, 500)):
        worse = [move for move in advice.odds.values if advice.shortfall(move)]
        for text in (advice.why, *map(advice.why_not, worse)):
            figures = 0
            for pattern, truth in claims(advice).items():
                for said in re.findall(pattern, text):
                    assert said == truth, text
                    figures += "%" in said
            assert figures == text.count("%"), text
            assert not re.search("only 0%|100% risk", text)
            checked += figures
        for move in set(worse) & NAMED_BY.keys():
            assert re.search(NAMED_BY[move], advice.why_not(move).split(". ")[0])
    assert checked > 200


@pytest.mark.parametrize(
    ("hand", "up", "move", "reason"),
    [
        ("T T", "6", "split", "Splitting gives up your 20 .* Standing on 20 wins 80%"),
        ("6 5", "A", "double", "Doubling allows one card only, .* you can draw again"),
        ("T 4", "T", "surrender", "Surrender loses half .* Hitting loses less on average: 46"),
        ("8 8", "7", "hit", "busts you 6.% .* each 8 starts afresh, and 4.% of cards"),
        ("5 5", "6", "split", "Splitting gives up your 10 .* double the bet"),
    ],
)
def test_a_reason_says_what_was_wrong_and_what_is_better(hand, up, move, reason):
    assert re.search(reason, advise(pose(STRIP_RULES, hand, up)).why_not(Move(move)))


def test_a_move_by_the_chart_is_not_followed_by_an_argument_for_another():
    advice = advise(pose(TABLES[DOWNTOWN].rules, "T 2", "4"))
    by_chart = Coaching(advice, 1000, Move.STAND, "chart")
    assert (advice.best, by_chart.headline) == ("hit", "Stand on hard 12 v 4 follows the chart.")
    assert "Hit" not in " ".join([by_chart.reason, *by_chart.notes])
    assert Coaching(advice, 1000, source="chart").recommended == "stand"


def test_the_cost_of_a_mistake_is_the_gap_between_the_two_bars_to_the_cent():
    for advice in map(advise, decisions(DOWNTOWN, 150)):
        for move in (move for move in advice.odds.values if advice.shortfall(move) > 0.3):
            coaching = Coaching(advice, 700, move)
            bars = {bar.move: bar.cents for bar in coaching.bars}
            said = re.search(r"cost (\S+) on", coaching.headline)[1]
            assert cents(said) == max(bars.values()) - bars[move]


def test_an_obvious_move_gets_a_tick_and_a_close_one_a_reason():
    obvious = Coaching(advise(pose(STRIP_RULES, "T 9", "7")), 1000, Move.STAND)
    close = Coaching(advise(pose(STRIP_RULES, "T 3", "2")), 1000, Move.STAND)
    assert (obvious.in_brief, obvious.reason, obvious.notes) == ("✓", "", [])
    assert "wins only if the dealer busts" in close.reason


def test_a_share_is_never_rounded_to_a_certainty():
    assert list(map(share, (0, 0.001, 0.5, 0.999, 1))) == [
        "0%",
        "under 1%",
        "50%",
        "over 99%",
        "100%",
    ]


def test_a_count_play_is_called_that_and_ask_me_does_not_give_the_count_away():
    advice = advise(pose(STRIP_RULES, "T 2", "3", removed="2 " * 12))
    shown, asked = (Coaching(advice, 1000, Move.STAND, hides_count=hide) for hide in (False, True))
    assert shown.in_brief == "✓ Stand follows the count"
    assert ["count is +2" in " ".join(each.notes) for each in (shown, asked)] == [True, False]


def test_a_player_who_goes_by_the_chart_is_corrected_by_the_chart():
    advice = advise(pose(STRIP_RULES, "T 2", "3", removed="2 3 4 5 6 " * 4))
    coaching = Coaching(advice, 1000, Move.DOUBLE, "chart")
    assert (advice.best, coaching.headline.endswith("The chart says Hit.")) == ("stand", True)
    assert "Stand" not in " ".join([coaching.reason, *coaching.notes])


def test_a_last_card_is_not_said_to_allow_another():
    assert "again" not in advise(pose(TABLES[FIVE_CARD].rules, "2 2 3 4")).why

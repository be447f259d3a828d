"""What the coach says is true of the numbers, and is about the move that was made."""

import random
import re
from itertools import product

import pytest

from casino_web.engine import Move
from casino_web.engine.blackjack.score import add_card, hand_score, score_of
from casino_web.engine.tables import TABLES
from casino_web.engine.view.decision import decisions_of
from casino_web.odds.strategy.comments import Comment
from casino_web.odds.strategy.judge import judge
from casino_web.odds.strategy.reasons import reason_against, reason_for, share
from casino_web.odds.values import odds_of
from tests.helpers import (
    DOWNTOWN,
    EUROPEAN,
    FIVE_CARD,
    FREE_BET,
    QUICK,
    SPANISH,
    STRIP,
    only_long,
    policies_at,
    policy_at,
    random_step,
    seeded_account,
    typed,
)

SHARE = r"((?:under |over )?\d+%)"
NAMED_BY = {
    "hit": "Hitting|one more card",
    "stand": "Standing",
    "double": "Doubling",
    "split": "Splitting",
    "surrender": "Surrender|rescue",
    "insure": "Insurance",
}


def claims(decision, odds):
    """Each thing that a sentence can say, with its figure or with whether it is true."""
    values, hand = odds.values, decision.hand
    score, dealer_busts = hand_score(hand), odds.endings["Bust"] if odds.dealer_finishes else 0
    tens = decision.unseen.by_points[9] / max(decision.unseen.total, 1)

    aces = decision.unseen.by_points[0] / max(decision.unseen.total, 1)
    blackjacks = {} if decision.rules.has_hole_card else {1: tens, 10: aces}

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
        "(risks no bust)": not busts and "risks no bust",
        f"still gets blackjack {SHARE}": share(blackjacks.get(decision.up_points, 0)),
        f"(?i){SHARE} of cards make a (?:6-7-8|7-7-7|.-card 21)": share(reaches(score, [21])),
        "(is free)": any(map(decision.is_free, values)) and "is free",
        r"Standing with both loses ([\d.]+) bets": f"{-values.get('stand', 0):.2f}",
        "(cannot win)": odds.standing_wins < 1e-9 and "cannot win",
        "(wins more often) than it loses": values.get("double", 0) > 0 and "wins more often",
        "(loses more often) than it wins": values.get("double", 0) < 0 and "loses more often",
        "cards that (lose) on average": values.get("split", 0) < 0 and "lose",
        "lose (more than half)": max(values.values()) <= -0.5 and "more than half",
    }


def comment(move, advice, hand, up="", removed="", table=STRIP, **how):
    rules = TABLES[table].rules
    decision = typed(rules, hand, up, removed=removed)
    return Comment(judge(decision, Move(move), policy_at(rules, advice)), 1000, **how)


def decisions(table, steps):
    rng, account = random.Random(5), seeded_account(5)
    for _ in range(steps):
        random_step(account, table, rng)
        if account.open_table:
            yield decisions_of(account.record)[-1]


@pytest.mark.parametrize(
    "table", [EUROPEAN, QUICK, FIVE_CARD, SPANISH, FREE_BET, *only_long(DOWNTOWN)]
)
def test_every_figure_and_claim_in_a_reason_is_true(table):
    checked = 0
    for decision in decisions(table, 500):
        values = (odds := odds_of(decision)).values
        against = {
            (move, better): reason_against(move, better, decision, odds)
            for move, better in product(values, values)
            if odds.shortfall(move) > odds.shortfall(better)
            and (move is not Move.SURRENDER or better is odds.best)
        }
        for text in (reason_for(odds.best, decision, odds), *against.values()):
            figures = 0
            for pattern, truth in claims(decision, odds).items():
                for said in re.findall(pattern, text):
                    assert said == truth, text
                    figures += "%" in said
            assert figures == text.count("%"), text
            assert not re.search("only 0%|100% risk", text)
            checked += figures
        for (move, _), text in against.items():
            opening = text if decision.doubled else text.split(". ")[0]
            assert re.search(NAMED_BY.get(move, "Insurance"), opening)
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
    assert re.search(reason, comment(move, "exact", hand, up).reason)


def test_a_move_by_the_chart_is_not_followed_by_an_argument_for_another():
    said = comment("hit", "chart", "T 2", "3", "4 5 6 " * 15)
    assert (said.verdict.odds.best, said.headline) == (
        "stand",
        "Hit on hard 12 v 3 follows the chart.",
    )
    assert "Stand" not in said.explanation


def test_an_obvious_move_gets_a_tick_and_a_close_one_a_reason():
    obvious, close = comment("stand", "exact", "T 9", "7"), comment("stand", "exact", "T 3", "2")
    assert (obvious.in_brief, obvious.reason, obvious.notes) == ("✓", "", [])
    assert "wins only if the dealer busts" in close.reason


@pytest.mark.parametrize(
    ("hand", "up", "move", "warns"),
    [
        *[("6 5", "T", "double", True), ("6 5", "T", "hit", True), ("8 8", "A", "split", True)],
        *[("8 8", "T", "hit", True), ("6 5", "9", "double", False), ("5 4", "T", "hit", False)],
    ],
)
def test_with_no_hole_card_the_reason_names_the_blackjack_where_it_decides(hand, up, move, warns):
    assert ("blackjack" in comment(move, "exact", hand, up, table=EUROPEAN).reason) == warns
    assert "blackjack" not in comment(move, "exact", hand, up, table=STRIP).reason


def test_a_blackjack_that_is_still_to_come_is_a_finish_of_its_own():
    def endings(table, up):
        return odds_of(typed(TABLES[table].rules, "6 5", up)).endings

    european = endings(EUROPEAN, "T")
    assert (european["Blackjack"], sum(european.values())) == pytest.approx((24 / 309, 1))
    assert european["21"] == pytest.approx(endings(STRIP, "T")["21"] * (1 - 24 / 309))
    for table, up in [(STRIP, "A"), (EUROPEAN, "9"), (FIVE_CARD, "")]:
        assert list(endings(table, up)) == ["17", "18", "19", "20", "21", "Bust"]


@pytest.mark.long
@pytest.mark.parametrize("advice", ["short", "chart", "count", "exact"])
@pytest.mark.parametrize("table", [DOWNTOWN, QUICK])
def test_the_coach_praises_only_the_best_move_and_names_the_count_only_for_its_plays(table, advice):
    policies = policies_at(TABLES[table].rules)
    policy = policies.get(advice, policies["chart"])
    for decision in decisions(table, 300):
        for move, is_hint in product(decision.legal_moves, (False, True)):
            said = Comment(verdict := judge(decision, move, policy), 1000, is_hint)
            if is_hint and move is not verdict.advice.move:
                continue
            words = f"{said.in_brief} {said.headline} {said.explanation}"
            if re.search(f"{move.label}( on [^.]*)? (was right|was the best|is best)", words):
                assert not verdict.odds.shortfall(move), words
            if "the count" in words.lower():
                assert advice == "count"
                assert verdict.advice.rationale, words


def test_a_share_is_never_rounded_to_a_certainty():
    assert list(map(share, (0, 0.001, 0.5, 0.999, 1))) == [
        "0%",
        "under 1%",
        "50%",
        "over 99%",
        "100%",
    ]


def test_a_count_play_is_called_that_and_ask_me_does_not_give_the_count_away():
    question = "stand", "count", "T 2", "3", "2 " * 12
    shown, asked = (comment(*question, shows_rationale=tells) for tells in (True, False))
    assert shown.in_brief == "✓ Stand follows the count"
    assert ["count is +2" in " ".join(each.notes) for each in (shown, asked)] == [True, False]


def test_a_player_who_goes_by_the_chart_is_corrected_by_the_chart():
    said = comment("double", "chart", "T 2", "3", "2 3 4 5 6 " * 4)
    assert (said.verdict.odds.best, said.headline.endswith("The chart says Hit.")) == (
        "stand",
        True,
    )
    assert "Stand" not in said.explanation


def test_a_last_card_is_not_said_to_allow_another():
    assert "again" not in comment("hit", "exact", "2 2 3 4", table=FIVE_CARD).reason

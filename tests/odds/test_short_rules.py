import random
from itertools import pairwise

import pytest

from casino_web.engine import Move
from casino_web.engine.blackjack.round import position_of
from casino_web.engine.play.croupier import Croupier
from casino_web.engine.shuffle.shoe import Shoe
from casino_web.engine.tables import STRIP_RULES, TABLES
from casino_web.odds.chart import column
from casino_web.odds.edge import chart_return
from casino_web.odds.short_rules import _learn, rule_for, short_rules
from tests.helpers import DOWNTOWN, FIVE_CARD, QUICK, random_rules

OTHERS = [TABLES[DOWNTOWN].rules, *(random_rules(random.Random(seed)) for seed in range(4))]


@pytest.mark.parametrize(
    "rules",
    [
        *(STRIP_RULES, TABLES[QUICK].rules, TABLES[FIVE_CARD].rules),
        *(pytest.param(rules, marks=pytest.mark.long) for rules in OTHERS),
    ],
)
def test_no_rule_contradicts_the_chart_and_each_is_worth_less_than_the_one_before(rules):
    learnt = short_rules(rules)
    gains = [now.expected - before.expected for before, now in pairwise(learnt)]
    assert len(learnt) <= 12
    for at in (at for at, (gain, after) in enumerate(pairwise(gains), 1) if gain < after):
        # Two rules that help each other may have no such order: whichever is second adds more.
        order = [each.rule for each in learnt]
        *_, before, first, second = _learn(rules, [*order[:at], order[at + 1], order[at]])
        assert first.expected - before.expected < second.expected - first.expected
    assert all(gain > 0 for gain in gains)
    assert 0 <= round(chart_return(rules) - learnt[-1].expected, 12) < 0.001
    for rule, _ in learnt[1:]:
        for row, up in rule.situations:
            cell = column(rules, up)[row]
            assert rule.move in (cell.move, cell.fallback)


def test_the_first_rules_at_strip_are_the_ones_that_any_book_begins_with():
    assert [learnt.rule.words for learnt in short_rules(STRIP_RULES)[:5]] == [
        "Stand on hard 17 or more, and soft 19 or more. Otherwise hit",
        "Stand on 13 to 16 against 2 to 6",
        "Double 11 against 2 to 10",
        "Double 10 against 2 to 9",
        "Split 8s and aces against anything",
    ]


@pytest.mark.long
@pytest.mark.parametrize("known", [1, 5])
def test_playing_by_the_first_few_rules_returns_what_is_promised(known):
    learnt, rounds, net = short_rules(STRIP_RULES)[:known], 300_000, 0
    croupier, rules = (
        Croupier(STRIP_RULES, Shoe(random.Random(1).shuffle)),
        [each.rule for each in learnt],
    )
    for _ in range(rounds):
        round_ = croupier.deal(100, 10**6)
        while legal := round_.legal_moves:
            hand = tuple(card.points for card in round_.hand_in_play.cards)
            rule = rule_for(rules, round_.up_card.points, position_of(hand), legal)
            croupier.play(Move.DECLINE if "decline" in legal else rule.move if rule else Move.HIT)
        net += round_.net
    assert net / rounds / 100 == pytest.approx(learnt[-1].expected, abs=3 * 1.15 / rounds**0.5)

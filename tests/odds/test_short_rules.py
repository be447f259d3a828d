import random
from dataclasses import replace
from functools import partial
from itertools import pairwise

import pytest

from casino_web.engine.tables import PRESETS, STRIP_RULES, TABLES
from casino_web.engine.view.decision import decision_for
from casino_web.odds.analysis import analysis_of
from casino_web.odds.simulation.results import outcomes, summary_of
from casino_web.odds.simulation.run import Simulator
from casino_web.odds.solver.dealer import up_cards
from casino_web.odds.solver.openings import UpCard, return_against
from casino_web.odds.strategy.short_rules import ShortRules, _ranking
from tests.helpers import DOWNTOWN, FIVE_CARD, QUICK, policy_at, random_rules

OTHERS = [TABLES[DOWNTOWN].rules, *(random_rules(random.Random(seed)) for seed in range(4))]


def return_by(rules, known):
    return sum(return_against(rules, up, partial(_ranking, known, up)) for up in up_cards(rules))


@pytest.mark.parametrize(
    "rules",
    [
        *(STRIP_RULES, TABLES[QUICK].rules, TABLES[FIVE_CARD].rules),
        *(pytest.param(rules, marks=pytest.mark.long) for rules in OTHERS),
    ],
)
def test_no_rule_contradicts_the_chart_and_each_is_worth_less_than_the_one_before(rules):
    learnt = analysis_of(rules).short_rules()
    gains = [now.expected - before.expected for before, now in pairwise(learnt)]
    assert len(learnt) <= 12
    for at in (at for at, (gain, after) in enumerate(pairwise(gains), 1) if gain < after):
        # Two rules that help each other may have no such order: whichever is second adds more.
        swapped = return_by(rules, [*learnt[:at], learnt[at + 1]])
        assert swapped - learnt[at - 1].expected < learnt[at + 1].expected - swapped
    assert all(gain > 0 for gain in gains)
    assert 0 <= round(analysis_of(rules).chart_return() - learnt[-1].expected, 12) < 0.001
    for rule in learnt[1:]:
        for row, up in rule.situations:
            cell = analysis_of(rules).column(up).cells[row]
            assert rule.move in cell.code.moves


def test_the_first_rules_at_strip_are_the_ones_that_any_book_begins_with():
    assert [rule.words for rule in analysis_of(STRIP_RULES).short_rules()[:5]] == [
        "Stand on hard 17 or more, and soft 19 or more. Otherwise hit",
        "Stand on hard 13 to 16 against 2 to 6",
        "Double hard 11 against 2 to 10",
        "Double hard 10 against 2 to 9",
        "Split 8s and aces against anything",
    ]


@pytest.mark.long
@pytest.mark.parametrize("known", [1, 5, 12])
def test_playing_by_the_first_few_rules_returns_what_is_promised(known):
    analysis = analysis_of(replace(STRIP_RULES, penetration=0))
    policy = ShortRules(analysis.chart, analysis_of(STRIP_RULES).short_rules()[:known])
    summary = summary_of(outcomes(Simulator(analysis.rules, policy).play(2_000_000, cores=1)))
    assert summary.mean == pytest.approx(policy.known[-1].expected, abs=3 * summary.error)


WITH_A_CHARLIE = [
    replace(random_rules(random.Random(seed)), charlie=cards) for seed, cards in ((13, 5), (20, 6))
]


@pytest.mark.parametrize(
    "rules",
    [
        pytest.param(rules, marks=[pytest.mark.long] * (rules != STRIP_RULES))
        for rules in dict.fromkeys(
            [*(each.rules for each in TABLES.values()), *PRESETS.values(), *WITH_A_CHARLIE]
        )
        if rules.game == "blackjack"
    ],
)
def test_no_card_gives_up_more_than_a_quarter_of_a_bet_on_any_two_cards(rules):
    card = policy_at(rules, "short")
    for up in up_cards(rules):
        for hand, position, _, _, values, _ in UpCard(rules, up).openings():
            if values:
                made = card.move(decision_for(rules, hand, up, tuple(values)))
                assert max(values.values()) - values[made] <= 0.25, (position, up)

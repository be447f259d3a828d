"""A card's score is that of playing that very card, and its cells add up to it."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache, partial

import pytest

from casino_web.engine import Move
from casino_web.engine.blackjack.casino import CasinoRules
from casino_web.engine.cards import PACK
from casino_web.engine.tables import STRIP_RULES, TABLES
from casino_web.engine.unseen import Unseen
from casino_web.engine.view.decision import hand_to_play
from casino_web.odds.analysis import analysis_of
from casino_web.odds.simulation.results import outcomes, summary_of
from casino_web.odds.simulation.run import Simulator
from casino_web.odds.solver.openings import UpCard, return_against
from casino_web.odds.strategy.card import StrategyCard, costs_of
from casino_web.odds.strategy.card_words import read_code
from casino_web.odds.strategy.chart import return_by_chart
from casino_web.training import card_starts
from casino_web.training.card_codec import read_codes, write_codes
from casino_web.training.card_score import CardScore
from casino_web.training.codecs import read_situation
from tests.helpers import EUROPEAN, FIVE_CARD, QUICK, only_long, random_rules
from tests.odds.test_brute_force import BET, cards_of, deals, value

TINY_SHOE = "A 5 6 7 8 8 8 8 9 T T T T T T T T T"


class TinyShoe(CasinoRules):
    full_shoe = Unseen.of(cards_of(TINY_SHOE))


def card_at(rules, cells):
    codes = {read_situation(hand): read_code(code) for hand, code in cells.items()}
    return StrategyCard.of(analysis_of(rules).chart, codes)


def score_of(card):
    return CardScore(card, analysis_of(card.rules).chart_return(), costs_of(card))


def random_card(rules, rng, share=0.5):
    plain = card_at(rules, {})
    some = [situation for situation in plain.codes() if rng.random() < share]
    return StrategyCard.of(plain, {each: rng.choice(plain.choices(each)) for each in some})


def assert_earns_what_the_engine_pays(card, tiny, up):
    """Over every deal of a tiny shoe that has this up card."""
    left = Counter(dict(zip(PACK, tiny.full_shoe.by_card, strict=True))) - Counter([up])

    def choose(round_):
        return [card.move(hand_to_play(round_))]

    paid = 0
    for first in left:
        for second in (rest := left - Counter([first])):
            chance = left[first] / left.total() * rest[second] / rest.total()
            for world in deals(tiny, (first, second, up), [rest - Counter([second])], [], chance):
                weight, round_, _ = world
                if round_.over:
                    paid += weight * round_.net / BET
                else:
                    paid += value(tiny, [world], *choose(round_), choose)
    solved = return_against(tiny, up.points, partial(card.ranking_against, up.points))
    assert solved / UpCard(tiny, up.points).showing == pytest.approx(paid, abs=1e-12)


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.long) for n in (1, 2, 3))])
def test_on_a_tiny_shoe_a_card_earns_what_the_engine_pays_it_over_every_deal(seed):
    rng, tiny = random.Random(seed), TinyShoe(max_hands=2 + seed % 2)
    card = random_card(replace(STRIP_RULES, max_hands=tiny.max_hands), rng)
    pairs = {f"{each},{each} v 7": "P" if each == "8" else "H" for each in "A23456789"}
    card = StrategyCard.of(card, card.own | card_at(card.rules, pairs).own)
    assert_earns_what_the_engine_pays(card, tiny, *cards_of("7"))


@pytest.mark.parametrize("table", [FIVE_CARD, QUICK, EUROPEAN, *only_long(1, 2)])
def test_the_cells_add_up_to_the_gap_between_the_two_returns(table):
    rng = random.Random(table)
    rules = TABLES[table].rules if table in TABLES else random_rules(rng)
    score = score_of(card := random_card(rules, rng))
    assert score.expected_return == pytest.approx(return_by_chart(card, rules), abs=1e-13)
    assert [each.cost for each in score.costs] == sorted(
        (c.cost for c in score.costs), reverse=True
    )


@pytest.mark.long
@pytest.mark.parametrize("seed", range(3))
def test_a_simulation_of_a_card_earns_its_exact_figure(seed):
    rng = random.Random(seed)
    card = random_card(replace(random_rules(rng), penetration=0), rng, share=0.3)
    dealt = summary_of(outcomes(Simulator(card.rules, card, seed="1").play(2_000_000, 1)))
    assert dealt.mean == pytest.approx(score_of(card).expected_return, abs=3.5 * dealt.error)


def test_a_pair_is_played_by_its_own_row_and_not_by_its_totals():
    (pair,), (total,) = (
        costs_of(card_at(STRIP_RULES, {at: "H"})) for at in ("5,5 v 6", "hard 10 v 6")
    )
    assert 0 < 5 * pair.cost < total.cost


def test_a_cell_can_beat_the_chart_and_the_words_say_so():
    score = score_of(card_at(STRIP_RULES, {"hard 16 v 10": "Rs"}))
    assert score.cost < 0
    assert f"That gains you {-10_000 * score.cost:.1f}¢ for each $100 bet" in score.verdict
    assert "does a little better" in score.reason(score.costs[0])


def test_a_move_that_the_table_never_allows_gives_way_to_the_cells_other_move():
    score = score_of(card_at(TABLES[EUROPEAN].rules, {"hard 16 v 10": "Rh", "soft 17 v 6": "Dh"}))
    assert score.costs == ()
    assert "does not let you double or surrender" in score.notes[1]


def test_at_five_card_a_card_may_hit_21():
    (cell,) = costs_of(card_at(TABLES[FIVE_CARD].rules, {"hard 21": "H"}))
    assert cell.cost > 0.01


@cache
def starts():
    chart = analysis_of(STRIP_RULES).chart
    found = card_starts.like_the_dealer(chart, STRIP_RULES), card_starts.never_bust(chart)
    return [StrategyCard.of(chart, codes) for codes in found]


def test_the_two_old_systems_play_as_their_names_say():
    dealer, careful = (card.codes() for card in starts())
    assert {str(code) for code in dealer.values()} == {"H", "S"}
    asked = ("hard 16 v 6", "hard 17 v A", "soft 17 v 9", "8,8 v 6", "A,A v 6")
    assert [str(dealer[read_situation(each)]) for each in asked] == list("HSSHH")
    could_bust = (
        code for (row, _), code in careful.items() if row.kind == "hard" and row.number > 11
    )
    assert not any(Move.HIT in code.moves for code in could_bust)
    # The usual figures are about 5.5% and 3.9%, for other rules than these.
    assert [-score_of(card).expected_return for card in starts()] == pytest.approx(
        [0.055, 0.039], abs=0.003
    )


def test_every_costly_cell_of_an_old_system_has_a_reason_from_its_own_numbers():
    score = score_of(starts()[1])
    assert all("% of" in score.reason(cell) for cell in score.costs if cell.cost > 1e-4)


@pytest.mark.parametrize("table", [FIVE_CARD, EUROPEAN])
def test_a_card_comes_back_whole_from_its_address(table):
    own = random_card(TABLES[table].rules, random.Random(1)).own
    assert read_codes(write_codes(own)) == own

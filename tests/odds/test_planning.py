import random
from collections import Counter, defaultdict
from functools import cache
from math import exp

import pytest

from casino_web.engine import Refused
from casino_web.engine.tables import STRIP_RULES, TABLES
from casino_web.odds.analysis import analysis_of
from casino_web.odds.counting.ramp import Ramp, parse_ramp
from casino_web.odds.planning.counter import prospects, suggest
from casino_web.odds.planning.forecast import RISKS, endings, forecast
from casino_web.odds.planning.trip import Trip
from casino_web.odds.simulation.run import Simulator
from tests.helpers import QUICK, figures

SIX_TO_FIVE = {-20: 0.05, -10: 0.43, -5: 0.04, 0: 0.08, 10: 0.3, 12: 0.045, 20: 0.055}


@cache
def run_at(rules):
    rounds = 2_000_000 if rules.has_cut_card else 5_000
    return Simulator(rules, analysis_of(rules).chart, seed="1").play(rounds, 1)


@pytest.mark.parametrize("case", figures("counting")["trips"])
def test_published_trips(case):
    rules, goal = TABLES[case["table"]].rules, case.get("goal")
    trip = Trip(100 * case["bankroll"], 100 * case["bet"], case["rounds"], goal and 100 * goal)
    run, within = (run_at(rules), 0.005) if rules.game == "blackjack" else (None, 1e-9)
    found = analysis_of(rules).forecasts(trip, run=run)[0].end._asdict()
    assert {name: found[name] for name in case["expect"]} == pytest.approx(
        case["expect"], abs=within
    )


def plainly(trip, chances):
    """The definition, with no thought for speed."""
    playing, ended = {trip.bankroll: 1.0}, defaultdict(float)
    for _ in range(trip.rounds):
        following = defaultdict(float)
        for money, chance in playing.items():
            for won, then in chances.items():
                now = max(money + won * trip.bet // 10, 0)
                is_over = now < trip.bet or (trip.goal and now >= trip.goal)
                (ended if is_over else following)[now] += chance * then
        playing = following
    return ended | playing


@pytest.mark.parametrize("seed", range(6))
def test_a_trip_equals_its_definition_carried_out_plainly(seed):
    rng = random.Random(seed)
    bankroll = rng.choice([1_000, 4_350, 90_000])
    trip = Trip(
        bankroll, 1_000, rng.randint(1, 110), rng.choice([None, bankroll + 1, 2 * bankroll])
    )
    ends, found = plainly(trip, SIX_TO_FIVE), forecast(trip, SIX_TO_FIVE)
    expected = [
        sum(chance for money, chance in ends.items() if test(money))
        for test in (
            lambda m: m < 1_000,
            lambda m: m > bankroll,
            lambda m: m >= (trip.goal or 1e18),
        )
    ]
    assert found.end[:3] == pytest.approx(expected, abs=1e-11)
    assert found.end.ruin + sum(each.chances[0] for each in endings([found])) == pytest.approx(1)
    middle = found.bands[trip.rounds][2]
    assert (
        sum(p for m, p in ends.items() if m < middle)
        < 0.5
        <= sum(p for m, p in ends.items() if m <= middle)
    )


@pytest.mark.parametrize("rounds", [1, 70, 900])
def test_the_bankroll_needed_is_the_least_that_keeps_the_risk(rounds):
    found = forecast(Trip(1_000, 1_000, rounds), SIX_TO_FIVE)
    for risk, needed in zip(RISKS, found.needed, strict=True):
        enough, short = (
            forecast(Trip(b, 1_000, rounds), SIX_TO_FIVE).end.ruin for b in (needed, needed - 100)
        )
        assert enough <= risk + 1e-12 < short


def test_mistakes_lower_the_mean_by_their_cost_and_a_classic_tables_mean_is_exact():
    rules = TABLES[QUICK].rules
    (found,) = analysis_of(rules).forecasts(Trip(1_000, 100, 5), 0.02, run=run_at(rules))
    assert found.mean == pytest.approx(analysis_of(rules).chart_return() - 0.02)


@pytest.mark.parametrize(
    ("trip", "says"),
    [
        ((50_000, 1_000, 20_001), "1 to 20,000 rounds"),
        ((1_000_100, 100, 10), "10,000 bets at most"),
        ((50_000, 1_000, 10, 50_000), "more than \\$500"),
        ((500, 1_000, 10), "more than the \\$5 you have"),
    ],
)
def test_a_trip_past_the_limits_is_refused(trip, says):
    with pytest.raises(Refused, match=says):
        Trip(*trip)


def test_the_figures_of_a_biased_coin_are_the_textbook_ones():
    found = prospects(Counter({(1, 10): 510_000, (1, -10): 490_000}), Ramp(((1, 2),)))
    assert found.summary[1:] == pytest.approx((0.04, 2 * (1 - 0.02**2) ** 0.5), rel=1e-5)
    assert found.ruin(100).value == pytest.approx((0.49 / 0.51) ** 50)
    assert found.n0().value == pytest.approx(2_499, abs=0.1)
    assert found.score.value == pytest.approx(400, abs=0.2)
    assert found.score.error == pytest.approx(2 * 0.05 * 400, rel=0.01)


def test_a_suggested_ramp_rises_keeps_to_its_spread_and_risk_and_beats_a_jump():
    results = run_at(STRIP_RULES)
    ramp, base, _ = suggest(results, 2_000_000, 10, 0.05)
    bets, found = [each for _, each in ramp.steps], prospects(results, ramp)
    assert (bets == sorted(bets), bets[-1], base % 500) == (True, 10, 0)
    assert found.ruin(2_000_000 / base).value <= 0.05 < exp(-found.decay * 2_000_000 / (base + 500))
    assert found.score.value > prospects(results, parse_ramp("0:10")).score.value
    assert suggest(results, 2_000_000, 1, 0.05) is None
    assert suggest(results, 2_000_000, 1, 0.05, sit_out_below=2).ramp.bets_at(1) == 0
    assert suggest(results, 5_000, 10, 0.05).base == 0


@pytest.mark.parametrize("text", ["1:2,2:4", "2:4 1:2", " +1 : 2; 2=4 ", "１：２, 2:4"])
def test_a_ramp_is_read_as_people_type_it(text):
    assert [parse_ramp(text).bets_at(count) for count in (-5, 0, 1, 2, 9)] == [1, 1, 2, 4, 4]


@pytest.mark.parametrize(
    ("text", "says"),
    [("1", "not a step"), ("1:2:3", "not a step"), ("1:2,1:3", "twice"), ("1:-2", "0 to 1,000")],
)
def test_a_bad_ramp_names_its_fault(text, says):
    with pytest.raises(Refused, match=says):
        parse_ramp(text)

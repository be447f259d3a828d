import random
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import product
from math import exp

import pytest

from casino_web.engine import Refused
from casino_web.engine.tables import STRIP_RULES, TABLES
from casino_web.odds.analysis import analysis_of
from casino_web.odds.counting.ramp import Ramp, parse_ramp
from casino_web.odds.planning.betting_systems import BETTING_SYSTEMS, NetSign
from casino_web.odds.planning.counter import prospects, suggest
from casino_web.odds.planning.forecast import RISKS, endings, forecast
from casino_web.odds.planning.round_odds import RoundOdds
from casino_web.odds.planning.trip import Trip
from casino_web.odds.simulation.run import Simulator
from tests.helpers import QUICK, STRIP, figures, only_long

EACH_KIND = STRIP, "war/casino", "war/even"
SIX_TO_FIVE = RoundOdds(
    (
        {-10: 0.47, -5: 0.04, 0: 0.08, 10: 0.365, 12: 0.045},
        {-20: 0.05, -10: 0.43, -5: 0.04, 0: 0.08, 10: 0.3, 12: 0.045, 20: 0.055},
        {-30: 0.01, -20: 0.04, -10: 0.43, -5: 0.04, 0: 0.08, 10: 0.3, 12: 0.045, 30: 0.055},
    )
)


def results_with(odds, money, bet):
    return odds.by_spare[min(money // bet, len(odds.by_spare)) - 1].items()


@pytest.mark.parametrize("case", figures("counting")["trips"])
def test_published_trips(case):
    rules, goal = TABLES[case["table"]].rules, case.get("goal")
    trip = Trip(100 * case["bankroll"], 100 * case["bet"], case["rounds"], goal and 100 * goal)
    within = 0.005 if rules.game == "blackjack" else 1e-9
    found = analysis_of(rules).forecasts(trip)[0].end._asdict()
    assert {name: found[name] for name in case["expect"]} == pytest.approx(
        case["expect"], abs=within
    )


@pytest.mark.parametrize("case", figures("short-trips")["trips"])
def test_trips_that_run_short_of_money_match_those_dealt_card_by_card(case):
    system = BETTING_SYSTEMS[case["system"]]
    trip = Trip(100 * case["bankroll"], 100 * case["bet"], case["rounds"], case["goal"], system)
    found = analysis_of(STRIP_RULES).forecasts(trip)[-1].end
    assert (found.ruin, found.ahead) == pytest.approx((case["ruin"], case["ahead"]), abs=0.004)
    within = case["cost"] / 10 + 3 * case["cost_error"]
    assert found.cost / 100 == pytest.approx(case["cost"], abs=within)
    assert found.staked / 100 == pytest.approx(case["staked"], rel=0.005)


@pytest.mark.parametrize(
    "table", [*EACH_KIND, *only_long(*(name for name in TABLES if name not in EACH_KIND))]
)
def test_the_mean_ending_is_the_bankroll_less_the_cost_and_no_system_beats_the_house(table):
    analysis, rng = analysis_of(TABLES[table].rules), random.Random(table)
    odds = analysis.round_odds()
    for spare, chances in enumerate(odds.by_spare):
        assert min(chances) >= -10 * (spare + 1)
    for system, bankroll in product(BETTING_SYSTEMS.values(), (1_500, 4_000, 50_000)):
        trip = Trip(bankroll, 1_500, rng.randint(1, 5), rng.choice([None, 2 * bankroll]), system)
        (ends, _), found = plainly(trip, odds), forecast(trip, odds)
        mean_ending = sum(money * chance for money, chance in ends.items())
        assert mean_ending == pytest.approx(bankroll - found.end.cost, abs=1e-3)
        for found in analysis.forecasts(replace(trip, rounds=40)):
            assert odds.mean > 0 or found.end.cost >= -odds.mean * found.end.staked - 1e-3


def test_a_tie_at_casino_war_is_surrendered_when_a_war_cannot_be_paid_for():
    short, enough = (
        analysis_of(TABLES["war/casino"].rules).forecasts(Trip(bankroll, 1_000, 1))[0].end.cost
        for bankroll in (1_999, 2_000)
    )
    assert (short, enough) == pytest.approx((1_000 * 23 / 311 / 2, 23.301), abs=1e-3)


def bet_at(trip, step, money):
    return min(trip.steps[step], money // trip.bet * trip.bet)


def next_step(trip, step, net):
    if not net:
        return step
    moves_on = (net > 0) == (trip.system.moves_on_after is NetSign.WIN)
    return step + 1 if moves_on and step + 1 < len(trip.steps) else 0


def plainly(trip, odds):
    """The definition, with no thought for speed: the chance of each ending, and what is staked."""
    playing, ended, staked = {(trip.bankroll, 0): 1.0}, defaultdict(float), 0
    for _ in range(trip.rounds):
        following = defaultdict(float)
        for (money, step), chance in playing.items():
            staked += chance * (bet := bet_at(trip, step, money))
            for won, then in results_with(odds, money, bet):
                now = money + won * bet // 10
                if now < trip.bet or (trip.goal and now >= trip.goal):
                    ended[now] += chance * then
                else:
                    following[now, next_step(trip, step, won)] += chance * then
        playing = following
    for (money, _), chance in playing.items():
        ended[money] += chance
    return ended, staked


@pytest.mark.parametrize("seed", [1, 2, 3, *only_long(0, 4, 5)])
def test_a_trip_equals_its_definition_carried_out_plainly(seed):
    rng = random.Random(seed)
    bankroll = rng.choice([1_000, 4_350, 90_000])
    trip = Trip(bankroll, 1_000, rng.randint(1, 70), rng.choice([None, bankroll + 1, 2 * bankroll]))
    (ends, _), found = plainly(trip, SIX_TO_FIVE), forecast(trip, SIX_TO_FIVE)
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
    (found,) = analysis_of(rules).forecasts(Trip(1_000, 100, 5), 0.02)
    assert found.odds.mean == pytest.approx(analysis_of(rules).chart_return() - 0.02)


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


@pytest.mark.long
def test_a_suggested_ramp_rises_keeps_to_its_spread_and_risk_and_beats_a_jump():
    results = Simulator(STRIP_RULES, analysis_of(STRIP_RULES).chart, seed="1").play(2_000_000, 1)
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

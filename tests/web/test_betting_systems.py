"""The planner's page for a betting system, with its words checked against its numbers."""

import re

import pytest

from tests.visitor import cents

TRIP = {"table": "war/simple", "bankroll": 1000, "bet": 10, "hours": 1}


def compared(page):
    rows = page.soup.select("#compared tr:has(td)")
    return {row.th.text: [cell.text for cell in row("td")] for row in rows}


@pytest.mark.parametrize("system", ["martingale", "paroli", "1-3-2-6"])
def test_both_cost_the_edge_times_what_they_stake(visitor, system):
    figures = compared(page := visitor.get("/plan", **TRIP, system=system))
    staked, costs = (list(map(cents, figures[name])) for name in ("Staked in all", "Expected cost"))
    assert costs == pytest.approx([each * 3 / 51 for each in staked], abs=4)
    assert f"$5.88 per $100 bet. The system stakes {staked[1] / staked[0]:.1f} times" in page.text
    assert f"you go broke {figures['Go broke'][1]} of the time" in page.text_of("#answer")
    assert bool(page.text_of("#catch")) == (system == "martingale")


def test_martingale_shows_its_small_wins_and_its_large_loss(visitor):
    page = visitor.get("/plan", **TRIP, system="martingale")
    assert "A run of 6 losses from the start takes $630." in page.text_of("#catch")
    rounds, ahead, worst = re.search(
        r"after (\d+) rounds you are ahead (\d+%) .* already lost (\$\d+)", page.text_of("#tempts")
    ).groups()
    then = visitor.get("/plan", **TRIP, pace=rounds, system="martingale")
    assert compared(then)["End ahead"][1] == ahead
    assert cents(then.soup.select(".warm td")[-3].text) == 100_000 - cents(worst)


def test_with_a_goal_it_says_why_less_is_staked_and_counts_no_runs_past_the_goal(visitor):
    page = visitor.get(
        "/plan", **TRIP | {"hours": 4, "table": "war/casino"}, system="martingale", goal=1_100
    )
    assert "only because it ends the trip sooner" in page.text_of("#costs")
    assert "280 rounds" not in page.text_of("#catch")


def test_the_two_are_drawn_on_the_same_axes(visitor):
    page = visitor.get("/plan", **TRIP, system="martingale")
    flat, own = (each.text.split() for each in page.soup.select(".plot"))
    assert flat == own
    assert {len(row.select(".track")) for row in page.soup.select("#endings tr:has(td)")} == {2}


def test_the_form_takes_a_players_own_steps_and_a_maximum_in_their_currency(visitor):
    action, fields = visitor.get("/plan", **TRIP).form("Work it out")
    own = {"system": "own", "steps": "1-2-5-9", "after": "win", "table_max": "£50"}
    page = visitor.get(action, **fields | own)
    assert "The bets are £10, £20 and £50. A win takes you one step up" in page.text_of("#how")
    assert "maximum of £50 allows no further step" in page.text_of("#how")


@pytest.mark.parametrize(
    ("more", "says"),
    [
        ({"system": "own"}, "Your steps: Give 1 to 20 steps"),
        ({"steps": "1,x"}, "Your steps: 'x' is not a whole number"),
        ({"system": "oscar"}, "Betting system: 'oscar' is not a system"),
        ({"table_max": "5"}, "Table maximum: It has to allow the first bet"),
        ({"system": "martingale", "hours": 280}, "Hours: With bets of up to $5,120"),
    ],
)
def test_a_bad_system_marks_its_field(visitor, more, says):
    assert visitor.get("/plan", **TRIP | more).alerts.startswith(says)


@pytest.mark.long
def test_a_system_that_costs_more_than_it_stakes_for_is_not_said_to_cost_in_proportion(visitor):
    page = visitor.get("/plan", bankroll=500, bet=15, hours=4, system="martingale")
    figures = compared(page)
    staked, costs = (list(map(cents, figures[name])) for name in ("Staked in all", "Expected cost"))
    assert costs[1] / costs[0] > 2 * staked[1] / staked[0]
    assert ("So it costs" in page.text, "too short" in page.text_of("#costs")) == (False, True)


def test_steps_too_large_to_follow_are_refused_before_anything_is_worked_out(visitor, monkeypatch):
    monkeypatch.setattr("casino_web.web.plan.trip.heavy", None)
    page = visitor.get(
        "/plan?table=blackjack/custom&blackjack_pays=6:5"
        "&bankroll=10000&bet=1&steps=10000&hours=0.86&pace=100"
    )
    assert "would take too long to work out" in page.alerts

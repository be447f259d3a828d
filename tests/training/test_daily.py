"""A day's ten: what they are like, and that they never change."""

from datetime import date, timedelta
from hashlib import sha256

import pytest

from casino_web.engine import Refused
from casino_web.engine.tables import STRIP_RULES
from casino_web.odds.analysis import analysis_of
from casino_web.odds.strategy.situations import situation_of
from casino_web.odds.values import odds_of
from casino_web.training.attempt import Attempt
from casino_web.training.daily import LEADS, lead_of, parse_day, ten_for
from casino_web.web.learn.attempts import reason

TODAY = date(2026, 12, 25)
#: Every release asks these. Each hand is the player's two cards and then the dealer's.
PINNED = {
    "2024-02-29": "8C8H5D AD4CAC 7CAS5D JC5C8S 8S3D9D 6D6S2S 6DJC8H 4D4S5S 2D7D3H AH8D6H",
    "2026-12-25": "5C5S5D 2S6S7H 7D3C8S 9D8HKD AC4H2H 7C7D9H 4D4C6C 7CAS3S TD6CAH 8HAH6C",
    "2031-07-01": "8HACAS AC9S4D 9C9SJC 8C2DAC 7C7H9S 8S3DQH 6C6S2S 5S4H3D AC3D4C 9S7DAD",
}


def spelt(day):
    return " ".join("".join(card.short for card in (*each.hand, each.up)) for each in ten_for(day))


def days(number):
    return (TODAY + timedelta(each) for each in range(number))


@pytest.mark.parametrize("day", PINNED)
def test_the_ten_of_a_date_never_change(day):
    assert spelt(date.fromisoformat(day)) == PINNED[day]


@pytest.mark.long
def test_nor_do_those_of_every_third_day_of_a_year():
    tens = "".join(map(spelt, list(days(365))[::3]))
    assert sha256(tens.encode()).hexdigest()[:16] == "49066ae1b26c4e04"


@pytest.mark.parametrize("day", list(days(8)))
def test_they_run_from_easy_to_hard_and_the_charts_move_is_clearly_the_best(day):
    chart, decisions = analysis_of(STRIP_RULES).chart, [each.decision for each in ten_for(day)]
    leads = [lead_of(chart.move(each), odds_of(each).values) for each in decisions]
    assert leads == sorted(leads, reverse=True)
    assert leads[0] > 0.1 > leads[-1] >= 0.01
    rows = {situation_of(each).row for each in decisions}
    assert sorted(row.kind for row in rows) == ["hard"] * 4 + ["pair"] * 3 + ["soft"] * 3


def test_every_verdict_has_a_reason(app):
    questions = ten_for(TODAY)
    for choice in range(5):
        moves = [each.choices[choice % len(each.choices)] for each in questions]
        inputs = tuple(given for move in moves for given in (move, "next"))
        with app.test_request_context():
            assert all(
                reason(each).endswith(".") for each in Attempt(ten_for(TODAY), inputs).verdicts
            )


def test_no_cell_is_so_near_a_limit_that_another_computers_rounding_could_move_it():
    leads = [lead_of(cell.move, cell.values) for cell in analysis_of(STRIP_RULES).chart.cells()]
    assert min(abs(lead - least) for lead in leads for least, _ in LEADS) > 1e-6


@pytest.mark.parametrize(
    "text", ["2026-03-05", " 2026-3-5 ", "2026/03/05", "20260305", "２０２６-03-05"]
)
def test_a_date_is_read_with_its_year_first(text):
    assert parse_day(text, TODAY) == date(2026, 3, 5)


@pytest.mark.parametrize("text", ["03/05/2026", "2026-02-30", "0000-01-01", "soon", "2026-12"])
def test_anything_else_is_no_date(text):
    with pytest.raises(Refused, match=r"is not a date. Give the year, month and day"):
        parse_day(text, TODAY)

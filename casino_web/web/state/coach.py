"""The coach judges by the policy that a player goes by. Play never waits for either."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from flask import current_app

from casino_web.engine.account.record import Record
from casino_web.engine.blackjack.rules import is_blackjack
from casino_web.engine.rules import Rules
from casino_web.odds.analysis import analysis_of
from casino_web.odds.strategy.exact import ExactCards
from casino_web.odds.strategy.judge import Verdict, review
from casino_web.odds.strategy.policy import Policy
from casino_web.odds.strategy.short_rules import ShortRules
from casino_web.web.heavy import heavy
from casino_web.web.state.preferences import ADVICE, COACH, count_system

T = TypeVar("T")


def advice_at(rules: Rules) -> str:
    """Return the player's choice of advice, or the chart at a table that does not have it."""
    advice, on_offer = ADVICE.get(), {"short": is_blackjack(rules), "count": rules.countable}
    return advice if on_offer.get(advice, True) else "chart"


def players_policy(rules: Rules, *, wait: bool = False) -> Policy | None:
    """Return the policy that the player goes by, or None while it is being worked out."""
    analysis, advice = analysis_of(rules), advice_at(rules)
    fetch = heavy().wait_for if wait else heavy().if_ready
    if advice == "short":
        known = fetch(analysis.short_rules)
        return None if known is None else ShortRules(analysis.chart, known)
    if advice == "count":
        plays = fetch(analysis.count_plays, count_system())
        return None if plays is None else analysis.counter(count_system())
    return ExactCards(analysis.chart) if advice == "exact" else analysis.chart


def ask_coach(rules: Rules, question: Callable[[Policy], T]) -> T | None:
    """Answer by the player's policy, or return None if that is not ready or the solver fails."""
    try:
        return question(policy) if (policy := players_policy(rules)) else None
    except Exception as error:  # a round must end, and its page show, whatever the coach does
        current_app.logger.warning("The coach is left out: %r", error)
        return None


def review_if_coached(record: Record) -> list[Verdict] | None:
    coached = COACH.get() != "off" and record.rules.all_moves() and not record.called_off
    return ask_coach(record.rules, partial(review, record)) if coached else None

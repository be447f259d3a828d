"""The coach judges by the policy that a player goes by. Play never waits for either."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from flask import current_app

from casino_web.engine.account.record import Record
from casino_web.engine.blackjack.rules import is_blackjack
from casino_web.engine.rules import Rules
from casino_web.engine.view.decision import decisions_of
from casino_web.odds.analysis import analysis_of
from casino_web.odds.counting.plays import CountPlays
from casino_web.odds.strategy.comments import Comment
from casino_web.odds.strategy.exact import ExactCards
from casino_web.odds.strategy.judge import Verdict, hint, judge, review
from casino_web.odds.strategy.policy import Policy
from casino_web.odds.strategy.short_rules import ShortRules
from casino_web.web.heavy import heavy
from casino_web.web.state.preferences import ADVICE, COACH, COUNTING, count_system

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


def comment_at_table(record: Record) -> Comment | None:
    """Return a hint for the open decision if hints are on, or else a review of the last move."""
    if COACH.get() == "off":
        return None
    decisions, made = decisions_of(record), len(record.moves)
    is_hint = COACH.get() == "hints" and len(decisions) > made
    if not (is_hint or made):
        return None
    if is_hint:
        verdict = ask_coach(record.rules, partial(hint, decisions[made]))
    else:
        verdict = ask_coach(record.rules, partial(judge, decisions[made - 1], record.moves[-1]))
    return _comment(verdict, record.bet, is_hint) if verdict else None


def comments_on(record: Record) -> Sequence[Comment | None]:
    if verdicts := ask_coach(record.rules, partial(review, record)):
        return [_comment(verdict, record.bet) for verdict in verdicts]
    return [None] * len(record.moves)


def _comment(verdict: Verdict, bet: int, is_hint: bool = False) -> Comment:
    gives_count_away = COUNTING.get() == "ask" and isinstance(verdict.policy, CountPlays)
    return Comment(verdict, bet, is_hint, shows_rationale=not gives_count_away)

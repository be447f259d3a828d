"""These choose which of the coach's comments a page shows."""

from collections.abc import Sequence
from functools import partial

from casino_web.engine.account.record import Record
from casino_web.engine.view.decision import decisions_of
from casino_web.odds.counting.plays import CountPlays
from casino_web.odds.strategy.comments import Comment
from casino_web.odds.strategy.judge import Verdict, hint, judge, review
from casino_web.web.state.coach import ask_coach
from casino_web.web.state.preferences import COACH, COUNTING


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
    """Return a comment on each move of a finished round."""
    if verdicts := ask_coach(record.rules, partial(review, record)):
        return [_comment(verdict, record.bet) for verdict in verdicts]
    return [None] * len(record.moves)


def _comment(verdict: Verdict, bet: int, is_hint: bool = False) -> Comment:
    gives_count_away = COUNTING.get() == "ask" and isinstance(verdict.policy, CountPlays)
    return Comment(verdict, bet, is_hint, shows_rationale=not gives_count_away)

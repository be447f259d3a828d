"""One of a day's ten on the felt: its question, and then its verdict."""

from dataclasses import replace
from datetime import date

from casino_web.engine.cards import ACE, PACK
from casino_web.engine.seat.record import Record
from casino_web.engine.view.view import RoundView, view_of
from casino_web.odds.analysis import analysis_of
from casino_web.odds.strategy.comments import QUOTED_BET, Comment
from casino_web.odds.strategy.judge import Verdict
from casino_web.odds.strategy.reasons import reason_for
from casino_web.odds.strategy.short_rules import ShortRules
from casino_web.training.course import practice_record
from casino_web.training.daily import HANDS, Attempt
from casino_web.training.drills.moves import MoveQuestion
from casino_web.web.heavy import heavy
from casino_web.web.learn.practice import practice_page
from casino_web.web.table.antonella import Speech
from casino_web.web.table.felt import Stock, lay_out

#: It is never turned, and makes no blackjack.
_HOLE_CARD = PACK[1]


def daily_felt(attempt: Attempt) -> str:
    question, verdicts = attempt.question, attempt.verdicts
    record, rules = _record(question), question.table.rules
    view = _without_chips(view_of(next(record.steps())))
    speech, sentence = _asking(attempt) if attempt.asks else _telling(verdicts[-1])
    return practice_page(
        "learn/daily.html",
        view,
        record if attempt.asks else None,
        Stock(rules.size, rules.size - len(record.cards), 0),
        speech,
        sentence,
        revision=len(attempt.inputs),
        attempt=attempt,
        is_today=attempt.day == date.today(),
        verdicts=verdicts,
        hands=HANDS,
        table=question.table,
        rules=rules,
        felt=lay_out(view),
    )


def reason(verdict: Verdict) -> str:
    """Why a move is wrong, or why it is right."""
    if not verdict.mistake:
        return reason_for(verdict.move, verdict.decision, verdict.odds)
    why, analysis = Comment(verdict, QUOTED_BET).reason, analysis_of(verdict.decision.rules)
    wallet_card = ShortRules(analysis.chart, heavy().wait_for(analysis.short_rules))
    if verdict.move is wallet_card.move(verdict.decision):
        return f"The wallet card says {verdict.move.label}, but it leaves this hand out. {why}"
    return why


def _asking(attempt: Attempt) -> tuple[Speech, str]:
    up = attempt.question.decision.up_points
    peeked = "I have looked, and have no blackjack. " if up in (ACE, 10) else ""
    sentence = f"{peeked}What is the best move?"
    if attempt.inputs:
        return Speech(f"Hand {len(attempt.inputs) // 2 + 1} of {HANDS}."), sentence
    return Speech("Ten hands, the same for everyone, and no money.", "glad"), sentence


def _telling(verdict: Verdict) -> tuple[Speech, str]:
    if not verdict.mistake:
        return Speech(f"✓ Right: {verdict.move.label}.", "glad"), reason(verdict)
    loss = Comment(verdict, QUOTED_BET).loss
    return Speech(f"✗ The best move is {verdict.better.label}."), f"{loss} {reason(verdict)}"


def _record(question: MoveQuestion) -> Record:
    assert question.up
    return practice_record((*question.hand, question.up, _HOLE_CARD))


def _without_chips(view: RoundView) -> RoundView:
    (spot,) = view.spots
    hands = tuple(hand._replace(stake=0) for hand in spot.hands)
    return replace(view, spots=(spot._replace(hands=hands),), bet=0, staked=0)

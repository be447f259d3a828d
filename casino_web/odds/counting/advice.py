"""The move that a counter makes: the chart's, unless a taught play changes it at this count."""

from casino_web.engine.blackjack.round import position_of
from casino_web.engine.blackjack.rules import is_blackjack
from casino_web.engine.moves import Move
from casino_web.engine.view.decision import Decision
from casino_web.odds.chart import Situation, chart_move, row_of
from casino_web.odds.counting.plays import CountPlay, insurance_play, line_for, plays_in
from casino_web.odds.counting.systems import HI_LO


def true_count(decision: Decision) -> int:
    return HI_LO.count_from(decision.unseen).true


def play_that_applies(decision: Decision) -> CountPlay | None:
    """The play that takes this decision away from the chart, if there is one."""
    rules, legal, count = decision.rules, decision.legal_moves, true_count(decision)
    if not (rules.countable and is_blackjack(rules) and decision.up):
        return None
    if Move.INSURE in legal:
        return next((p for p in insurance_play(rules) if p.move_at(count) is Move.INSURE), None)

    hand, up = tuple(card.points for card in decision.hand), decision.up.points
    position = position_of(hand, decision.hands)
    situation = Situation(row_of(position, Move.SPLIT in legal), up)
    plays = (play for play in plays_in(rules, situation) if {play.high, play.low} <= set(legal))
    charted, found = chart_move(rules, up, position, legal), None
    for line in (line_for(play, situation, hand) for play in plays):
        move, about_surrender = line.move_at(count), Move.SURRENDER in (line.high, line.low)
        if move is Move.SURRENDER:
            return None if charted is move else line
        if charted is Move.SURRENDER and not (about_surrender or found):
            return None
        if move is line.contest.rival:
            found = line
    return found

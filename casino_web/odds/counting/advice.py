"""The move that a counter makes: the chart's, unless a taught play changes it at this count."""

from typing import NamedTuple

from casino_web.engine.blackjack.round import position_of
from casino_web.engine.blackjack.rules import BlackjackRules, is_blackjack
from casino_web.engine.moves import Move
from casino_web.engine.view.decision import Decision
from casino_web.odds.chart import Situation, charted_move, row_of
from casino_web.odds.counting.plays import CountPlay, insurance_play, line_for, plays_in
from casino_web.odds.counting.systems import CountSystem


class Lines(NamedTuple):
    """All that decides one hand, at any count."""

    charted: Move
    #: Surrender first.
    plays: tuple[CountPlay, ...] = ()

    def play_at(self, count: int) -> CountPlay | None:
        """The play that takes the hand away from the chart, if there is one."""
        found = None
        for play in self.plays:
            move, about_surrender = play.move_at(count), Move.SURRENDER in (play.high, play.low)
            if move is Move.SURRENDER:
                return None if self.charted is move else play
            if self.charted is Move.SURRENDER and not (about_surrender or found):
                return None
            if move is play.contest.rival:
                found = play
        return found

    def move_at(self, count: int) -> Move:
        return play.move_at(count) if (play := self.play_at(count)) else self.charted


def lines_for(
    rules: BlackjackRules,
    system: CountSystem,
    hand: tuple[int, ...],
    up: int,
    legal: tuple[Move, ...],
) -> Lines:
    if Move.INSURE in legal:
        return Lines(Move.DECLINE, insurance_play(rules, system))
    position = position_of(hand)
    situation = Situation(row_of(position, Move.SPLIT in legal), up)
    plays = (p for p in plays_in(rules, system, situation) if {p.high, p.low} <= set(legal))
    lines = tuple(line_for(play, situation, hand) for play in plays)
    return Lines(charted_move(rules, up, position, legal), lines)


def play_that_applies(decision: Decision, system: CountSystem) -> CountPlay | None:
    rules = decision.rules
    if not (rules.countable and is_blackjack(rules) and decision.up):
        return None
    hand = tuple(card.points for card in decision.hand)
    lines = lines_for(rules, system, hand, decision.up.points, decision.legal_moves)
    return lines.play_at(system.count_at(decision.unseen))

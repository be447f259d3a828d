"""The odds at blackjack, from the solver and the chart."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

from casino_web.engine.blackjack.round import BlackjackRound, Position, position_of
from casino_web.engine.blackjack.rules import HIT_OR_STAND, BlackjackRules
from casino_web.engine.cards import Card
from casino_web.engine.errors import Refused
from casino_web.engine.moves import Move
from casino_web.engine.view.decision import Decision, hand_to_play
from casino_web.odds.advice import Advice
from casino_web.odds.chart import INSURANCE, Situation, charted_move, ranking, row_of
from casino_web.odds.solver.dealer import up_cards
from casino_web.odds.solver.hand import Odds, TooFewCards, hand_odds, insurance_odds
from casino_web.odds.solver.last_cards import last_cards_odds
from casino_web.odds.solver.openings import best_openings, openings
from casino_web.odds.solver.supply import surely_enough


@dataclass(frozen=True)
class BlackjackAnalyst:
    rules: BlackjackRules

    def expected_return(self) -> float:
        return sum(
            opening.chance * opening.expected
            for up in up_cards(self.rules)
            for opening in best_openings(self.rules, up)
        )

    def chart_return(self) -> float:
        def by_chart(up: int | None, position: Position) -> tuple[Move, ...]:
            return ranking(self.rules, up, row_of(position, position.pair))

        return sum(
            opening.chance * opening.expected
            for up in up_cards(self.rules)
            for opening in openings(self.rules, up, partial(by_chart, up))
        )

    def chart_player(self) -> Callable[[BlackjackRound], Move]:
        by_chart = cache(partial(charted_move, self.rules))
        return lambda round_: by_chart(
            _points(round_.up_card), position_of(hand_to_play(round_).points), round_.legal_moves
        )

    def chart_move(self, decision: Decision) -> Move:
        position = position_of(tuple(card.points for card in decision.hand))
        return charted_move(self.rules, _points(decision.up), position, decision.legal_moves)

    def advise(self, decision: Decision) -> Advice:
        rules, legal, up = self.rules, decision.legal_moves, _points(decision.up)
        hand, unseen = tuple(card.points for card in decision.hand), decision.unseen.by_points
        position, may_split = position_of(hand, decision.hands, up), Move.SPLIT in legal
        if up and Move.INSURE in legal:
            spots = [tuple(c.points for c in cards) for cards in (decision.hand, *decision.later)]
            odds, situation = insurance_odds(rules, spots, up, unseen), INSURANCE
        else:
            odds = self._hand_odds(decision, hand, up)
            situation = str(Situation(row_of(position, may_split), up))
        return Advice.of(decision, odds, situation, self.chart_move(decision))

    def _hand_odds(self, decision: Decision, hand: tuple[int, ...], up: int | None) -> Odds:
        unseen, discards = decision.unseen.by_points, decision.discards.by_points
        hands, waiting, split = decision.hands, decision.waiting, Move.SPLIT in decision.legal_moves
        try:
            later = len(decision.later)
            return hand_odds(
                self.rules, hand, up, unseen, hands=hands, waiting=waiting, later=later, split=split
            )
        except TooFewCards:
            if self.rules.all_moves() != HIT_OR_STAND or not surely_enough(discards, hands=1):
                raise
        return last_cards_odds(self.rules, hand, up, unseen, discards)

    def pose(self, hand: tuple[Card, ...], up: Card | None) -> Decision:
        rules = self.rules
        if len(hand) < 2:
            raise Refused("A hand has at least two cards, such as 10 6.")
        points = tuple(card.points for card in hand)
        position = position_of(points, 1, _points(up))
        if position.score.bust:
            raise Refused(f"That hand is bust, with {position.score}.")
        # The cards may be typed in any order, so any of them may have come last.
        if len(hand) > 2 and not any(
            rules.moves(position_of(points[:at] + points[at + 1 :])) for at in range(len(points))
        ):
            raise Refused(f"At this table a hand's turn ends before it has {len(hand)} such cards.")
        return Decision(rules, hand, up, rules.moves(position) or (Move.STAND,))


def _points(card: Card | None) -> int | None:
    return card.points if card else None

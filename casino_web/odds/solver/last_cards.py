"""This module values a hand at the end of a deck that is dealt to its last card.

The unseen cards come first, and the shuffled discards after them. Few are unseen, so this tries
each in turn, and hands over to the main solver once they are gone. One of them may be the hole
card: the player draws from the others, and knows it when no other is left. As in `tree.py`,
values are joint with the peek having found nothing.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np

from casino_web.engine.blackjack.rules import BlackjackRules, Position
from casino_web.engine.blackjack.score import POINTS, DealerResult, Score, add_card, score_of
from casino_web.engine.errors import Refused
from casino_web.engine.moves import Move
from casino_web.odds.solver.assumptions import result_of
from casino_web.odds.solver.dealer import dealer_holding, dealer_showing
from casino_web.odds.solver.hand import ALWAYS_BLACKJACK, Odds, by_total
from casino_web.odds.solver.tree import solve, tree_from

#: How many cards there are of each points.
Counts = tuple[int, ...]
Finishes = dict[DealerResult, float]


def last_cards_odds(
    rules: BlackjackRules, hand: tuple[int, ...], up: int | None, unseen: Counts, discards: Counts
) -> Odds:
    """Return the odds of a hand, under rules whose only moves are Hit and Stand."""
    deck, score = _EndOfDeck(rules, up, discards), score_of(hand)
    if not (goes_on := deck.goes_on(unseen)):
        raise Refused(ALWAYS_BLACKJACK)
    finishes = {result: chance / goes_on for result, chance in deck.finishes(unseen).items()}
    values = {move: value / goes_on for move, value in deck.values(score, unseen).items()}
    next_card = {card: chance / goes_on for card, chance in deck.next_card(unseen)}
    busts = sum(chance for card, chance in next_card.items() if add_card(score, card).bust)
    return Odds(
        values,
        bust_chance=busts if Move.HIT in values else None,
        next_card=tuple(next_card.get(card, 0) for card in POINTS),
        standing_wins=sum(
            finishes[each] for each in finishes if rules.outcome(score, each).pays > 0
        ),
        dealer_finishes=by_total(finishes),
        dealer_blackjack=1 - goes_on,
    )


class _EndOfDeck:
    def __init__(self, rules: BlackjackRules, up: int | None, discards: Counts) -> None:
        self._rules, self._discards, self._dealer = rules, discards, dealer_showing(rules, up)
        self._hole_cards = 1 if up else 0
        self._dealer_plays, self.values = cache(self._play_the_dealer), cache(self._values)

    def goes_on(self, left: Counts) -> float:
        return sum(chance for chance, _, _ in self._dealer_starts(left))

    def next_card(self, left: Counts) -> Iterator[tuple[int, float]]:
        if sum(left) <= self._hole_cards:
            return (
                (card, chance * self.goes_on(left)) for card, chance, _ in _draws(self._discards)
            )
        return ((card, chance * self.goes_on(rest)) for card, chance, rest in _draws(left))

    def finishes(self, left: Counts) -> Finishes:
        """Return the chance of each dealer result if the player takes no more cards."""
        starts = self._dealer_starts(left)
        return _mix((chance, self._dealer_plays(score, rest)) for chance, score, rest in starts)

    def _values(self, player: Score, left: Counts) -> dict[Move, float]:
        may_hit = Move.HIT in self._rules.moves(Position(player))
        if alone := None if may_hit else self._rules.settled_alone(player):
            return {Move.STAND: float(alone.pays) * self.goes_on(left)}
        finishes = self.finishes(left).items()
        standing = sum(chance * self._rules.outcome(player, each).pays for each, chance in finishes)
        values = {Move.STAND: float(standing)}
        return {Move.HIT: self._hit(player, left)} | values if may_hit else values

    def _hit(self, player: Score, left: Counts) -> float:
        if sum(left) > self._hole_cards:
            return sum(
                chance * max(self.values(add_card(player, card), rest).values())
                for card, chance, rest in _draws(left)
            )
        # The deck is out, so whatever the dealer holds is known.
        value = 0.0
        for chance, score, _ in self._dealer_starts(left):
            dealer = dealer_holding(self._rules, score)
            tree = tree_from(self._rules, Position(player), dealer.results)
            value += chance * solve(tree, dealer, np.array(self._discards, float)).at(0)[Move.HIT]
        return value

    def _dealer_starts(self, left: Counts) -> list[tuple[float, Score, Counts]]:
        """Return each hand that the dealer may hold, with its chance and the cards then left."""
        showing, peeked = self._dealer.score, self._dealer.peeked
        if not self._hole_cards:
            return [(1, showing, left)]
        holes = (draw for draw in _draws(left) if not peeked[draw[0] - 1])
        return [(chance, add_card(showing, hole), rest) for hole, chance, rest in holes]

    def _play_the_dealer(self, score: Score, left: Counts) -> Finishes:
        if not self._rules.dealer_draws(score):
            return {result_of(self._rules, score): 1}
        if any(left):
            draws = _draws(left)
            return _mix(
                (each, self._dealer_plays(add_card(score, card), rest))
                for card, each, rest in draws
            )
        dealer = dealer_holding(self._rules, score)
        chances = dealer.finishes(np.array(self._discards, float))
        return dict(zip(dealer.results, chances.tolist(), strict=True))


def _draws(left: Counts) -> Iterator[tuple[int, float, Counts]]:
    for card, count in zip(POINTS, left, strict=True):
        if count:
            yield card, count / sum(left), (*left[: card - 1], count - 1, *left[card:])


def _mix(cases: Iterator[tuple[float, Finishes]]) -> Finishes:
    mixed: Finishes = {}
    for weight, finishes in cases:
        for result, chance in finishes.items():
            mixed[result] = mixed.get(result, 0) + weight * chance
    return mixed

"""The states of a round of casino blackjack on one spot. Every rule is asked of the rules object.

A state holds no more than the rest of the round depends on. The hole card is not part of it, but
for whether it makes a blackjack, and nor are the hands that are finished.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from casino_web.engine.blackjack.round import position_of
from casino_web.engine.blackjack.rules import DEALER_STANDS_ON, BlackjackRules
from casino_web.engine.blackjack.score import (
    BLACKJACK,
    NATURAL,
    DealerResult,
    Score,
    add_card,
    score_of,
)
from casino_web.engine.cards import ACE
from casino_web.engine.moves import Move
from casino_web.engine.play.outcome import SURRENDERED
from casino_web.odds.chart import charted_move, row_of, three_card_hands
from casino_web.odds.counting.advice import Lines, lines_for
from casino_web.odds.counting.systems import CountSystem
from casino_web.odds.simulation.automaton import End, Waits, packed
from casino_web.odds.solver.assumptions import DEALER_BUST, ORDINARY_HAND, check_assumptions

Step = tuple[Hashable, int]
Points = tuple[int, ...]

_RESULTS = (
    *map(DealerResult, range(DEALER_STANDS_ON, BLACKJACK + 1)),
    DEALER_BUST,
    DealerResult.of(NATURAL),
)
#: For each result, what her first two cards were, as far as it matters.
_FIRST_TWO = [NATURAL if result.blackjack else ORDINARY_HAND for result in _RESULTS]
_INSURE_OR_NOT = (Move.INSURE, Move.DECLINE)


@dataclass(frozen=True)
class Dealing:
    """The player's two cards and the up card, as far as they are out."""

    dealt: Points


@dataclass(frozen=True)
class Insuring:
    hand: Points
    up: int
    #: As far as a peek can tell.
    dealer_has_blackjack: bool


class Playing(NamedTuple):
    #: Once it draws a third card, a stand-in with the same score.
    hand: Points
    up: int
    #: The split card, how many hands the spot has, and how many of them are still to play.
    pair_card: int = 0
    hands: int = 1
    waiting: int = 0
    #: Whether an earlier hand waits to be compared.
    live: bool = False
    #: What the next card is for. With none, the count has to choose.
    drawing: Move | None = Move.HIT


@dataclass(frozen=True)
class Turning:
    """The dealer is about to get her second card: the hole card, or else the next."""

    showing: int
    live: bool


@dataclass(frozen=True)
class Drawing:
    score: Score


@cache
def _stand_in(hand: Points) -> Points:
    """Three cards with the same score, if there are any."""
    return next(iter(three_card_hands(row_of(position_of(hand), False))), hand)


class BlackjackWalk:
    pack: tuple[int, ...] = (4,) * 9 + (16,)
    start: Hashable = Dealing(())

    def __init__(self, rules: BlackjackRules, system: CountSystem, plays: str) -> None:
        """`plays` is "none", "insurance" or "all"."""
        check_assumptions(rules)
        self.rules, self.system, self.plays = rules, system, plays
        self.has_hole_card = rules.has_hole_card
        likely = system.likely_counts(rules.decks)
        self.counts = range(likely.start - 1, likely.stop + 1)
        self._lines, self._pays = cache(self._find_lines), cache(self._find_pays)

    def waits_for(self, state: Hashable) -> Waits:
        match state:
            case Insuring() | Playing(drawing=None):
                return Waits.COUNT
            case Turning() if self.has_hole_card:
                return Waits.HOLE_CARD
        return Waits.CARD

    def after(self, state: Hashable, given: int) -> Step:
        card = given + 1
        match state:
            case Dealing(dealt):
                return self._deal((*dealt, card))
            case Insuring():
                return self._insure(state, given)
            case Playing(drawing=None):
                return self._make(self._lines_of(state).move_at(given), state)
            case Playing(drawing=Move.DOUBLE):
                return self._end_hand(state, self._pays(score_of((*state.hand, card)), stakes=2))
            case Playing():
                return self._play_on(state._replace(hand=(*state.hand, card)))
            case Turning(showing, live):
                return self._dealer(score_of((showing, card)), live)
        assert isinstance(state, Drawing)
        return self._dealer(add_card(state.score, card), live=True)

    def _deal(self, dealt: Points) -> Step:
        hand, dealer = tuple(sorted(dealt[:2], reverse=True)), dealt[2:]
        if len(dealer) < 1 + self.has_hole_card:
            return Dealing(hand + dealer), 0
        state = Insuring(hand, dealer[0], score_of(dealer).natural)
        if self.plays != "none" and self.rules.offers_insurance(state.up):
            return state, 0
        return self._start_play(state)

    def _insure(self, state: Insuring, count: int) -> Step:
        following, won = self._start_play(state)
        # No card comes between this choice and the next, so both are made at the same count.
        if self.waits_for(following) is Waits.COUNT:
            following, won = self.after(following, count)
        if self._lines(state.hand, state.up, _INSURE_OR_NOT).move_at(count) is Move.INSURE:
            premium = self.rules.insurance_costs
            won += packed([premium * self.rules.insurance_pays(cards) for cards in _FIRST_TWO])
        return following, won

    def _start_play(self, state: Insuring) -> Step:
        score, playing = score_of(state.hand), Playing(state.hand, state.up)
        at_deal = [self.rules.settled_at_deal(score, cards) for cards in _FIRST_TWO]
        if state.dealer_has_blackjack or all(at_deal):
            won = packed([outcome.pays if outcome else 0 for outcome in at_deal])
            return Turning(state.up, live=False), won
        return self._play_on(playing)

    def _play_on(self, state: Playing) -> Step:
        score = score_of(state.hand)
        if len(state.hand) > 2:
            state = state._replace(hand=_stand_in(state.hand))
        if self._legal(state) in ((), (Move.STAND,)):
            return self._end_hand(state, self._pays(score))
        if (lines := self._lines_of(state)).plays:
            return state._replace(drawing=None), 0
        return self._make(lines.charted, state)

    def _make(self, move: Move, state: Playing) -> Step:
        match move:
            case Move.STAND:
                return self._end_hand(state, self._pays(score_of(state.hand)))
            case Move.SURRENDER:
                return self._end_hand(state, (packed([SURRENDERED.pays] * len(_RESULTS)), False))
            case Move.SPLIT:
                card, hands, waiting = state.hand[0], state.hands + 1, state.waiting + 1
                return Playing((card,), state.up, card, hands, waiting, state.live), 0
        # A last hand that draws needs to know of its split only if that was of aces.
        if not state.waiting and state.pair_card != ACE:
            state = state._replace(pair_card=0, hands=1)
        return state._replace(hand=_stand_in(state.hand), drawing=move), 0

    def _end_hand(self, state: Playing, pays: tuple[int, bool]) -> Step:
        won, live = pays[0], state.live or pays[1]
        if not state.waiting:
            return Turning(state.up, live), won
        card = state.pair_card
        return Playing((card,), state.up, card, state.hands, state.waiting - 1, live), won

    def _dealer(self, score: Score, live: bool) -> Step:
        if live and self.rules.dealer_draws(score):
            return Drawing(score._replace(cards=3)), 0
        result = DEALER_BUST if score.bust else DealerResult.of(score)
        # If she need not draw, every column but that of a blackjack is the same.
        return End(_RESULTS.index(result) if result in _RESULTS else 0), 0

    def _legal(self, state: Playing) -> tuple[Move, ...]:
        position = position_of(state.hand, state.hands, state.up)
        return self.rules.moves(position._replace(first_card=state.pair_card or state.hand[0]))

    def _lines_of(self, state: Playing) -> Lines:
        return self._lines(state.hand, state.up, self._legal(state))

    def _find_lines(self, hand: Points, up: int, legal: tuple[Move, ...]) -> Lines:
        if self.plays == "all" or Move.INSURE in legal:
            return lines_for(self.rules, self.system, hand, up, legal)
        return Lines(charted_move(self.rules, up, position_of(hand), legal))

    def _find_pays(self, score: Score, stakes: int = 1) -> tuple[int, bool]:
        """What a finished hand wins against each result, and whether it waits to be compared."""
        alone = self.rules.settled_alone(score)
        pays = [stakes * (alone or self.rules.showdown(score, each)).pays for each in _RESULTS]
        return packed(pays), not alone

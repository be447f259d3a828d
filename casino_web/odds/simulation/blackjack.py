"""The states of a round of casino blackjack on one spot.

Every rule is asked of the rules object, and every move of the policy. Rules that these states
cannot follow are refused.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

from casino_web.engine.blackjack.round import Position, position_of
from casino_web.engine.blackjack.rules import DEALER_STANDS_ON, BlackjackRules
from casino_web.engine.blackjack.score import (
    BLACKJACK,
    NATURAL,
    POINTS,
    DealerResult,
    Points,
    Score,
    add_card,
    score_of,
)
from casino_web.engine.cards import ACE, PACK
from casino_web.engine.moves import Move
from casino_web.engine.play.outcome import SURRENDERED, Outcome
from casino_web.engine.unseen import Unseen
from casino_web.engine.view.decision import decision_for
from casino_web.odds.simulation.automaton import End, Step, Waits, packed
from casino_web.odds.simulation.results import cannot_simulate
from casino_web.odds.solver.assumptions import DEALER_BUST, ORDINARY_HAND, check_assumptions
from casino_web.odds.solver.split import most_hands
from casino_web.odds.strategy.policy import Policy

#: The dealer's results, in the order of a packed amount's columns.
_RESULTS = (
    *map(DealerResult, range(DEALER_STANDS_ON, BLACKJACK + 1)),
    DEALER_BUST,
    DealerResult.of(NATURAL),
)
#: Every total that a hand can come to, and whether it is soft.
_TOTALS = [*product(range(3, 32), [False]), *product(range(12, BLACKJACK + 1), [True])]


@dataclass(frozen=True)
class Dealing:
    """The player's two cards and the up card, as far as they are out."""

    dealt: Points


@dataclass(frozen=True)
class Insuring:
    #: The policy's move at each count, what insurance wins, and how the round goes on either way.
    moves: tuple[Move, ...]
    wins: int
    then: Step


class Setting(NamedTuple):
    """What matters of a round, beside the hand in play."""

    up: int
    #: The card that was split, how many hands the spot has, and how many are still to play.
    pair_card: int = 0
    hands: int = 1
    waiting: int = 0
    #: Whether an earlier hand waits for the dealer to play.
    live: bool = False


class Playing(NamedTuple):
    #: The hand, or a stand-in that the rules and the policy cannot tell from it.
    hand: Points
    setting: Setting
    #: What the next card is for. With None, the hand waits for the count to choose its move.
    drawing: Move | None = Move.HIT


@dataclass(frozen=True)
class Turning:
    """The dealer is about to get her second card: the hole card, or else the next."""

    up: int
    live: bool


@dataclass(frozen=True)
class Drawing:
    score: Score


class BlackjackWalk:
    pack: tuple[int, ...] = Unseen.of(PACK).by_points
    start: Hashable = Dealing(())

    def __init__(self, rules: BlackjackRules, policy: Policy, likely_counts: range) -> None:
        check_assumptions(rules)
        if rules.dealer_waits:
            raise cannot_simulate("a dealer with a cut card shows an up card")
        self.rules, self.has_hole_card = rules, rules.has_hole_card
        self.counts = range(likely_counts.start - 1, likely_counts.stop + 1)
        self._policies = {count: policy.at(count) for count in self.counts}
        self._most_hands = max(most_hands(rules, card, 1) for card in POINTS)
        self._stand_ins: dict[tuple[Score, int], Points] = {}
        self._most_cards = self._cards_that_matter()
        # Ten thousand states ask the same few questions.
        self._moves, self._choices = cache(self._find_moves), cache(self._find_choices)
        self._pays, self._stand_in = cache(self._find_pays), cache(self._find_stand_in)
        self._next_hand = cache(self._find_next_hand)

    def waits_for(self, state: Hashable) -> Waits:
        match state:
            case Insuring() | Playing(drawing=None):
                return Waits.COUNT
            case Turning() if self.has_hole_card:
                return Waits.HOLE_CARD
        return Waits.CARD

    def steps(self, state: Hashable) -> list[Step]:
        match state:
            case Dealing(dealt):
                return [self._deal((*dealt, card)) for card in POINTS]
            case Insuring():
                return self._insure(state)
            case Playing(hand, setting, drawing=None):
                moves = self._choices(hand, setting.up, setting.pair_card, setting.hands)
                made = {move: self._make(move, hand, setting) for move in dict.fromkeys(moves)}
                return [made[move] for move in moves]
            case Playing(hand, setting, drawing=Move.DOUBLE):
                return [self._finish((*hand, card), setting, stakes=2) for card in POINTS]
            case Playing(hand, setting):
                return [self._play_on((*hand, card), setting) for card in POINTS]
            case Turning(up, live):
                return [self._dealer(score_of((up, card)), live) for card in POINTS]
        assert isinstance(state, Drawing)
        return [self._dealer(add_card(state.score, card), live=True) for card in POINTS]

    def _deal(self, dealt: Points) -> Step:
        rules, hand, dealer = self.rules, tuple(sorted(dealt[:2], reverse=True)), dealt[2:]
        if len(dealer) < (2 if self.has_hole_card else 1):
            return Dealing(hand + dealer), 0
        up = dealer[0]
        peek = self.has_hole_card and rules.settled_at_deal(score_of(hand), score_of(dealer))
        if peek:
            then: Step = Turning(up, live=False), self._packed([peek.pays] * len(_RESULTS))
        else:
            then = self._play_on(hand, Setting(up))
        if rules.offers_insurance(up):
            moves = self._moves(hand, up, (Move.INSURE, Move.DECLINE))
            if Move.INSURE in moves:
                return Insuring(moves, self._insurance_wins(dealer), then), 0
        return then

    def _insurance_wins(self, dealer: Points) -> int:
        rules = self.rules
        if self.has_hole_card:
            pays = [rules.insurance_pays(score_of(dealer))] * len(_RESULTS)
        else:
            two_cards = {score_of((*dealer, card)) for card in POINTS} - {NATURAL}
            otherwise, *others = set(map(rules.insurance_pays, two_cards))
            if others:
                raise cannot_simulate("with no hole card, insurance is a bet on a blackjack")
            on_blackjack = rules.insurance_pays(NATURAL)
            pays = [on_blackjack if result.blackjack else otherwise for result in _RESULTS]
        return self._packed([rules.insurance_costs * each for each in pays])

    def _insure(self, state: Insuring) -> list[Step]:
        # No card comes between this choice and the next, so both are made at the same count.
        by_count = self.waits_for(state.then[0]) is Waits.COUNT
        steps = self.steps(state.then[0]) if by_count else [state.then] * len(self.counts)
        return [
            (following, won + (state.wins if move is Move.INSURE else 0))
            for (following, won), move in zip(steps, state.moves, strict=True)
        ]

    def _play_on(self, hand: Points, setting: Setting) -> Step:
        if len(hand) > 2:
            hand = self._stand_in(hand, self._most_cards)
        moves = self._choices(hand, setting.up, setting.pair_card, setting.hands)
        if len(set(moves)) > 1:
            return Playing(hand, setting, drawing=None), 0
        return self._make(moves[0], hand, setting)

    def _make(self, move: Move, hand: Points, setting: Setting) -> Step:
        match move:
            case Move.STAND:
                return self._finish(hand, setting)
            case Move.SURRENDER:
                return self._next_hand(setting, False), self._packed(
                    (SURRENDERED.pays,) * len(_RESULTS)
                )
            case Move.SPLIT:
                split = Setting(
                    setting.up, hand[0], setting.hands + 1, setting.waiting + 1, setting.live
                )
                return Playing(hand[:1], split), 0
        # It is about to have one more card, so one fewer need be told apart now.
        return Playing(self._stand_in(hand, self._most_cards - 1), setting, move), 0

    def _finish(self, hand: Points, setting: Setting, stakes: int = 1) -> Step:
        won, waits = self._pays(hand, stakes, setting.hands > 1)
        return self._next_hand(setting, waits), won

    def _find_next_hand(self, setting: Setting, waits: bool) -> Hashable:
        live = setting.live or waits
        if not setting.waiting:
            return Turning(setting.up, live)
        return Playing(
            (setting.pair_card,), setting._replace(waiting=setting.waiting - 1, live=live)
        )

    def _dealer(self, score: Score, live: bool) -> Step:
        if live and self.rules.dealer_draws(score):
            return Drawing(score), 0
        result = DEALER_BUST if score.bust else DealerResult.of(score)
        if result in _RESULTS:
            return End(_RESULTS.index(result)), 0
        if live:
            raise cannot_simulate(f"the dealer never stands below {DEALER_STANDS_ON}")
        return End(), 0  # no hand waited for her, so every column but blackjack's is the same

    def _find_choices(self, hand: Points, up: int, pair_card: int, hands: int) -> tuple[Move, ...]:
        """A hand's move at each count. One with no choice stands."""
        position = position_of(hand, hands, up)._replace(first_card=pair_card or hand[0])
        legal = self.rules.moves(position)
        return (Move.STAND,) if legal in ((), (Move.STAND,)) else self._moves(hand, up, legal)

    def _find_moves(self, hand: Points, up: int, legal: tuple[Move, ...]) -> tuple[Move, ...]:
        decision = decision_for(self.rules, hand, up, legal)
        return tuple([policy.move(decision) for policy in self._policies.values()])

    def _find_pays(self, hand: Points, stakes: int, was_split: bool) -> tuple[int, bool]:
        """What a finished hand wins, packed, and whether it waits for the dealer to play."""
        score = score_of(hand)
        outcomes = self._settled(score, was_split)
        showdowns = (self.rules.showdown(score, result) for result in _RESULTS)
        paid = [outcome or showdown for outcome, showdown in zip(outcomes, showdowns, strict=True)]
        return self._packed([stakes * outcome.pays for outcome in paid]), not outcomes[0]

    def _settled(self, score: Score, was_split: bool) -> list[Outcome | None]:
        """Against each dealer result, the outcome of a hand that needs no showdown."""
        alone = self.rules.settled_alone(score)
        if alone or was_split or self.has_hole_card:
            return [alone] * len(_RESULTS)
        # With no hole card, what a peek would have settled is settled by her second card.
        first_two = (NATURAL if result.blackjack else ORDINARY_HAND for result in _RESULTS)
        return [self.rules.settled_at_deal(score, cards) for cards in first_two]

    def _packed(self, pays: Sequence[int | Fraction]) -> int:
        return packed(pays, parts=self._most_hands + 1)  # each hand, and insurance

    def _find_stand_in(self, hand: Points, most_cards: int) -> Points:
        """The first hand that was met with this score, counting no more than `most_cards`."""
        score = score_of(hand)._replace(cards=min(len(hand), most_cards))
        return self._stand_ins.setdefault((score, most_cards), hand)

    def _cards_that_matter(self) -> int:
        """From how many cards on the rules treat a total alike: 3, or 5 with a five-card rule."""
        rules = self.rules
        spots = [(1, ACE), *product(range(2, self._most_hands + 1), POINTS)]

        def answers(score: Score) -> list[object]:
            positions = (
                Position(score, False, *spot, against_ace)
                for spot, against_ace in product(spots, (False, True))
            )
            showdowns = (rules.showdown(score, result) for result in _RESULTS)
            return [*map(rules.moves, positions), *showdowns, *self._settled(score, False)]

        def answers_with(cards: int) -> list[object]:
            return [answers(Score(total, soft, cards)) for total, soft in _TOTALS]

        longest = BLACKJACK + 1
        at_longest = answers_with(longest)
        differing = (n for n in range(longest - 1, 2, -1) if answers_with(n) != at_longest)
        return next(differing, 2) + 1

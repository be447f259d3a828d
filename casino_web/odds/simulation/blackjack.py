"""This module says how one state of a round of casino blackjack leads to the next.

Every rule is asked of the rules object, and every move of the policy. Rules that the states
cannot follow are refused: those that the solver refuses, and each case of `cannot_simulate` in this
package. No side bet is played.
"""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from functools import cache
from itertools import cycle

from casino_web.engine.blackjack.rules import (
    DEALER_STANDS_ON,
    BlackjackRules,
    Position,
    position_of,
)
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
from casino_web.engine.cards import SUITS
from casino_web.engine.moves import Move
from casino_web.engine.play.outcome import SURRENDERED, Outcome
from casino_web.engine.view.decision import decision_for
from casino_web.odds.simulation.automaton import COLUMNS, End, Step, Waits, packed
from casino_web.odds.simulation.results import cannot_simulate
from casino_web.odds.simulation.stand_ins import Face, StandIns, faces_in_a_pack
from casino_web.odds.simulation.states import (
    Dealing,
    Drawing,
    Insuring,
    Paying,
    Playing,
    SettingAside,
    SpotState,
    TakingUp,
    Turning,
)
from casino_web.odds.solver.assumptions import (
    ANY_DEALER_BUST,
    ORDINARY_HAND,
    check_assumptions,
    result_of,
    totals_apart,
)
from casino_web.odds.solver.bonuses import bonuses_of
from casino_web.odds.solver.split import most_hands
from casino_web.odds.strategy.policy import Policy

Suits = tuple[str, ...]


class BlackjackWalk:
    start: Hashable = Dealing()

    def __init__(
        self, rules: BlackjackRules, policy: Policy, likely_counts: range, minds_money: bool
    ) -> None:
        check_assumptions(rules)
        if rules.dealer_waits:
            raise cannot_simulate("a dealer with a cut card shows an up card")
        self.rules, self.has_hole_card, self._minds_money = rules, rules.has_hole_card, minds_money
        self._faces, self._results = faces_in_a_pack(rules), _results_at(rules)
        self.pack = tuple(self._faces.values())
        if rules.countable and len(self.pack) != len(POINTS):
            raise cannot_simulate("at a table that is counted, a card is known by its points")
        self.counts = range(likely_counts.start - 1, likely_counts.stop + 1)
        by_count = [policy.at(count) for count in self.counts]
        #: There is a policy for each count, unless the count makes no difference to it.
        self._policies = [policy] if by_count[0] is policy else by_count
        self._most_hands = max(most_hands(rules, card, 1) for card in POINTS)
        self._stand_in = StandIns(rules, self._results, self._most_hands).of
        # Ten thousand states ask the same few questions.
        self._moves, self._choices = cache(self._find_moves), cache(self._find_choices)
        self._pays, self._next_hand = cache(self._find_pays), cache(self._find_next_hand)
        self._decide = cache(self._find_decision)
        self._suits_matter = cache(bonuses_of(rules).suits_for)

    def waits_for(self, state: Hashable) -> Waits:
        match state:
            case Insuring() | Playing(choosing=True):
                return Waits.COUNT
            case Turning() if self.has_hole_card:
                return Waits.HOLE_CARD
            case Paying():
                return Waits.MONEY
            case SettingAside():
                return Waits.SETTING_ASIDE
            case TakingUp():
                return Waits.SUIT
        return Waits.CARD

    def steps(self, state: Hashable) -> list[Step]:
        match state:
            case Playing(hand, suits, spot, choosing=True):
                moves = self._choices(hand, _shared(suits), *spot.for_the_rules)
                made = {move: self._try(move, hand, suits, spot) for move in set(moves)}
                return [made[move] for move in moves]
            case Playing(hand, (), spot):
                by_points = {card: self._play_on((*hand, card), (), spot) for card in POINTS}
                return [by_points[face.points] for face in self._faces]
            case Playing(hand, suits, spot):
                return [
                    self._play_on((*hand, card), (*suits, suit), spot) for card, suit in self._faces
                ]
            case Dealing():
                return [self._deal(state, face) for face in self._faces]
            case Insuring():
                return self._insure(state)
            case Paying(otherwise, if_paid_for):
                return [otherwise, if_paid_for]
            case SettingAside(suit, then):
                return [(then, SUITS.index(suit))]
            case TakingUp(spot):
                return [(Playing((spot.pair_card,), (suit,), spot), 0) for suit in SUITS]
            case Turning(up, live):
                return [self._dealer(score_of((up, face.points)), live) for face in self._faces]
        assert isinstance(state, Drawing)
        return [self._dealer(add_card(state.score, face.points), True) for face in self._faces]

    def _deal(self, state: Dealing, face: Face) -> Step:
        if len(state.hand) < 2:
            return Dealing(tuple(sorted((*state.hand, face), key=lambda each: -each.points))), 0
        rules, dealer = self.rules, (*state.dealer, face.points)
        if len(dealer) < (2 if self.has_hole_card else 1):
            return Dealing(state.hand, dealer), 0
        (hand, suits), up = zip(*state.hand, strict=True), dealer[0]
        peek = self.has_hole_card and rules.settled_at_deal(score_of(hand), score_of(dealer))
        if peek:
            then: Step = Turning(up, live=False), self._packed([peek.pays] * len(self._results))
        else:
            then = self._play_on(hand, suits if all(suits) else (), SpotState(up))
        if rules.offers_insurance(up):
            moves = self._moves(hand, up, (Move.INSURE, Move.DECLINE), position_of(hand))
            if Move.INSURE in moves:
                return Insuring(moves, self._insurance_wins(dealer), then), 0
        return then

    def _insurance_wins(self, dealer: Points) -> int:
        rules = self.rules
        if self.has_hole_card:
            pays = [rules.insurance_pays(score_of(dealer))] * len(self._results)
        else:
            two_cards = {score_of((*dealer, card)) for card in POINTS} - {NATURAL}
            otherwise, *others = set(map(rules.insurance_pays, two_cards))
            if others:
                raise cannot_simulate("with no hole card, insurance is a bet on a blackjack")
            on_blackjack = rules.insurance_pays(NATURAL)
            pays = [on_blackjack if result.blackjack else otherwise for result in self._results]
        return self._packed([rules.insurance_costs * each for each in pays])

    def _insure(self, state: Insuring) -> list[Step]:
        # No card comes between this choice and the next, so both are made at the same count.
        by_count = self.waits_for(state.then[0]) is Waits.COUNT
        steps = self.steps(state.then[0]) if by_count else [state.then] * len(self.counts)
        return [
            (following, won + (state.wins if move is Move.INSURE else 0))
            for (following, won), move in zip(steps, cycle(state.moves))
        ]

    def _play_on(self, hand: Points, suits: Suits, spot: SpotState) -> Step:
        if len(hand) > 2:
            suits = suits if self._suits_matter(hand) else ()
            hand = self._stand_in(hand, to_come=0, doubled=len(spot.stakes) > 1)
        return self._decide(hand, suits, spot)

    def _find_decision(self, hand: Points, suits: Suits, spot: SpotState) -> Step:
        moves = self._choices(hand, _shared(suits), *spot.for_the_rules)
        if len(set(moves)) > 1:
            return Playing(hand, suits, spot, choosing=True), 0
        return self._try(moves[0], hand, suits, spot)

    def _try(self, move: Move, hand: Points, suits: Suits, spot: SpotState) -> Step:
        """Make a move, or first wait to see whether it can be paid for."""
        step = self._make(move, hand, suits, spot)
        if self._minds_money and move in (Move.DOUBLE, Move.SPLIT):
            (instead,) = set(self._choices(hand, _shared(suits), *spot.for_the_rules, spare=0))
            if self.rules.takes_a_bet(move, _position(hand, *spot.for_the_rules)):
                return Paying(self._make(instead, hand, suits, spot), step), 0
        return step

    def _make(self, move: Move, hand: Points, suits: Suits, spot: SpotState) -> Step:
        stakes = spot.stakes
        match move:
            case Move.STAND:
                won, waits = self._pays(hand, _shared(suits), stakes, spot.hands > 1)
                return self._next_hand(spot, waits), won
            case Move.SURRENDER:
                lost = self._packed([len(stakes) * SURRENDERED.pays] * len(self._results))
                return self._next_hand(spot, False), lost
            case Move.SPLIT:
                hands, waiting = spot.hands + 1, spot.waiting + 1
                spot = spot._replace(pair_card=hand[0], hands=hands, waiting=waiting)
                first = Playing(hand[:1], suits[:1], spot)
                return SettingAside(suits[1], first) if suits else first, 0
            case Move.DOUBLE:
                is_free = self.rules.is_free(move, _position(hand, *spot.for_the_rules))
                spot = spot._replace(stakes=(*stakes, is_free))
                return Playing(self._stand_in(hand, to_come=1, doubled=True), (), spot), 0
        in_reach = _shared(suits) and self._suits_matter(hand)
        stand_in = self._stand_in(hand, to_come=1, doubled=False)
        return Playing(stand_in, suits if in_reach else (), spot), 0

    def _find_next_hand(self, spot: SpotState, waits: bool) -> Hashable:
        live, card = spot.live or waits, spot.pair_card
        if not spot.waiting:
            return Turning(spot.up, live)
        is_free = self.rules.is_free(Move.SPLIT, position_of((card, card)))
        spot = spot._replace(stakes=(is_free,), waiting=spot.waiting - 1, live=live)
        return TakingUp(spot) if self._suits_matter((card,)) else Playing((card,), (), spot)

    def _dealer(self, score: Score, live: bool) -> Step:
        if live and self.rules.dealer_draws(score):
            return Drawing(score), 0
        if (result := result_of(self.rules, score)) in self._results:
            return End(self._results.index(result)), 0
        if live and not result.blackjack:  # which has no column only if the peek ends the round
            raise cannot_simulate(f"the dealer never stands below {DEALER_STANDS_ON}")
        return End(), 0  # no hand waited for her, so every column but blackjack's is the same

    def _find_choices(
        self,
        hand: Points,
        suit: str,
        up: int,
        card: int,
        hands: int,
        stakes: tuple[bool, ...],
        spare: int = 1,
    ) -> tuple[Move, ...]:
        """Return a hand's move at each count. One with no choice stands."""
        position = _position(hand, up, card, hands, stakes)
        if (legal := self.rules.moves_paid_for(position, spare)) in ((), (Move.STAND,)):
            return (Move.STAND,)
        # A policy knows no more of the spot than whether it was split.
        seen = Position(position.score, hands=min(hands, 2), free=stakes[0], suit=suit)
        return self._moves(hand, up, legal, seen._replace(doubled=position.doubled))

    def _find_moves(
        self, hand: Points, up: int, legal: tuple[Move, ...], at: Position
    ) -> tuple[Move, ...]:
        decision = decision_for(self.rules, hand, up, legal, at)
        return tuple([policy.move(decision) for policy in self._policies])

    def _find_pays(
        self, hand: Points, suit: str, stakes: tuple[bool, ...], was_split: bool
    ) -> tuple[int, bool]:
        """Return what a finished hand wins, packed, and whether it waits for the dealer to play."""
        score = score_of(hand)
        alone = self.rules.finished(hand, suit, doubled=len(stakes) > 1)
        outcomes = [alone or self._settled_late(score, was_split, each) for each in self._results]
        pays = [
            (outcome or self.rules.showdown(score, result)).pays
            for outcome, result in zip(outcomes, self._results, strict=True)
        ]
        won = [each * (len(stakes) if each > 0 else stakes.count(False)) for each in pays]
        return self._packed(won), not outcomes[0]

    def _settled_late(self, score: Score, was_split: bool, result: DealerResult) -> Outcome | None:
        """With no hole card, settle by the dealer's second card what a peek would have settled."""
        if was_split or self.has_hole_card:
            return None
        return self.rules.settled_at_deal(score, NATURAL if result.blackjack else ORDINARY_HAND)

    def _packed(self, pays: Sequence[int | Fraction]) -> int:
        return packed(pays, parts=self._most_hands + 1)  # each hand, and insurance


def _results_at(rules: BlackjackRules) -> tuple[DealerResult, ...]:
    """Return the dealer's results, in the order of a packed amount's columns."""
    totals = *range(DEALER_STANDS_ON, BLACKJACK + 1), *totals_apart(rules)
    is_peeked = rules.has_hole_card and rules.settled_at_deal(ORDINARY_HAND, NATURAL)
    blackjack = [] if is_peeked else [DealerResult.of(NATURAL)]
    results = *map(DealerResult, totals), ANY_DEALER_BUST, *blackjack
    if len(results) > COLUMNS:
        raise cannot_simulate(f"the dealer's hand ends in one of {COLUMNS} ways at most")
    return results


def _position(hand: Points, up: int, card: int, hands: int, stakes: tuple[bool, ...]) -> Position:
    position = position_of(hand, hands, up, stakes[0], len(stakes) > 1)
    return position._replace(first_card=card or hand[0])


def _shared(suits: Suits) -> str:
    return suits[0] if suits and len(set(suits)) == 1 else ""

"""This module gives the exact value of each move of one blackjack hand."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import product
from math import floor, inf
from typing import NamedTuple

import numpy as np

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
    add_card,
    score_of,
)
from casino_web.engine.errors import Refused
from casino_web.engine.moves import Move
from casino_web.engine.unseen import Unseen
from casino_web.odds.solver.assumptions import ANY_DEALER_BUST, ORDINARY_HAND
from casino_web.odds.solver.card_sets import ONE_CARD, Floats, next_card
from casino_web.odds.solver.dealer import dealer_showing
from casino_web.odds.solver.split import Split, SplitValues, most_hands
from casino_web.odds.solver.supply import can_run_out, surely_enough
from casino_web.odds.solver.tree import Ranking, solve, tree_of


class TooFewCards(Refused):
    def __init__(self) -> None:
        super().__init__("There are too few unseen cards: the round could use them all up.")


ALWAYS_BLACKJACK = "Every unseen card gives the dealer blackjack, so there is no move to make."


@dataclass(frozen=True)
class Odds:
    """A hand's odds are each move's expected return per initial bet, and the chances behind it."""

    values: dict[Move, float]
    #: The chance that one more card busts the hand, and that standing wins.
    bust_chance: float | None = None
    standing_wins: float = 0
    #: The chance that the player's next card is of each points.
    next_card: tuple[float, ...] = ()
    #: The chance of each dealer total, if the player stands.
    dealer_finishes: tuple[tuple[int, float], ...] = ()
    #: The chance of a dealer blackjack that a peek has ruled out, or that insurance is a bet on.
    dealer_blackjack: float = 0
    #: With no hole card, the chance that her second card makes a blackjack. It is among her 21s.
    blackjack_to_come: float = 0
    #: At War, the chance that going to war ends in another tie.
    second_tie: float = 0
    approximate: bool = False

    @property
    def best(self) -> Move:
        return max(self.values, key=self.values.__getitem__)

    @property
    def ranked(self) -> dict[Move, float]:
        return dict(sorted(self.values.items(), key=lambda item: -item[1]))

    @property
    def endings(self) -> dict[str, float]:
        """Return the chance of each dealer finish by name, with blackjack apart from other 21s."""
        *standing, (_, bust) = self.dealer_finishes
        named = {str(total): chance for total, chance in standing}
        if self.blackjack_to_come:
            named[str(BLACKJACK)] -= self.blackjack_to_come
            named["Blackjack"] = self.blackjack_to_come
        return named | {"Bust": bust}

    def of(self, moves: Iterable[Move]) -> "Odds":
        return replace(self, values={move: self.values[move] for move in moves})

    def gap(self, better: Move, worse: Move) -> float:
        """Return how much more the first move wins, or 0 if that is less or a rounding error."""
        gap = self.values[better] - self.values[worse]
        return gap if gap > 1e-12 else 0

    def shortfall(self, move: Move) -> float:
        return self.gap(self.best, move)

    def in_cents(self, move: Move, bet: int) -> int:
        return round(self.values[move] * bet)

    def gap_in_cents(self, better: Move, worse: Move, bet: int) -> int:
        """Return the gap between two values, each rounded first so that a page's figures agree."""
        return self.in_cents(better, bet) - self.in_cents(worse, bet)


class Setting(NamedTuple):
    #: The hands on its spot, those of them that wait their turn, and the spots that play later.
    hands: int = 1
    waiting: int = 0
    later: int = 0
    #: Whether it began with the house's stake, and whether it has been doubled.
    free: bool = False
    doubled: bool = False
    #: For a bonus: its cards' suits, which are otherwise mixed, and those of the unseen cards.
    suits: tuple[str, ...] = ()
    unseen: Unseen | None = None
    #: The whole bets that are left to double and split with.
    spare: float = inf


_PLAIN = Setting()


def hand_values(
    rules: BlackjackRules,
    hand: tuple[int, ...],
    up: int | None,
    unseen: tuple[float, ...],
    setting: Setting = _PLAIN,
    *,
    split: bool = True,
    or_by: Ranking | None = None,
) -> dict[Move, float]:
    """Value the moves that the rules and the money allow, given that any peek has found nothing.

    Split hands are played as if unsplit, `or_by` a ranking if that earns more.
    """
    hands = setting.hands
    position = position_of(hand, hands, up, setting.free, setting.doubled)
    split = split and Move.SPLIT in rules.moves_paid_for(position, setting.spare)
    starts = [position, position_of(hand[:1], hands + 1, up)] if split else [position]
    if any(can_run_out(rules, start, up, unseen) for start in starts):
        raise TooFewCards
    shoe, dealer = np.array(unseen, float), dealer_showing(rules, up)
    goes_on = float(dealer.play_goes_on(shoe))
    if goes_on < 1e-9:
        raise Refused(ALWAYS_BLACKJACK)
    if hands == 1 and (pays := paid_at_deal(rules, hand, up)) is not None:
        to_come = 0 if rules.has_hole_card else dealer.blackjack(shoe)
        return {Move.STAND: pays + to_come * (paid_against_blackjack(rules, hand) - pays)}

    suit = setting.suits[0] if len(set(setting.suits)) == 1 else ""
    start = position._replace(doubled=False, suit=suit)
    tree = tree_of(rules, hand, start, dealer, setting.unseen or rules.full_shoe)
    tree = tree if setting.spare else tree.with_no_bet_to_spare()
    values = solve(tree, dealer, shoe).at(0, setting.doubled)
    if split:
        plans = (split_pair(rules, hand[0], up, shoe, setting, by) for by in {None, or_by})
        values[Move.SPLIT] = max(map(max, plans))
    return {move: values[move] / goes_on for move in Move if move in values}


def hand_odds(
    rules: BlackjackRules,
    hand: tuple[int, ...],
    up: int | None,
    unseen: tuple[float, ...],
    setting: Setting = _PLAIN,
    *,
    split: bool = True,
    or_by: Ranking | None = None,
) -> Odds:
    """Return the `hand_values` of a hand, with the chances behind them."""
    values = hand_values(rules, hand, up, unseen, setting, split=split, or_by=or_by)
    hands = setting.hands
    shoe, dealer = np.array(unseen, float), dealer_showing(rules, up)
    goes_on = float(dealer.play_goes_on(shoe))
    to_come = 0 if rules.has_hole_card else dealer.blackjack(shoe)
    if hands == 1 and paid_at_deal(rules, hand, up) is not None:
        return Odds(values, standing_wins=1 - to_come, dealer_blackjack=1 - goes_on)

    score = score_of(hand)
    wins = [rules.outcome(score, result).pays > 0 for result in dealer.results]
    finishes = np.maximum(dealer.finishes(shoe), 0) / goes_on
    after_card = next_card(shoe) * dealer.play_goes_on(shoe - np.eye(len(shoe))) / goes_on
    busts = np.array(POINTS) + score.hard > BLACKJACK
    split_off = most_hands(rules, hand[0], hands) - hands if Move.SPLIT in values else 0
    in_play = split_off + 1 + setting.waiting + setting.later
    return Odds(
        values,
        bust_chance=float(after_card @ busts) if Move.HIT in values else None,
        next_card=tuple(after_card.tolist()),
        standing_wins=float(finishes @ wins),
        dealer_finishes=by_total(dict(zip(dealer.results, finishes.tolist(), strict=True))),
        dealer_blackjack=1 - goes_on,
        blackjack_to_come=to_come,
        # If only a run of split hands or later spots could use up the shoe, the values stand.
        approximate=in_play > 1 and not surely_enough(unseen, in_play),
    )


def by_total(finishes: dict[DealerResult, float]) -> tuple[tuple[int, float], ...]:
    """Return the chance of each total that a dealer can end on, and last of a plain bust."""
    totals = dict.fromkeys([*range(DEALER_STANDS_ON, BLACKJACK + 1), ANY_DEALER_BUST.total], 0.0)
    for result, chance in finishes.items():
        totals[result.total] = totals.get(result.total, 0) + chance
    return tuple(sorted(totals.items()))


def split_pair(
    rules: BlackjackRules,
    card: int,
    up: int | None,
    shoe: Floats,
    setting: Setting = _PLAIN,
    by: Ranking | None = None,
) -> SplitValues:
    """Value a split. Each hand plays `by` a ranking, or as if dealt just one of the pair."""
    dealer, unseen = dealer_showing(rules, up), setting.unseen or rules.full_shoe
    pair = position_of((card, card), setting.hands, free=setting.free)
    split = Split(rules, dealer, shoe, pair, setting.waiting, setting.suits, unseen)

    @cache
    def preference(may_pay: bool, sort: Position) -> Floats:
        one_card = tree_of(rules, (card,), sort._replace(hands=1), dealer, unseen)
        one_card = one_card if may_pay else one_card.with_no_bet_to_spare()
        if by:
            return one_card.preference(by)
        return solve(one_card, dealer, shoe + ONE_CARD[card - 1]).values

    ample, poor = partial(preference, True), partial(preference, False)
    is_short = setting.spare < most_further_bets(rules, (card, card))
    amounts = split.amounts(ample)
    short = split.short_of_money(setting.spare, amounts, ample, poor) if is_short else None
    return split.values(amounts, short)


def most_further_bets(rules: BlackjackRules, hand: tuple[int, ...]) -> int:
    """Return how many bets two cards could take, with every split and then every double."""
    return 2 * (most_hands(rules, hand[0], 1) if position_of(hand).pair else 1) - 1


def paid_at_deal(rules: BlackjackRules, hand: tuple[int, ...], up: int | None) -> float | None:
    """Return what a hand wins at once if the dealer has no blackjack, or None if it plays on."""
    outcome = rules.settled_at_deal(score_of(hand), ORDINARY_HAND) if up else None
    return float(outcome.pays) if outcome else None


def paid_against_blackjack(rules: BlackjackRules, hand: tuple[int, ...]) -> float:
    outcome = rules.settled_at_deal(score_of(hand), NATURAL)
    return float(outcome.pays) if outcome else 0


def insurance_value(rules: BlackjackRules, up: int, unseen: tuple[float, ...]) -> float:
    """Return what the insurance bet alone wins on average, per initial bet."""
    pays = [rules.insurance_pays(add_card(score_of([up]), hole)) for hole in POINTS]
    return float(rules.insurance_costs) * float(next_card(np.array(unseen, float)) @ pays)


def insurance_odds(
    rules: BlackjackRules,
    hands: list[tuple[tuple[int, ...], Setting]],
    up: int,
    unseen: tuple[float, ...],
    or_by: Ranking,
    spare: float,
) -> Odds:
    """Value the whole round on these spots, with insurance and without it, at best play afterwards.

    The spots share what is then left of the `spare` bets, in the way that earns most.
    """
    dealer, shoe = dealer_showing(rules, up), np.array(unseen, float)
    goes_on = float(dealer.play_goes_on(shoe))
    wanted = [most_further_bets(rules, hand) for hand, _ in hands]

    @cache
    def spot(number: int, bets: int) -> Odds:
        hand, setting = hands[number]
        return hand_odds(rules, hand, up, unseen, setting._replace(spare=bets), or_by=or_by)

    def played_with(left: float) -> float:
        bets = floor(min(left, sum(wanted)))
        shares = (s for s in product(*(range(most + 1) for most in wanted)) if sum(s) == bets)
        return max(sum(max(spot(*each).values.values()) for each in enumerate(s)) for s in shares)

    lost = (1 - goes_on) * sum(paid_against_blackjack(rules, hand) for hand, _ in hands)
    insurance = len(hands) * insurance_value(rules, up, unseen)
    values = {Move.DECLINE: lost, Move.INSURE: lost + insurance}
    approximate = False
    if goes_on > 1e-9:
        values[Move.DECLINE] += goes_on * played_with(spare)
        values[Move.INSURE] += goes_on * played_with(spare - len(hands) * rules.insurance_costs)
        approximate = any(spot(*each).approximate for each in enumerate(wanted))
    return Odds(values, dealer_blackjack=dealer.blackjack(shoe), approximate=approximate)

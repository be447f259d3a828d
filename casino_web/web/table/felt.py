"""A round laid out on the felt: each spot with its hands and chips, the shoe and the tray."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from casino_web.engine.blackjack.round import INSURANCE
from casino_web.engine.moves import Move
from casino_web.engine.play.layout import ALONE, Layout
from casino_web.engine.seat.seat import Seat
from casino_web.engine.view.view import HandView, RoundView, SpotView
from casino_web.web.table.chips import stack_for


class Stake(NamedTuple):
    cents: int
    #: Whether the latest move put it there, and whether it is the house's.
    new: bool
    free: bool = False


class Pile(NamedTuple):
    chips: list[int]
    #: As classes: the house's; and in the show, staked just now, swept away, or paid by the dealer.
    role: str = ""


class LaidHand(NamedTuple):
    view: HandView
    #: Which of its player's hands it is, from 1.
    number: int
    piles: tuple[Pile, ...] = ()


class LaidSpot(NamedTuple):
    view: SpotView
    hands: list[LaidHand]
    #: The other players count from 1, and ours is 0.
    player: int = 0
    insurance: tuple[Pile, ...] = ()


class Felt(NamedTuple):
    others: list[LaidSpot]
    spots: list[LaidSpot]

    @property
    def crowded(self) -> bool:
        """Whether there is more than one hand beside the dealer's."""
        return sum(len(spot.hands) for spot in (*self.others, *self.spots)) > 1


class Stock(NamedTuple):
    """Where the cards are that are not on the felt."""

    size: int
    in_shoe: int
    in_tray: int
    #: The number of the shuffle that the shoe holds, if the player has been shown it being made.
    shuffle: int | None = None
    note: str = ""
    #: Whether the tray is all that the player has to go by.
    tray_only: bool = False


def lay_out(view: RoundView | None, layout: Layout = ALONE) -> Felt:
    """With no round, the layout's empty spots."""
    others = view.others if view else [SpotView()] * layout.others
    theirs = [
        LaidSpot(spot, [LaidHand(hand, n) for n, hand in enumerate(spot.hands, 1)], player)
        for player, spot in enumerate(others, 1)
    ]
    if not view:
        empty = [LaidSpot(SpotView(), [LaidHand(HandView(), n + 1)]) for n in range(layout.spots)]
        return Felt(theirs, empty)
    numbers = count(1)
    return Felt(theirs, [_with_chips(view, spot, numbers) for spot in view.spots])


def stock_at(seat: Seat, table: str, *, tray_only: bool = False) -> Stock:
    size, in_shoe = seat.rules_at(table).size, seat.cards_left(table)
    record, shoe = seat.record_at(table), seat.shoe
    # For judging the decks left, a finished round's cards are as good as in the tray.
    on_felt = len(record.cards) if record and (seat.open_table or not tray_only) else 0
    in_tray = max(size - in_shoe - on_felt, 0)
    shuffle = shoe.shuffles_made if shoe.is_open_at(table) else None
    if record and not shuffle and record.ends_the_deck and record.rules.has_cut_card:
        shuffle = shoe.shuffles_made + 1
    return Stock(size, in_shoe, in_tray, shuffle, seat.shuffle_note(table), tray_only)


def _with_chips(view: RoundView, spot: SpotView, numbers: Iterator[int]) -> LaidSpot:
    over = view.net is not None  # no chip is paid or swept before then
    hands = [
        LaidHand(hand, next(numbers), piles_for(_stakes(view, hand), hand.net if over else 0))
        for hand in spot.hands
    ]
    if not (insurance := dict(spot.side_bets).get(INSURANCE)):
        return LaidSpot(spot, hands)
    premium = [Stake(insurance.stake, view.move is Move.INSURE)]
    return LaidSpot(spot, hands, insurance=piles_for(premium, insurance.net if over else 0))


def _stakes(view: RoundView, hand: HandView) -> list[Stake]:
    """The hand's bet, and any that matched it."""
    fresh = {step.place for step in view.card_moves if not step.turned}
    dealt_to = [each for each in view.hands if any(card.place in fresh for card in each.cards)]
    first = view.hands.index(dealt_to[0]) if dealt_to else 0
    just_split_off = view.move is Move.SPLIT and hand is view.hands[first + 1]
    stakes = [Stake(view.bet, view.move is None or just_split_off, hand.free)]
    if (more := hand.stake + hand.free_stake - view.bet) > 0:
        just_matched = view.move in (Move.DOUBLE, Move.WAR) and hand is view.hands[first]
        stakes.append(Stake(more, just_matched, hand.free_stake > view.bet * hand.free))
    return stakes


def piles_for(stakes: list[Stake], net: int) -> tuple[Pile, ...]:
    """The chips of some stakes, and those that they are paid. The house's stake is one token."""

    def pile(stake: Stake) -> Pile:
        roles = {"free": stake.free, "staked": stake.new, "swept": net < 0}
        role = " ".join(name for name, has_it in roles.items() if has_it)
        return Pile([0] if stake.free else stack_for(stake.cents), role)

    piles = list(map(pile, stakes))
    # A loss of part of the stake is paid as change.
    paid = net if net >= 0 else sum(stake.cents for stake in stakes if not stake.free) + net
    return (*piles, Pile(stack_for(paid), "paid")) if paid else tuple(piles)

"""A round laid out on the felt: each hand with its chips, the shoe and the tray."""

from typing import NamedTuple

from casino_web.engine.moves import Move
from casino_web.engine.play.layout import ALONE, Layout
from casino_web.engine.seat.seat import Seat
from casino_web.engine.view.view import HandView, RoundView
from casino_web.web.table.chips import stack_for


class Pile(NamedTuple):
    chips: list[int]
    #: Its part in the show, as classes: staked just now, swept away, or paid by the dealer.
    role: str = ""


class LaidHand(NamedTuple):
    view: HandView
    #: Which of its player's hands it is. The other players count from 1, and ours is 0.
    number: int = 1
    player: int = 0
    piles: tuple[Pile, ...] = ()

    @property
    def name(self) -> str:
        whose = f"Player {self.player}'s" if self.player else "Your"
        return f"{whose} hand" if self.number == 1 else f"{whose} hand {self.number}"


class Felt(NamedTuple):
    #: The other players' first.
    hands: list[LaidHand]
    #: With more than one spot, all but the hand in play are small.
    crowded: bool
    insurance: tuple[Pile, ...] = ()

    @property
    def shape(self) -> str:
        """Its classes, by which the cards are sized."""
        if not self.crowded:
            return f"of-{len(self.hands)}"
        hands = len(self.hands)
        return f"crowded {'few' if hands <= 3 else 'some' if hands <= 8 else 'many'}"


class Stock(NamedTuple):
    """Where the cards are that are not on the felt."""

    size: int
    in_shoe: int
    in_tray: int
    #: The number of the shuffle that the shoe holds, if the player has been shown it being made.
    shuffle: int | None
    note: str
    #: Whether the tray is all that the player has to go by.
    tray_only: bool = False


def lay_out(view: RoundView | None, layout: Layout = ALONE) -> Felt:
    """With no round, the layout's empty spots."""
    layout = view.layout if view else layout
    crowded = layout.spots + layout.others > 1
    hands = [
        LaidHand(hand, number, player)
        for player, its in enumerate(view.others if view else [[HandView()]] * layout.others, 1)
        for number, hand in enumerate(its, 1)
    ]
    if not view:
        return Felt(hands + [LaidHand(HandView(), n + 1) for n in range(layout.spots)], crowded)

    for number, hand in enumerate(view.hands, 1):
        piles = _piles(_stakes(view, hand), 0 if view.net is None else hand.net)
        hands.append(LaidHand(hand, number, piles=piles))
    premium = [(view.insurance.stake, view.move is Move.INSURE)] if view.insurance.stake else []
    return Felt(hands, crowded, _piles(premium, view.insurance.net))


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


def _stakes(view: RoundView, hand: HandView) -> list[tuple[int, bool]]:
    """The bet, and the one that matched it, each with whether the latest move put it there."""
    fresh = {step.place for step in view.card_moves if not step.turned}
    dealt_to = [each for each in view.hands if any(card.place in fresh for card in each.cards)]
    first = view.hands.index(dealt_to[0]) if dealt_to else 0
    just_split_off = view.move is Move.SPLIT and hand is view.hands[first + 1]
    stakes = [(view.bet, view.move is None or just_split_off)]
    if hand.stake > view.bet:
        just_matched = view.move in (Move.DOUBLE, Move.WAR) and hand is view.hands[first]
        stakes.append((hand.stake - view.bet, just_matched))
    return stakes


def _piles(stakes: list[tuple[int, bool]], net: int) -> tuple[Pile, ...]:
    fate = "swept" if net < 0 else ""
    piles = [Pile(stack_for(cents), f"staked {fate}" if new else fate) for cents, new in stakes]
    # A loss of part of the stake is paid as change.
    paid = net if net >= 0 else sum(cents for cents, _ in stakes) + net
    return (*piles, Pile(stack_for(paid), "paid")) if paid else tuple(piles)

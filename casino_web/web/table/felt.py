"""A round laid out on the felt: each hand with its banner and its chips, the shoe and the tray."""

from typing import NamedTuple

from casino_web.engine.moves import Move
from casino_web.engine.play.layout import ALONE, Layout
from casino_web.engine.play.outcome import Moment
from casino_web.engine.seat.seat import Seat
from casino_web.engine.view.view import HandView, RoundView
from casino_web.web.table.chips import stack_for

_OVER_THE_PLAYER = {
    Moment.BLACKJACK: "Blackjack!",
    Moment.TWENTY_ONE: "21!",
    Moment.DOUBLE_WON: "Double!",
    Moment.WAR_WON: "Victory!",
}
_OVER_THE_DEALER = {Moment.DEALER_BLACKJACK: "Blackjack", Moment.WAR: "War!"}


class Pile(NamedTuple):
    chips: list[int]
    #: Its part in the show, as classes: staked just now, swept away, or paid by the dealer.
    role: str = ""


class Banner(NamedTuple):
    words: str
    style: str


class Token(NamedTuple):
    """A side bet as it lies beside a hand."""

    words: str
    net: int


class LaidHand(NamedTuple):
    name: str
    view: HandView
    banner: Banner | None = None
    piles: tuple[Pile, ...] = ()
    #: What stands before its total.
    tag: str = ""
    tokens: tuple[Token, ...] = ()
    #: Which of its player's hands it is. The other players count from 1, and ours is 0.
    number: int = 1
    player: int = 0

    @property
    def own(self) -> bool:
        return not self.player


class Felt(NamedTuple):
    dealer: LaidHand
    #: The other players' first.
    hands: list[LaidHand]
    insurance: tuple[Pile, ...] = ()
    insurance_net: int = 0
    #: With more than one spot, all but the hand in play are small.
    crowded: bool = False
    just_dealt: bool = False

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
    blind: bool = False


def hand_name(number: int) -> str:
    return "Your hand" if number == 1 else f"Your hand {number}"


def others_hand_name(player: int, number: int) -> str:
    return f"Player {player}'s hand" if number == 1 else f"Player {player}'s hand {number}"


def lay_out(view: RoundView | None, layout: Layout = ALONE) -> Felt:
    """With no round, the layout's empty spots."""
    layout = view.layout if view else layout
    crowded = layout.spots + layout.others > 1
    others = [
        LaidHand(
            others_hand_name(player, number), hand, tag=f"P{player}", number=number, player=player
        )
        for player, hands in enumerate(view.others if view else [[HandView()]] * layout.others, 1)
        for number, hand in enumerate(hands, 1)
    ]
    if not view:
        empty = [LaidHand(hand_name(n), HandView(), number=n) for n in range(1, layout.spots + 1)]
        return Felt(LaidHand("Dealer's hand", HandView()), others + empty, crowded=crowded)

    over, insurance, alone = view.net is not None, view.insurance, len(view.hands) == 1
    hands = [
        LaidHand(
            hand_name(number),
            hand,
            _banner(view, hand) if alone else None,
            _piles(_stakes(view, hand), hand.net if over else 0),
            "You" if alone else f"#{number}" if crowded else "",
            tuple(Token(name.capitalize(), bet.net) for name, bet in hand.side_bets),
            number,
        )
        for number, hand in enumerate(view.hands, 1)
    ]
    premium = [(insurance.stake, view.move is Move.INSURE)] if insurance.stake else []
    dealer = LaidHand("Dealer's hand", view.dealer, _banner(view, view.dealer))
    piles = _piles(premium, insurance.net)
    return Felt(dealer, others + hands, piles, insurance.net, crowded, just_dealt=not view.move)


def stock_at(seat: Seat, table: str, *, blind: bool = False) -> Stock:
    size, in_shoe = seat.rules_at(table).size, seat.cards_left(table)
    record, shoe = seat.record_at(table), seat.shoe
    # For judging the decks left, a finished round's cards are as good as in the tray.
    on_felt = len(record.cards) if record and (seat.open_table or not blind) else 0
    in_tray = max(size - in_shoe - on_felt, 0)
    shuffle = shoe.shuffles_made if shoe.is_open_at(table) else None
    if record and not shuffle and record.ends_the_deck and record.rules.has_cut_card:
        shuffle = shoe.shuffles_made + 1
    return Stock(size, in_shoe, in_tray, shuffle, seat.shuffle_note(table), blind)


def _banner(view: RoundView, hand: HandView) -> Banner | None:
    dealers = hand is view.dealer
    if hand.bust:
        return Banner("Dealer busts", "dealer-bust") if dealers else Banner("Bust", "bust")
    banners = _OVER_THE_DEALER if dealers else _OVER_THE_PLAYER
    return Banner(banners[view.moment], view.moment) if view.moment in banners else None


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

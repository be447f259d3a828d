"""A round is laid out as a scene: the dealer's hand, and each spot with its hands and chips."""

from collections.abc import Sequence
from itertools import count

from markupsafe import Markup

from casino_web.engine.blackjack.round import INSURANCE
from casino_web.engine.cards import Card
from casino_web.engine.moves import Move
from casino_web.engine.play.layout import ALONE, Layout
from casino_web.engine.play.outcome import Moment
from casino_web.engine.tables import Table
from casino_web.engine.view.view import CardView, HandView, RoundView, SpotView
from casino_web.web.felt.scene import LaidHand, LaidSpot, Scene, Stack
from casino_web.web.felt.stacks import Stake, stacks_for

_Banners = dict[Moment | None, str]
_DEALERS_BANNERS: _Banners = {Moment.DEALER_BLACKJACK: "Blackjack", Moment.WAR: "War!"}
_PLAYERS_BANNERS: _Banners = {
    Moment.BLACKJACK: "Blackjack!",
    Moment.TWENTY_ONE: "21!",
    Moment.DOUBLE_WON: "Double!",
    Moment.WAR_WON: "Victory!",
}
#: A phone has room for "P2" alone.
_OTHER_PLAYER = Markup('P<span class="word">layer </span>{}{}')


def cloth(table: Table) -> str:
    return f"felt {table.game} classic" if table.classic else f"felt {table.game}"


def lay_out(table: Table, view: RoundView | None, layout: Layout = ALONE) -> Scene:
    """Return the cards and chips of a round. With no round, the layout's spots are empty."""
    others = view.others if view else [SpotView()] * layout.others
    own = view.spots if view else [SpotView()] * layout.spots
    is_crowded = sum(len(spot.hands) for spot in (*others, *own)) > 1
    spots, numbers = [], count(1)
    for player, spot in enumerate(others, 1):
        hands = [_others_hand(hand, player, number) for number, hand in enumerate(spot.hands, 1)]
        spots.append(LaidSpot(hands, "other"))
    for number, spot in enumerate(own, 1):
        is_packed = len(spot.hands) > (2 if len(own) == 1 else 1)
        hands = [_own_hand(view, hand, next(numbers), is_packed) for hand in spot.hands]
        if view and (bet := dict(spot.side_bets).get(INSURANCE)):
            premium, net = (
                Stake(bet.stake, view.move is Move.INSURE),
                0 if view.net is None else bet.net,
            )
            hands[0] = hands[0]._replace(insurance=stacks_for([premium], net))
        ledger = spot if is_crowded or spot.side_bets else None
        spots.append(LaidSpot(hands, "packed" if is_packed else "", number, ledger))
    return Scene(
        f"{cloth(table)} crowded" if is_crowded else cloth(table),
        spots,
        dealers_hand(view.dealer, view.moment) if view else dealers_hand(HandView()),
        view.burned if view else (),
        printed=table.rules.printed_on_the_felt(),
        moment=view.moment if view else None,
    )


def at_rest(
    table: Table, dealers: Sequence[Card], *hands: Sequence[Card], total: str = ""
) -> Scene:
    """Return cards that belong to no round, such as those of a question."""
    own = [
        LaidHand(HandView(tuple(map(CardView, cards)), total), label_for("Your", number), tag="You")
        for number, cards in enumerate(hands, 1)
    ]
    dealer = dealers_hand(HandView(tuple(map(CardView, dealers)))) if dealers else None
    return Scene(cloth(table), [LaidSpot([hand]) for hand in own], dealer)


def dealers_hand(view: HandView, moment: Moment | None = None) -> LaidHand:
    banner = "Dealer busts" if view.bust else _DEALERS_BANNERS.get(moment, "")
    return LaidHand(view, "Dealer's hand", "Dealer gets", "Dealer", banner)


def label_for(whose: str, number: int) -> str:
    return f"{whose} hand {number}" if number > 1 else f"{whose} hand"


def _others_hand(hand: HandView, player: int, number: int) -> LaidHand:
    tag = _OTHER_PLAYER.format(player, ":" if hand.total.strip() else "")
    return LaidHand(hand, label_for(f"Player {player}'s", number), f"Player {player} gets", tag)


def _own_hand(view: RoundView | None, hand: HandView, number: int, is_packed: bool) -> LaidHand:
    stacks = _stacks(view, hand) if view else ()
    laid = LaidHand(hand, label_for("Your", number), "You get", "You", stacks=stacks)
    if not view or len(view.hands) == 1:
        banner = hand.feat or _PLAYERS_BANNERS.get(view.moment if view else None, "")
        return laid._replace(banner="Bust" if hand.bust else banner)
    tag = f"{'#' if is_packed else 'Hand '}{number}{':' if hand.total.strip() else ''}"
    return laid._replace(gets=f"Hand {number} gets", tag=tag, result_by_stake=True)


def _stacks(view: RoundView, hand: HandView) -> tuple[Stack, ...]:
    """Return the hand's bet, and any that matched it. Nothing is paid until the round is over."""
    fresh = {step.place for step in view.card_moves if not step.turned}
    dealt_to = [each for each in view.hands if any(card.place in fresh for card in each.cards)]
    first = view.hands.index(dealt_to[0]) if dealt_to else 0
    just_split_off = view.move is Move.SPLIT and hand is view.hands[first + 1]
    stakes = [Stake(view.bet, view.move is None or just_split_off, hand.free)]
    if (more := hand.stake + hand.free_stake - view.bet) > 0:
        just_matched = view.move in (Move.DOUBLE, Move.WAR) and hand is view.hands[first]
        stakes.append(Stake(more, just_matched, hand.free_stake > view.bet * hand.free))
    return stacks_for(stakes, 0 if view.net is None else hand.net)

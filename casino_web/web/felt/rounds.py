"""A round is laid out as a scene: the dealer's hand, and each spot with its hands and chips."""

from collections.abc import Iterator, Sequence
from itertools import count

from markupsafe import Markup

from casino_web.engine.blackjack.round import INSURANCE
from casino_web.engine.cards import Card
from casino_web.engine.moves import Move
from casino_web.engine.play.layout import ALONE, Layout
from casino_web.engine.play.outcome import Moment
from casino_web.engine.tables import Table
from casino_web.engine.view.view import CardView, HandView, RoundView, SpotView
from casino_web.web.felt.scene import Banner, LaidHand, LaidSpot, Scene, Stack
from casino_web.web.felt.stacks import Stake, stacks_for

_DEALERS_BANNERS = {Moment.DEALER_BLACKJACK: "Blackjack", Moment.WAR: "War!"}
_PLAYERS_BANNERS = {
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
    spots = [_others_spot(spot, player) for player, spot in enumerate(others, 1)]
    hand_numbers = count(1)
    for number, spot in enumerate(own, 1):
        hands = list(_own_hands(view, spot, hand_numbers, is_crowded, len(own)))
        role = "packed" if _is_packed(spot, len(own)) else ""
        spots.append(LaidSpot(hands, role, number, spot if is_crowded or spot.side_bets else None))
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
    banner = Banner(moment, _DEALERS_BANNERS[moment]) if moment in _DEALERS_BANNERS else None
    banner = Banner(Moment.DEALER_BUST, "Dealer busts") if view.bust else banner
    return LaidHand(view, "Dealer's hand", "Dealer gets", "Dealer", banner=banner)


def label_for(whose: str, number: int) -> str:
    return f"{whose} hand {number}" if number > 1 else f"{whose} hand"


def _others_spot(spot: SpotView, player: int) -> LaidSpot:
    hands = [
        LaidHand(
            hand,
            label_for(f"Player {player}'s", number),
            f"Player {player} gets",
            _OTHER_PLAYER.format(player, _colon(hand)),
            f"{player}-{number}",
        )
        for number, hand in enumerate(spot.hands, 1)
    ]
    return LaidSpot(hands, "other")


def _own_hands(
    view: RoundView | None, spot: SpotView, numbers: Iterator[int], is_crowded: bool, spots: int
) -> Iterator[LaidHand]:
    is_only = not view or len(view.hands) == 1
    for hand, number in zip(spot.hands, numbers, strict=False):
        tag = f"{'#' if _is_packed(spot, spots) else 'Hand '}{number}{_colon(hand)}"
        yield LaidHand(
            hand,
            label_for("Your", number),
            "You get" if is_only else f"Hand {number} gets",
            "You" if is_only else tag,
            f"0-{number}",
            _banner(hand, view.moment) if view and is_only else None,
            is_lit=is_crowded and hand.active,
            stacks=_stacks(view, hand) if view else (),
            insurance=_insurance(view, spot) if view and hand is spot.hands[0] else (),
            result_by_stake=not is_only,
        )


def _is_packed(spot: SpotView, spots: int) -> bool:
    return len(spot.hands) > (2 if spots == 1 else 1)


def _colon(hand: HandView) -> str:
    return ":" if hand.total.strip() else ""


def _banner(hand: HandView, moment: Moment | None) -> Banner | None:
    if hand.bust:
        return Banner(Moment.BUST, "Bust")
    words = hand.feat or (moment and _PLAYERS_BANNERS.get(moment))
    return Banner(moment or "", words) if words else None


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


def _insurance(view: RoundView, spot: SpotView) -> tuple[Stack, ...]:
    if not (bet := dict(spot.side_bets).get(INSURANCE)):
        return ()
    return stacks_for(
        [Stake(bet.stake, view.move is Move.INSURE)], 0 if view.net is None else bet.net
    )

"""A `RoundView` is a round as the player sees it. A face-down card is None, so it cannot leak."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from casino_web.engine.blackjack.round import BlackjackRound
from casino_web.engine.cards import Card
from casino_web.engine.moves import Move
from casino_web.engine.play.layout import Layout
from casino_web.engine.play.outcome import Moment
from casino_web.engine.play.round import Round
from casino_web.engine.play.spot import Hand, SideBet, Spot
from casino_web.engine.view.narration import narrate, side_results


class CardView(NamedTuple):
    card: Card | None
    #: Its place among the round's cards, in the order dealt.
    place: int | None = None


class HandView(NamedTuple):
    cards: tuple[CardView, ...] = ()
    total: str = ""
    #: Its total before the latest move.
    total_before: str = ""
    bust: bool = False
    stake: int = 0
    active: bool = False
    result: str = ""
    net: int = 0
    #: What the house has put up, and whether it did so for the hand's first bet.
    free_stake: int = 0
    free: bool = False
    doubled: bool = False
    #: The name of a win that has one, such as a bonus.
    feat: str = ""


class SpotView(NamedTuple):
    hands: tuple[HandView, ...] = (HandView(),)
    #: The side bets by name, with insurance among them. One that is undecided has no net.
    side_bets: tuple[tuple[str, SideBet], ...] = ()
    #: What all its bets came to, once the round is over.
    net: int | None = None


class CardMove(NamedTuple):
    """A card move is one card being dealt or turned over."""

    place: int
    #: The card, or None if it comes face down.
    card: Card | None
    turned: bool
    #: What its hand then shows, and whether that is a bust.
    total: str = ""
    bust: bool = False


@dataclass(frozen=True)
class RoundView:
    dealer: HandView
    #: The player's own spots, and the other players'.
    spots: tuple[SpotView, ...]
    others: tuple[SpotView, ...]
    burned: tuple[CardView, ...]
    bet: int
    layout: Layout
    staked: int
    #: The results of the side bets in sentences, at a deal that leaves the round open.
    side_news: tuple[str, ...]
    #: The latest move, or None at the deal; and the cards that it dealt or turned, in order.
    move: Move | None
    card_moves: tuple[CardMove, ...]
    #: Whether the dealer has played her hand, and not just shown it.
    dealer_played: bool
    legal_moves: tuple[Move, ...]
    free_moves: tuple[Move, ...]
    remarks: tuple[str, ...]
    sentence: str
    moment: Moment | None
    net: int | None
    bankroll: int
    #: The bankroll to show while the latest move's cards are still being dealt.
    bankroll_before_result: int

    @property
    def hands(self) -> list[HandView]:
        return [hand for spot in self.spots for hand in spot.hands]

    @property
    def doubled(self) -> bool:
        """Return whether the hand in play has been doubled, so that to surrender is to rescue."""
        return any(hand.active and hand.doubled for hand in self.hands)


def view_of(round_: Round, *, show_burned: bool = False, since: int | None = None) -> RoundView:
    """Return a round's view. New cards are the latest move's, or those from place `since` on."""
    since = round_.drawn_before if since is None else since
    face_up = set(range(len(round_.cards))) - set(round_.face_down)
    seen_before = {place for place in face_up if place < since} - set(round_.turned)

    def hand_view(hand: Hand) -> HandView:
        total, bust = _showing(round_, hand, face_up)
        return HandView(
            tuple(CardView(round_.cards[at] if at in face_up else None, at) for at in hand.places),
            total,
            _showing(round_, hand, seen_before)[0],
            bust,
            hand.stake,
            not round_.over and hand is round_.hand_in_play,
            hand.outcome.label if hand.outcome else "",
            hand.net,
            hand.free_stake,
            hand.free,
            hand.doubled,
            hand.outcome.label if hand.outcome and hand.outcome.note and hand.net > 0 else "",
        )

    def spot_view(spot: Spot) -> SpotView:
        hands, side_bets = tuple(map(hand_view, spot.hands)), tuple(spot.side_bets.items())
        return SpotView(hands, side_bets, spot.net if round_.over else None)

    burned = (place for place in round_.face_down if place not in round_.dealer.places)
    paid_out = 0 if round_.net is None else round_.staked + round_.net
    return RoundView(
        dealer=hand_view(round_.dealer),
        spots=tuple(map(spot_view, round_.spots)),
        others=tuple(map(spot_view, round_.others)),
        burned=tuple(CardView(round_.cards[at] if show_burned else None, at) for at in burned),
        bet=round_.bet,
        layout=round_.layout,
        staked=round_.staked,
        side_news=() if round_.over or round_.moves else tuple(side_results(round_)),
        move=round_.moves[-1] if round_.moves else None,
        card_moves=tuple(_card_moves(round_, since, seen_before)),
        dealer_played=isinstance(round_, BlackjackRound) and round_.dealer_played,
        legal_moves=round_.legal_moves,
        free_moves=round_.free_moves,
        remarks=tuple(round_.remarks()),
        sentence=narrate(round_),
        moment=_moment_of(round_),
        net=round_.net,
        bankroll=round_.bankroll,
        bankroll_before_result=round_.bankroll - paid_out,
    )


def without_totals(view: RoundView, sign: str) -> RoundView:
    """Return the view with the sign in place of every total, in the show too."""

    def hidden(hand: HandView) -> HandView:
        return hand._replace(total=sign, total_before=hand.total_before and sign)

    def on(spot: SpotView) -> SpotView:
        return spot._replace(hands=tuple(map(hidden, spot.hands)))

    return replace(
        view,
        dealer=hidden(view.dealer),
        spots=tuple(map(on, view.spots)),
        others=tuple(map(on, view.others)),
        card_moves=tuple(step._replace(total=step.total and sign) for step in view.card_moves),
    )


def _card_moves(round_: Round, since: int, seen_before: set[int]) -> Iterator[CardMove]:
    fresh = range(since, len(round_.cards))
    # Cards are turned once the player's are out, and before the dealer draws to them.
    last_turned = max(round_.turned, default=len(round_.cards))
    draws = [place for place in fresh if place in round_.dealer.places and place > last_turned]
    order = [
        *((place, False) for place in fresh if place not in draws),
        *((place, True) for place in round_.turned),
        *((place, False) for place in draws),
    ]
    holder = {place: hand for hand in (*round_.every_hand, round_.dealer) for place in hand.places}
    seen = seen_before.copy()
    for place, turned in order:
        if not turned and place in (*round_.face_down, *round_.turned):
            yield CardMove(place, None, turned)
        else:
            seen.add(place)
            yield CardMove(
                place, round_.cards[place], turned, *_showing(round_, holder[place], seen)
            )


def _showing(round_: Round, hand: Hand, face_up: Collection[int]) -> tuple[str, bool]:
    """Return what a hand's face-up cards amount to, and whether they are a bust."""
    cards = [round_.cards[place] for place in hand.places if place in face_up]
    total = round_.describe(cards) if cards else ""
    if not isinstance(round_, BlackjackRound):
        return total, False
    # Shown as 21, it would look like a tie with the 21 that it beats. A lone one has its banner.
    is_named = hand is round_.dealer or (len(round_.hands) > 1 and hand in round_.hands)
    if is_named and len(cards) == 2 and round_.is_blackjack(hand):
        return "blackjack", False
    return total, round_.is_bust(hand, cards)


def _moment_of(round_: Round) -> Moment | None:
    """Return the moment of a finished round, to agree with its net, or of a tie before a war."""
    if round_.net is None:
        return Moment.WAR if Move.WAR in round_.offered else None
    if round_.net == 0:
        return Moment.TIE
    if round_.net < 0:
        first, *others = (_moment(hand) if hand.net < 0 else None for hand in round_.hands)
        all_lost_alike = all(moment is first for moment in others)
        return first if first and all_lost_alike else Moment.LOSS
    won = [hand for hand in round_.hands if hand.net > 0]
    if any(hand.doubled for hand in won):
        return Moment.DOUBLE_WON
    return next(filter(None, map(_moment, won)), Moment.WIN)


def _moment(hand: Hand) -> Moment | None:
    return hand.outcome.moment if hand.outcome else None

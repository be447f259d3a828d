"""A round as the player sees it. A face-down card is `None` here, so it cannot leak."""

from dataclasses import dataclass
from typing import NamedTuple

from casino_web.engine.cards import Card
from casino_web.engine.moves import Move
from casino_web.engine.round import Round
from casino_web.engine.spot import Hand
from casino_web.engine.view.narration import narrate


class CardView(NamedTuple):
    card: Card | None
    #: When it appears in the latest step, from 1; 0 if it was there before.
    beat: int = 0
    #: Whether that step turned it over, instead of dealing it.
    turned: bool = False


class HandView(NamedTuple):
    cards: tuple[CardView, ...]
    total: str
    stake: int = 0
    active: bool = False
    result: str = ""
    net: int = 0

    @property
    def changed(self) -> bool:
        return any(card.beat for card in self.cards)


@dataclass(frozen=True)
class RoundView:
    dealer: HandView
    hands: tuple[HandView, ...]
    burned: tuple[CardView, ...]
    #: The move that led here; None at the deal.
    move: Move | None
    legal_moves: tuple[Move, ...]
    #: Why the player cannot make moves that the rules would allow.
    unaffordable: tuple[str, ...]
    sentence: str
    net: int | None
    #: The bankroll while the cards of this step are still being dealt.
    bankroll_before_result: int
    beats: int


def view_of(round_: Round, *, show_burned: bool = False) -> RoundView:
    # A hole card that was dealt and shown in one step is simply dealt.
    turned = [place for place in round_.turned if place < round_.drawn_before]
    fresh = range(round_.drawn_before, len(round_.cards))
    # The hole card is turned after the player's cards and before the dealer draws.
    dealers = [place for place in fresh if place in round_.dealer.places] if turned else []
    order = [place for place in fresh if place not in dealers] + turned + dealers
    beats = {place: beat for beat, place in enumerate(order, 1)}

    def card_view(place: int, visible: bool) -> CardView:
        return CardView(
            round_.cards[place] if visible else None, beats.get(place, 0), place in turned
        )

    def hand_view(hand: Hand) -> HandView:
        cards = tuple(card_view(place, place not in round_.face_down) for place in hand.places)
        seen = Hand()
        for card, *_ in cards:
            if card:
                seen.take(card, 0)
        return HandView(
            cards,
            round_.describe(seen) if cards else "",
            hand.stake,
            not round_.over and hand is round_.hand_in_play,
            hand.outcome.label if hand.outcome else "",
            hand.net,
        )

    burned = (place for place in round_.face_down if place not in round_.dealer.places)
    unaffordable = (move for move in round_.offered if move not in round_.legal_moves)
    paid_out = 0 if round_.net is None else round_.staked + round_.net
    return RoundView(
        dealer=hand_view(round_.dealer),
        hands=tuple(map(hand_view, round_.hands)),
        burned=tuple(card_view(place, show_burned) for place in burned),
        move=round_.moves[-1] if round_.moves else None,
        legal_moves=round_.legal_moves,
        unaffordable=tuple(map(round_.why_not, unaffordable)),
        sentence=narrate(round_),
        net=round_.net,
        bankroll_before_result=round_.bankroll - paid_out,
        beats=len(order),
    )

"""A round as the player sees it. A face-down card is `None` here, so it cannot leak."""

from dataclasses import dataclass
from typing import NamedTuple

from casino_web.engine.cards import Card
from casino_web.engine.round import Hand, Move, Round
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
    turned = [draw for draw in round_.turned if draw < round_.drawn_before]
    fresh = range(round_.drawn_before, len(round_.cards))
    # The hole card is turned after the player's cards and before the dealer draws.
    dealers = [draw for draw in fresh if draw in round_.dealer.draws] if turned else []
    order = [draw for draw in fresh if draw not in dealers] + turned + dealers
    beats = {draw: beat for beat, draw in enumerate(order, 1)}

    def card_view(draw: int, visible: bool) -> CardView:
        return CardView(round_.cards[draw] if visible else None, beats.get(draw, 0), draw in turned)

    def hand_view(hand: Hand) -> HandView:
        cards = tuple(card_view(draw, draw not in round_.face_down) for draw in hand.draws)
        seen = Hand()
        for card, *_ in cards:
            if card:
                seen.take(card, 0)
        return HandView(
            cards,
            round_.describe(seen) if cards else "",
            hand.stake,
            not round_.over and hand is round_.hands[round_.active],
            hand.outcome.label if hand.outcome else "",
            hand.net,
        )

    burned = (draw for draw in round_.face_down if draw not in round_.dealer.draws)
    unaffordable = (move for move in round_.offered if move not in round_.legal_moves)
    paid_out = 0 if round_.net is None else round_.staked + round_.net
    return RoundView(
        dealer=hand_view(round_.dealer),
        hands=tuple(map(hand_view, round_.hands)),
        burned=tuple(card_view(draw, show_burned) for draw in burned),
        move=round_.moves[-1] if round_.moves else None,
        legal_moves=round_.legal_moves,
        unaffordable=tuple(map(round_.why_not, unaffordable)),
        sentence=narrate(round_),
        net=round_.net,
        bankroll_before_result=round_.bankroll - paid_out,
        beats=len(order),
    )

"""What a screen reader is told after a move: the new cards in order, then the result."""

from casino_web.engine.money import dollars
from casino_web.engine.view import RoundView
from casino_web.web.coaching import Coaching


def announcement(view: RoundView | None, bankroll: int, coaching: Coaching | None) -> str:
    if not view:
        return "The table is clear. Place your bet."
    several = len(view.hands) > 1
    owners = [(f"Hand {n} gets" if several else "You get", h) for n, h in enumerate(view.hands, 1)]
    news = sorted(
        (
            card.beat,
            f"{'Dealer turns' if card.turned else owner} {card.card or 'a face-down card'}.",
        )
        for owner, hand in [*owners, ("Dealer gets", view.dealer)]
        for card in hand.cards
        if card.beat
    )
    sentences = [*(words for _, words in news), view.sentence, *view.unaffordable]
    if view.net is not None:
        sentences.append(f"Bankroll {dollars(bankroll)}.")
    if coaching:
        sentences.append(f"Coach: {coaching.headline}")
    return " ".join(sentences)

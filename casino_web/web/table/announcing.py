"""What a screen reader is told after a move: the new cards in order, then the result."""

from casino_web.engine.money import dollars
from casino_web.engine.seat.seat import Seat
from casino_web.engine.view.view import RoundView
from casino_web.odds.counting.systems import signed
from casino_web.web.table.coaching import Coaching
from casino_web.web.table.counting import CountPanel


def announcement(
    seat: Seat, view: RoundView | None, coaching: Coaching | None, counting: CountPanel | None
) -> str:
    if not view or not (record := seat.record):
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
        sentences.append(f"Bankroll {dollars(seat.bankroll)}.")
    if coaching:
        sentences.append(f"Coach: {coaching.headline}")
    # A fresh shuffle is news at the deal; one that this round brought about, at its end.
    ended_the_deck = view.net is not None and (record.recycled or record.ends_the_deck)
    if (not view.move or ended_the_deck) and (note := seat.shuffle_note(record.table)):
        sentences.append(f"{note}.")
    if counting and (count := counting.shown):
        sentences.append(f"Count {signed(count.running)}, true {signed(count.true)}.")
    if counting and counting.asking:
        sentences.append("What is the running count?")
    return " ".join(sentences)

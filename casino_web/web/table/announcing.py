"""What a screen reader is told after a move: the new cards in order, then the result."""

from collections.abc import Iterator

from casino_web.engine.money import dollars
from casino_web.engine.seat.seat import Seat
from casino_web.engine.view.view import RoundView
from casino_web.engine.words import signed
from casino_web.odds.strategy.comments import Comment
from casino_web.web.table.counting import CountPanel


def announcement(
    seat: Seat,
    view: RoundView | None,
    comment: Comment | None,
    counting: CountPanel | None,
    new_best: str,
) -> str:
    if not view or not (record := seat.record):
        return "The table is clear. Place your bet."
    sentences = [*cards_aloud(view), *view.side_news, view.sentence, *view.remarks]
    if view.net is not None:
        sentences.append(f"Bankroll {dollars(seat.bankroll)}.")
    if new_best:
        sentences.append(f"New best: {new_best}.")
    if comment:
        sentences.append(f"Coach: {comment.headline}")
    # A fresh shuffle is news at the deal; one that this round brought about, at its end.
    ended_the_deck = view.net is not None and (record.recycled or record.ends_the_deck)
    if (not view.move or ended_the_deck) and (note := seat.shuffle_note(record.table)):
        sentences.append(f"{note}.")
    if counting and (count := counting.shown):
        true = f", true {signed(count.true)}" if counting.system.balanced else ""
        sentences.append(f"Count {signed(count.running)}{true}.")
    if counting and counting.asking:
        sentences.append("What is the running count?")
    return " ".join(sentences)


def cards_aloud(view: RoundView) -> Iterator[str]:
    """A card that is dealt face down and turned in the same move is told once, as dealt."""
    several = len(view.hands) > 1
    owners = [(f"Hand {n} gets" if several else "You get", h) for n, h in enumerate(view.hands, 1)]
    owners += ((f"Player {n} gets", h) for n, its in enumerate(view.others, 1) for h in its.hands)
    owners.append(("Dealer gets", view.dealer))
    cards = {each.place: (owner, each.card) for owner, hand in owners for each in hand.cards}
    dealt = {step.place for step in view.card_moves if not step.turned}
    for step in view.card_moves:
        if step.place not in dealt:
            yield f"Dealer turns {step.card}."
        elif step.place in cards and not step.turned:
            owner, card = cards[step.place]
            yield f"{owner} {card or 'a face-down card'}."

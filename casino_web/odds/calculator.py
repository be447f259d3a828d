"""Questions about any hand, as typed at the command line or on the odds page."""

from dataclasses import replace

from casino_web.engine.blackjack.round import position_of
from casino_web.engine.blackjack.rules import BlackjackRules
from casino_web.engine.cards import PACK, Card, count_values, parse_cards
from casino_web.engine.deck import MAX_PACKS
from casino_web.engine.errors import Refused
from casino_web.engine.parsing import parse_integer
from casino_web.engine.round import Move
from casino_web.engine.rules import Rules
from casino_web.engine.view.decision import Decision
from casino_web.engine.war import CasinoWarRules
from casino_web.odds.solver.card_sets import by_points
from casino_web.odds.solver.hand import insurance_value

MAX_TEXT = 1500  # characters in a list of cards: room for eight decks


def pose(
    rules: Rules, hand: str, up: str = "", removed: str = "", unseen: str | None = None
) -> Decision:
    """The decision that some typed cards describe, if they could come up under these rules."""
    if max(map(len, (hand, up, removed, unseen or ""))) > MAX_TEXT:
        raise Refused(f"That is too long: a list of cards may take {MAX_TEXT:,} characters.")
    cards, ups = tuple(parse_cards(hand)), parse_cards(up)
    if len(ups) > 1:
        raise Refused("The dealer shows one card, so give just one up card.")
    up_card = ups[0] if ups else None
    if isinstance(rules, BlackjackRules):
        decision = _blackjack(rules, cards, up_card)
    elif isinstance(rules, CasinoWarRules):
        decision = _tie(rules, (*cards, *ups))
    else:
        raise Refused("This table has no moves to value: the cards alone decide each round.")
    seen = [*decision.hand, *filter(None, [decision.up]), *parse_cards(removed)]
    left = _left_after(rules, seen)
    return replace(decision, unseen=left if unseen is None else _read_counts(rules, unseen))


def insurance_on_offer(decision: Decision) -> float | None:
    """What insurance would have returned, if this hand would have been offered it."""
    rules, up = decision.rules, decision.up
    if not (isinstance(rules, BlackjackRules) and up and len(decision.hand) == 2):
        return None
    unseen = by_points(decision.unseen)
    return insurance_value(rules, up.points, unseen) if rules.offers_insurance(up.points) else None


def _blackjack(rules: BlackjackRules, cards: tuple[Card, ...], up: Card | None) -> Decision:
    if len(cards) < 2:
        raise Refused("A hand has at least two cards, such as 10 6.")
    if up and rules.dealer_waits:
        raise Refused("At this table the dealer has no cards yet, so leave out the up card.")
    if not up and not rules.dealer_waits:
        raise Refused("The dealer's up card is missing.")
    points = tuple(card.points for card in cards)
    position = position_of(points)
    if position.score.bust:
        raise Refused(f"That hand is bust, with {position.score}.")
    # The cards may be typed in any order, so any of them may have come last.
    if len(cards) > 2 and not any(
        rules.moves(position_of(points[:at] + points[at + 1 :])) for at in range(len(points))
    ):
        raise Refused(f"A hand's turn ends before it has {len(cards)} such cards at this table.")
    return Decision(rules, cards, up, (), rules.moves(position) or (Move.STAND,))


def _tie(rules: CasinoWarRules, cards: tuple[Card, ...]) -> Decision:
    if len(cards) not in (1, 2) or cards[0].value != cards[-1].value:
        raise Refused(
            "At War there is a choice only after a tie, such as a hand of 8 against an 8."
        )
    return Decision(rules, cards[:1], cards[-1], (), rules.all_moves())


def _left_after(rules: Rules, seen: list[Card]) -> tuple[int, ...]:
    shoe, gone = rules.full_shoe, count_values(seen)
    if isinstance(rules, BlackjackRules):
        shoe, gone = by_points(shoe), by_points(gone)  # "T" may stand for any ten-point card
    for card, had, count in zip(PACK, shoe, gone, strict=False):
        if count > had:
            where = rules.decks_in_words
            raise Refused(f"That is {count} {card.name}s, and there are only {had} in {where}.")
    return tuple(had - count for had, count in zip(shoe, gone, strict=True))


def _read_counts(rules: Rules, text: str) -> tuple[int, ...]:
    counts = [parse_integer(word) for word in text.replace(",", " ").split()]
    wanted, last = (10, "tens") if isinstance(rules, BlackjackRules) else (13, "kings")
    if len(counts) != wanted:
        raise Refused(f"Give {wanted} unseen counts, from aces to {last}, not {len(counts)}.")
    if min(counts) < 0:
        raise Refused(f"An unseen count cannot be negative, as {min(counts)} is.")
    if sum(counts) > 52 * MAX_PACKS:
        raise Refused(f"That is more unseen cards than the {52 * MAX_PACKS} of the largest shoe.")
    return tuple(counts)

"""Questions about any hand, as typed at the command line or on the odds page."""

from dataclasses import replace

from casino_web.engine.blackjack.rules import is_blackjack
from casino_web.engine.cards import PACK, Card, count_values, parse_cards
from casino_web.engine.deck import MAX_PACKS
from casino_web.engine.errors import Refused
from casino_web.engine.parsing import parse_integer
from casino_web.engine.rules import Rules
from casino_web.engine.view.decision import Decision
from casino_web.odds.games import analyst_for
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
    decision = analyst_for(rules).pose(cards, ups[0] if ups else None)
    on_table = [*decision.hand, *filter(None, [decision.up])]
    left = _left_after(rules, [*on_table, *parse_cards(removed)])
    if unseen is not None:
        left = _read_counts(rules, unseen)
    # The rest of the deck is the discards, if the counts are those of a real deck.
    rest = [all_ - some for all_, some in zip(_left_after(rules, on_table), left, strict=True)]
    return replace(
        decision, unseen=left, discards=tuple(rest if min(rest) >= 0 else [0] * len(rest))
    )


def insurance_on_offer(decision: Decision) -> float | None:
    """What insurance would have returned, if this hand would have been offered it."""
    rules, up = decision.rules, decision.up
    if not (is_blackjack(rules) and up and len(decision.hand) == 2):
        return None
    unseen = by_points(decision.unseen)
    return insurance_value(rules, up.points, unseen) if rules.offers_insurance(up.points) else None


def _left_after(rules: Rules, seen: list[Card]) -> tuple[int, ...]:
    alike = analyst_for(rules).counts_that_matter
    shoe, gone = alike(rules.full_shoe), alike(count_values(seen))
    for card, had, count in zip(PACK, shoe, gone, strict=False):
        if count > had:
            where = rules.decks_in_words
            raise Refused(f"That is {count} {card.name}s, and there are only {had} in {where}.")
    return tuple(had - count for had, count in zip(shoe, gone, strict=True))


def _read_counts(rules: Rules, text: str) -> tuple[int, ...]:
    counts = [parse_integer(word) for word in text.replace(",", " ").split()]
    wanted = len(analyst_for(rules).counts_that_matter(rules.full_shoe))
    if len(counts) != wanted:
        last = "kings" if PACK[wanted - 1].name == "King" else "tens"
        raise Refused(f"Give {wanted} unseen counts, from aces to {last}, not {len(counts)}.")
    if min(counts) < 0:
        raise Refused(f"An unseen count cannot be negative, as {min(counts)} is.")
    if sum(counts) > 52 * MAX_PACKS:
        raise Refused(f"That is more unseen cards than the {52 * MAX_PACKS} of the largest shoe.")
    return tuple(counts)

"""Questions about any hand, as typed at the command line or on the odds page."""

from collections import Counter
from itertools import combinations_with_replacement
from typing import NamedTuple

from casino_web.engine.blackjack.round import position_of
from casino_web.engine.blackjack.rules import BlackjackRules, is_blackjack
from casino_web.engine.blackjack.score import BLACKJACK, POINTS, score_of
from casino_web.engine.cards import ACE, PACK, Card
from casino_web.engine.deck import MAX_PACKS
from casino_web.engine.errors import BadField, Refused, reading
from casino_web.engine.moves import Move
from casino_web.engine.parsing.counts import counts_in_words
from casino_web.engine.parsing.hands import (
    Total,
    Written,
    read_cards,
    read_gone,
    read_hand,
    read_total,
    read_up_card,
    split_at_versus,
    with_suits,
)
from casino_web.engine.parsing.numbers import parse_integer
from casino_web.engine.play.side_bets import SideGame
from casino_web.engine.rules import Rules
from casino_web.engine.unseen import Unseen
from casino_web.engine.view.decision import Decision
from casino_web.odds.solver.hand import insurance_value

MAX_TEXT = 1500  # characters in a list of cards: room for eight decks


class Question(NamedTuple):
    decision: Decision
    #: Which cards stand for a hand that was given as a total, in a sentence.
    assumed: str
    gone: tuple[Card, ...]

    @property
    def understood(self) -> str:
        """The cards that were read, in a sentence or two."""
        up = f" v {self.decision.up.rank}" if self.decision.up else ""
        read = f"Read as {_ranks(self.decision.hand)}{up}."
        return f"{read} Gone: {counts_in_words(self.gone)}." if self.gone else read


def read_question(
    rules: Rules, hand: str, up: str = "", removed: str = "", unseen: str | None = None
) -> Question:
    """The decision that some typed cards describe, if they could come up under these rules."""
    for field, text in {"hand": hand, "up": up, "removed": removed, "unseen": unseen or ""}.items():
        if len(text) > MAX_TEXT:
            raise BadField(field, f"That is too long: cards may take {MAX_TEXT:,} characters.")
    hand, named_up = split_at_versus(hand)
    with reading("up"):
        ups = _up_card(rules, named_up, up)
    with reading("hand"):
        total = read_total(hand) if is_blackjack(rules) else None
        read = read_hand if is_blackjack(rules) else read_cards
        held = _typical_hand(total) if total else read(hand)
        on_table = with_suits([*held, *ups])
        cards, up_card = tuple(on_table[: len(held)]), on_table[-1] if ups else None
        decision = _hand(rules, cards, up_card) if is_blackjack(rules) else _tie(rules, on_table)
        on_table = [*decision.hand, *filter(None, [decision.up])]
        off_the_table = _left_after(rules, on_table)
        _check_copies(rules, [*held, *ups])
    with reading("removed"):
        gone = tuple(with_suits(read_gone(removed)))
        left = _left_after(rules, [*on_table, *gone])
    if unseen is not None:
        with reading("unseen"):
            left = _read_counts(rules, unseen)
    # The rest of the deck is the discards, if the counts are those of a real deck.
    rest = off_the_table - left
    decision = decision._replace(unseen=left, discards=rest if min(rest.by_card) >= 0 else Unseen())
    assumed = f"That total is assumed to be {_ranks(decision.hand)}." if total else ""
    return Question(decision, assumed, gone)


def _ranks(hand: tuple[Card, ...]) -> str:
    return ",".join(card.rank for card in hand)


def _hand(rules: BlackjackRules, hand: tuple[Card, ...], up: Card | None) -> Decision:
    if len(hand) < 2:
        raise Refused("A hand has at least two cards, such as 10 6.")
    if len(hand) > BLACKJACK:
        raise Refused(f"That is {len(hand):,} cards, and any hand of over {BLACKJACK} is bust.")
    points = tuple(card.points for card in hand)
    position = position_of(points, 1, up.points if up else None)
    if position.score.bust:
        raise Refused(f"That hand, read as {_ranks(hand)}, is bust, with {position.score}.")
    # The cards may be typed in any order, so any of them may have come last.
    if len(hand) > 2 and not any(
        rules.moves(position_of(points[:at] + points[at + 1 :])) for at in range(len(points))
    ):
        raise Refused(f"At this table a hand's turn ends before it has {len(hand)} such cards.")
    return Decision(rules, hand, up, rules.moves(position) or (Move.STAND,))


def _tie(rules: Rules, cards: list[Card]) -> Decision:
    if not rules.all_moves():
        raise Refused("This table has no moves to value: the cards alone decide each round.")
    if len(cards) not in (1, 2) or cards[0].value != cards[-1].value:
        raise Refused(
            "At War there is a choice only after a tie, such as a hand of 8 against an 8."
        )
    return Decision(rules, (cards[0],), cards[-1], rules.all_moves())


def _up_card(rules: Rules, *texts: str) -> list[Written]:
    """From the hand's "v 10", from its own text, or from both if they agree."""
    with_the_hand, alone = map(read_up_card, texts)
    if max(len(with_the_hand), len(alone)) > 1:
        raise Refused("The dealer shows one card, so give just one up card.")
    if len({card.value for card in (*with_the_hand, *alone)}) > 1:
        raise Refused("The hand names one up card and this names another. Give just one up card.")
    ups = alone or with_the_hand
    if is_blackjack(rules) and bool(ups) == rules.dealer_waits:
        waits = "The dealer has no cards yet at this table, so leave out the up card."
        raise Refused(waits if ups else "The dealer's up card is missing.")
    return ups


def _typical_hand(wanted: Total) -> list[Written]:
    """The fewest and highest cards that make a total, and no pair if it can be helped."""
    for length in (2, 3):
        hands = [
            hand
            for hand in combinations_with_replacement(reversed(POINTS), length)
            if score_of(hand)[:2] == wanted
        ]
        if hands:
            typical = min(hands, key=lambda hand: hand[0] == hand[1])
            return [Written(points) for points in sorted(typical, key=lambda points: points != ACE)]
    raise Refused(f"No hand is a {'soft' if wanted.soft else 'hard'} {wanted.total} that plays on.")


def _check_copies(rules: Rules, cards: list[Written]) -> None:
    for (value, suit), copies in Counter(cards).items():
        if suit and copies > rules.decks:
            where = rules.decks_in_words
            raise Refused(f"{copies} of the {Card(value, suit)} are too many for {where}.")


def insurance_on_offer(decision: Decision) -> float | None:
    """What insurance would have returned, if this hand would have been offered it."""
    rules, up = decision.rules, decision.up
    if not (is_blackjack(rules) and up and len(decision.hand) == 2):
        return None
    unseen = decision.unseen.by_points
    return insurance_value(rules, up.points, unseen) if rules.offers_insurance(up.points) else None


def shoe_without_typed(rules: Rules, gone: str, game: SideGame) -> Unseen:
    """A shoe without some typed cards, as a side bet needs to know it."""
    if len(gone) > MAX_TEXT:
        raise Refused(f"That is too long: cards may take {MAX_TEXT:,} characters.")
    written = read_gone(gone)
    if game.reads_suits and not all(card.suit for card in written):
        raise Refused(
            f"{game.title} reads suits, so give each card that is gone its suit, as in 7H."
        )
    _check_copies(rules, written)
    left = rules.full_shoe.without(with_suits(written))
    if (fewest := min(left.by_card)) < 0:
        name = PACK[left.by_card.index(fewest)].name
        raise Refused(f"That is more {name}s than there are in {rules.decks_in_words}.")
    return left


def _counts_that_matter(rules: Rules, cards: Unseen) -> tuple[int, ...]:
    """At blackjack, all the cards that count ten are alike."""
    return cards.by_points if is_blackjack(rules) else cards.by_value


def _left_after(rules: Rules, seen: list[Card]) -> Unseen:
    shoe, gone = (_counts_that_matter(rules, each) for each in (rules.full_shoe, Unseen.of(seen)))
    for card, had, count in zip(PACK, shoe, gone, strict=False):
        if count > had:
            where = rules.decks_in_words
            raise Refused(f"That is {count} {card.name}s, and there are only {had} in {where}.")
    return Unseen.of_values([had - count for had, count in zip(shoe, gone, strict=True)])


def _read_counts(rules: Rules, text: str) -> Unseen:
    counts = [parse_integer(word) for word in text.replace(",", " ").split()]
    wanted = len(_counts_that_matter(rules, rules.full_shoe))
    if len(counts) != wanted:
        last = "kings" if PACK[wanted - 1].name == "King" else "tens"
        raise Refused(f"Give {wanted} unseen counts, from aces to {last}, not {len(counts)}.")
    if min(counts) < 0:
        raise Refused(f"An unseen count cannot be negative, as {min(counts)} is.")
    if sum(counts) > 52 * MAX_PACKS:
        raise Refused(f"That is more unseen cards than the {52 * MAX_PACKS} of the largest shoe.")
    return Unseen.of_values(counts)

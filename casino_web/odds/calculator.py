"""The calculator reads any hand, as it is typed at the command line or on the odds page."""

from collections import Counter
from itertools import combinations_with_replacement
from typing import NamedTuple

from casino_web.engine.blackjack.rules import BlackjackRules, is_blackjack, position_of
from casino_web.engine.blackjack.score import BLACKJACK, POINTS, score_of
from casino_web.engine.cards import ACE, PACK, SUITS, Card
from casino_web.engine.deck import MAX_PACKS
from casino_web.engine.errors import BadField, Refused, reading
from casino_web.engine.moves import Move
from casino_web.engine.parsing import hands
from casino_web.engine.parsing.counts import counts_in_words
from casino_web.engine.parsing.hands import Total, Written
from casino_web.engine.parsing.numbers import parse_integer
from casino_web.engine.play.side_bets import SideGame
from casino_web.engine.rules import Rules
from casino_web.engine.unseen import Unseen
from casino_web.engine.view.decision import Decision
from casino_web.odds.solver.hand import insurance_value
from casino_web.odds.typed_cards import in_the_pack, is_unsure_of_its_suit, suits_matter

MAX_TEXT = 1500  # characters in a list of cards: room for eight decks
_TOO_LONG = f"That is too long: cards may take {MAX_TEXT:,} characters."
_MOST_ASSUMED = 7


class TypedHand(NamedTuple):
    decision: Decision
    #: What was left open and had to be assumed, such as the cards of a total, in sentences.
    assumed: str
    gone: tuple[Card, ...]

    @property
    def understood(self) -> str:
        """Say in a sentence or two which cards were read."""
        up = f" v {self.decision.up.rank}" if self.decision.up else ""
        decision = self.decision
        how = "free " if decision.free else "doubled " if decision.doubled else ""
        has_suits = suits_matter(decision.rules, [Written(card.value) for card in decision.hand])
        cards = ",".join(card.marked if has_suits else card.rank for card in decision.hand)
        read = f"Read as {how}{cards}{up}."
        return f"{read} Gone: {counts_in_words(self.gone)}." if self.gone else read


def read_question(
    rules: Rules, hand: str, up: str = "", removed: str = "", unseen: str | None = None
) -> TypedHand:
    """Return the decision that typed cards describe, if they could come up under these rules."""
    for field, text in {"hand": hand, "up": up, "removed": removed, "unseen": unseen or ""}.items():
        if len(text) > MAX_TEXT:
            raise BadField(field, _TOO_LONG)
    hand, named_up = hands.split_at_versus(hand)
    hand, words = hands.split_off_words(hand) if is_blackjack(rules) else (hand, set())
    with reading("up"):
        ups = in_the_pack(rules, _up_card(rules, named_up, up), by_points=True)
    with reading("hand"):
        total = hands.read_total(hand) if is_blackjack(rules) else None
        read = hands.read_hand if is_blackjack(rules) else hands.read_cards
        held = _typical_hand(total, "doubled" in words) if total else read(hand)
        held = _suited(rules, in_the_pack(rules, held, by_points=True), "suited" in words)
        on_table = hands.with_suits([*held, *ups])
        cards, up_card = tuple(on_table[: len(held)]), on_table[-1] if ups else None
        if is_blackjack(rules):
            decision = _hand(rules, cards, up_card, "free" in words, "doubled" in words)
        else:
            decision = _tie(rules, on_table)
        on_table = [*decision.hand, *filter(None, [decision.up])]
        off_the_table = _left_after(rules, on_table)
        _check_copies(rules, [*held, *ups])
    with reading("removed"):
        out = in_the_pack(rules, hands.read_gone(removed), by_points=True)
        gone = tuple(hands.with_suits(out))
        left = _left_after(rules, [*on_table, *gone])
    if unseen is not None:
        with reading("unseen"):
            left = _read_counts(rules, unseen)
    # The rest of the deck is the discards, if the counts are those of a real deck.
    rest = off_the_table - left
    decision = decision._replace(unseen=left, discards=rest if min(rest.by_card) >= 0 else Unseen())
    known = (Card(value, suit) for value, suit in (*ups, *out) if suit)
    decision = decision._replace(drawn_from=rules.full_shoe.without((*decision.hand, *known)))
    assumed = [f"That total is assumed to be {_ranks(decision.hand)}."] if total else []
    if is_unsure_of_its_suit(rules, held):
        example = " ".join(f"{card.rank}S" for card in decision.hand)
        assumed.append(f"The suits are assumed to differ. Suited cards win more: try {example}.")
    return TypedHand(decision, " ".join(assumed), gone)


def _suited(rules: Rules, held: list[Written], is_suited: bool) -> list[Written]:
    suits = {card.suit for card in held if card.suit}
    if is_suited and len(suits) > 1:
        raise Refused("Those cards are of different suits, so they are not suited.")
    if is_suited:
        return [card._replace(suit=min(suits, default=SUITS[0])) for card in held]
    if suits and is_unsure_of_its_suit(rules, held):
        raise Refused("Suits matter to this hand here, so give each of its cards one, as in 7S.")
    return held


def _ranks(hand: tuple[Card, ...]) -> str:
    return ",".join(card.rank for card in hand)


def _hand(
    rules: BlackjackRules, hand: tuple[Card, ...], up: Card | None, free: bool, doubled: bool
) -> Decision:
    if len(hand) < 2:
        raise Refused("A hand has at least two cards, such as 10 6.")
    if len(hand) > BLACKJACK:
        raise Refused(f"That is {len(hand):,} cards, and any hand of over {BLACKJACK} is bust.")
    if free:
        hand = _split_card_first(rules, hand)
    points = tuple(card.points for card in hand)
    position = position_of(points, 2 if free else 1, up.points if up else None, free, doubled)
    if doubled and (len(hand) < 3 or not rules.moves(position_of((2, 3, 4), doubled=True))):
        at_all = "A doubled hand has three cards or more."
        raise Refused(at_all if len(hand) < 3 else "At this table a doubled hand has no move left.")
    if position.score.bust:
        raise Refused(f"That hand, read as {_ranks(hand)}, is bust, with {position.score}.")
    # The cards may be typed in any order, so any of them may have come last.
    if len(hand) > 2 and not any(
        rules.moves(position_of(points[:at] + points[at + 1 :])) for at in range(len(points))
    ):
        raise Refused(f"At this table a hand's turn ends before it has {len(hand)} such cards.")
    moves = rules.moves(position) or (Move.STAND,)
    return Decision(rules, hand, up, moves, hands=position.hands, free=free, doubled=doubled)


def _split_card_first(rules: BlackjackRules, hand: tuple[Card, ...]) -> tuple[Card, ...]:
    """Put a free hand's split card first. That is an ace only if no other card could be it."""

    def splits_free(card: Card) -> bool:
        return rules.is_free(Move.SPLIT, position_of((card.points, card.points)))

    first, *others = sorted(hand, key=lambda card: (not splits_free(card), card.points == ACE))
    if not splits_free(first):
        raise Refused("At this table the house would not have staked that hand, so it is not free.")
    return first, *others


def _tie(rules: Rules, cards: list[Card]) -> Decision:
    if not rules.all_moves():
        raise Refused("This table has no moves to value: the cards alone decide each round.")
    if len(cards) not in (1, 2) or cards[0].value != cards[-1].value:
        raise Refused(
            "At War there is a choice only after a tie, such as a hand of 8 against an 8."
        )
    return Decision(rules, (cards[0],), cards[-1], rules.all_moves())


def _up_card(rules: Rules, *texts: str) -> list[Written]:
    """Read the up card from the hand's "v 10", from its own field, or from both if they agree."""
    with_the_hand, alone = map(hands.read_up_card, texts)
    if max(len(with_the_hand), len(alone)) > 1:
        raise Refused("The dealer shows one card, so give just one up card.")
    if len({card.value for card in (*with_the_hand, *alone)}) > 1:
        raise Refused("The hand names one up card and this names another. Give just one up card.")
    ups = alone or with_the_hand
    if is_blackjack(rules) and bool(ups) == rules.dealer_waits:
        waits = "The dealer has no cards yet at this table, so leave out the up card."
        raise Refused(waits if ups else "The dealer's up card is missing.")
    return ups


def _typical_hand(wanted: Total, doubled: bool) -> list[Written]:
    """Return the fewest and highest cards that make a total, and no pair if it can be helped."""
    if wanted.cards > _MOST_ASSUMED:
        raise Refused(f"For more than {_MOST_ASSUMED} cards, name them, as in A A 2 2 2 3 3 4.")
    for length in (wanted.cards,) if wanted.cards else (3,) if doubled else (2, 3):
        hands = [
            hand
            for hand in combinations_with_replacement(reversed(POINTS), length)
            if score_of(hand)[:2] == wanted[:2]
        ]
        if hands:
            typical = min(hands, key=lambda hand: (hand[0] == hand[1], ACE in hand))
            return [Written(points) for points in sorted(typical, key=lambda points: points != ACE)]
    hands_of = f"hand of {wanted.cards} cards" if wanted.cards else "hand"
    kind = "soft" if wanted.soft else "hard"
    raise Refused(f"No {hands_of} is a {kind} {wanted.total} that plays on.")


def _check_copies(rules: Rules, cards: list[Written]) -> None:
    for (value, suit), copies in Counter(cards).items():
        if suit and copies > rules.decks:
            where = rules.decks_in_words
            raise Refused(f"{copies} of the {Card(value, suit)} are too many for {where}.")


def insurance_on_offer(decision: Decision) -> float | None:
    """Return what insurance would have returned, if this hand would have been offered it."""
    rules, up = decision.rules, decision.up
    if not (is_blackjack(rules) and up and len(decision.hand) == 2 and decision.hands == 1):
        return None
    unseen = decision.unseen.by_points
    return insurance_value(rules, up.points, unseen) if rules.offers_insurance(up.points) else None


def shoe_without_typed(rules: Rules, gone: str, game: SideGame) -> Unseen:
    """Return a shoe without some typed cards, which need suits if the side bet reads them."""
    if len(gone) > MAX_TEXT:
        raise Refused(_TOO_LONG)
    written = hands.read_gone(gone)
    if game.reads_suits and not all(card.suit for card in written):
        raise Refused(
            f"{game.title} reads suits, so give each card that is gone its suit, as in 7H."
        )
    _check_copies(rules, written)
    left = rules.full_shoe.without(hands.with_suits(written))
    if (fewest := min(left.by_card)) < 0:
        name = PACK[left.by_card.index(fewest)].name
        raise Refused(f"That is more {name}s than there are in {rules.decks_in_words}.")
    return left


def _counts_that_matter(rules: Rules, cards: Unseen) -> tuple[int, ...]:
    """Count cards by value at War, and by points at blackjack, where all tens are alike."""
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

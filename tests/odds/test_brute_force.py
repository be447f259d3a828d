"""On tiny decks, the solver against every possible deal of the real engine.

For a split this checks the fixed plan, and not the best possible play. A rule that the engine and
the solver both have wrong is caught only by the outside figures and worked rounds in tests/data/.
"""

from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np
import pytest

from casino_web.engine import Deck, Move
from casino_web.engine.blackjack.rules import BlackjackRules, position_of
from casino_web.engine.cards import PACK
from casino_web.engine.deck import OutOfCards
from casino_web.engine.parsing.hands import parse_cards
from casino_web.engine.tables import STRIP_RULES, TABLES, start_round
from casino_web.engine.unseen import Unseen
from casino_web.engine.view.decision import Decision, hand_to_play
from casino_web.odds.solver.hand import Setting, TooFewCards, hand_odds, split_pair
from casino_web.odds.values import exact_odds
from tests.helpers import only_long

BET = 1000


def cards_of(text):
    return tuple(PACK[card.value - 1] for card in parse_cards(text))


def deals(rules, cards, piles, moves, chance, spare=99):
    """Every way in which the engine can get through the moves, drawing from each pile in turn."""
    try:
        round_ = start_round(rules, Deck.stacked(cards).draw_next_card, BET, (1 + spare) * BET)
        for move in moves:
            round_.play(move)
    except OutOfCards:
        assert any(piles), "the test's deck is too small"
        left, *later = filter(None, piles)
        for card, count in left.items():
            rest = [left - Counter([card]), *later]
            then = chance * count / left.total()
            yield from deals(rules, (*cards, card), rest, moves, then, spare)
    else:
        yield chance, round_, piles


def value(rules, worlds, move, choices, spare=99):
    """The return of a move, summed over deals that look the same to the player."""
    total, alike = 0, defaultdict(list)
    for chance, before, left in worlds:
        for world in deals(rules, before.cards, left, [*before.moves, move], chance, spare):
            round_ = world[1]
            if round_.over:
                total += world[0] * round_.net / BET
            else:
                seen = (c for draw, c in enumerate(round_.cards) if draw not in round_.face_down)
                alike[tuple(seen)].append(world)
    for group in alike.values():
        total += max(value(rules, group, each, choices, spare) for each in choices(group[0][1]))
    return total


def open_deals(rules, seen, unseen, moves=(), spare=99):
    """The deals that are still open after the moves, with chances that add up to one."""
    worlds = [(1, cards_of(seen), [Counter(cards_of(unseen))])]
    for made in range(len(moves) + 1):
        dealt = (d for w in worlds for d in deals(rules, w[1], w[2], moves[:made], w[0], spare))
        still_open = [deal for deal in dealt if not deal[1].over]
        worlds = [(chance, round_.cards, left) for chance, round_, left in still_open]
    total = sum(chance for chance, *_ in still_open)
    return [(chance / total, round_, left) for chance, round_, left in still_open]


def assert_solver_agrees(rules, hand, up, unseen, moves=()):
    worlds = open_deals(rules, f"{hand} {up}", unseen, moves)
    legal = worlds[0][1].legal_moves
    expected = {move: value(rules, worlds, move, lambda r: r.legal_moves) for move in legal}
    up_card = cards_of(up)[0] if up else None
    decision = Decision(rules, cards_of(hand), up_card, legal, Unseen.of(cards_of(unseen)))
    assert exact_odds(decision).values == pytest.approx(expected, abs=1e-12)


BLACKJACK_RULES = [
    *{table.rules: 0 for table in TABLES.values() if isinstance(table.rules, BlackjackRules)},
    replace(STRIP_RULES, blackjack_pays="6:5", double="10-11", hits_soft_17=True),
    replace(STRIP_RULES, peek=False),
    replace(STRIP_RULES, surrender_against_ace=False),
    replace(STRIP_RULES, peek=False, surrender_against_ace=False),
]


@pytest.mark.long
@pytest.mark.parametrize("rules", BLACKJACK_RULES)
@pytest.mark.parametrize(("hand", "up"), [("T 2", "6"), ("A 6", "T"), ("6 4", "A"), ("2 3", "9")])
def test_each_blackjack_table(rules, hand, up):
    unseen = "A A 2 5 6 6 9 T T T"
    if rules.dealer_waits:
        assert_solver_agrees(rules, hand, "", unseen)
        return
    assert_solver_agrees(rules, hand, up, unseen)
    if rules.offers_insurance(cards_of(up)[0].points):
        assert_solver_agrees(rules, hand, up, unseen, [Move.DECLINE])


@pytest.mark.long
@pytest.mark.parametrize("rules", BLACKJACK_RULES)
def test_two_sevens_that_may_draw_a_third(rules):
    unsplit = replace(rules, max_hands=1) if Move.SPLIT in rules.all_moves() else rules
    up = "" if rules.dealer_waits else "9"
    assert_solver_agrees(unsplit, "7H 7C", up, "A 2 5 7S 7D 9 K K K")


@pytest.mark.parametrize("peek", [True, False])
@pytest.mark.parametrize("pays", ["3:2", "6:5"])
def test_insuring_a_blackjack(pays, peek):
    rules = replace(STRIP_RULES, blackjack_pays=pays, peek=peek)
    assert_solver_agrees(rules, "A T", "A", "9 9 8 T T T T")


@pytest.mark.parametrize("up", ["T", "6"])
def test_a_blackjack_that_waits_for_the_dealers_second_card(up):
    rules, unseen = replace(STRIP_RULES, peek=False), "A A 5 9 T T T"
    worlds = deals(rules, cards_of(f"A T {up}"), [Counter(cards_of(unseen))], [], 1)
    expected = sum(chance * round_.net / BET for chance, round_, _ in worlds)
    left = Unseen.of(cards_of(unseen)).by_points
    solved = hand_odds(rules, (1, 10), cards_of(up)[0].points, left).values
    assert solved == pytest.approx({"stand": expected}, abs=1e-12)


def test_casino_war():
    assert_solver_agrees(TABLES["war/casino"].rules, "8", "8", "A A 2 8 K K K")


def as_if_unsplit(rules, card, up, unseen, resplit):
    """The documented plan: each hand plays as its cards would, had there been no split."""
    shoe = Counter(cards_of(f"{unseen} {card}"))  # with the other half of the pair put back

    def choices(round_):
        if resplit and Move.SPLIT in round_.legal_moves:
            return [Move.SPLIT]
        hand = round_.hands[round_.active].cards
        left = Unseen.of((shoe - Counter(hand[1:])).elements()).by_points
        points = tuple(card.points for card in hand)
        values = hand_odds(rules, points, cards_of(up)[0].points, left, split=False).values
        return [max(values.keys() & set(round_.legal_moves), key=values.get)]

    return choices


@pytest.mark.parametrize(
    ("changes", "card", "up", "unseen"),
    [
        ({"max_hands": 2, "hits_soft_17": True}, "7", "6", "7 A 4 4 9 T T T T T T"),
        ({}, "A", "T", "A A 5 9 9 T T T T"),
        ({"resplit_aces": True}, "A", "T", "A A A 9 9 8 T T T T T"),
        ({"hit_split_aces": True}, "A", "9", "A 5 6 9 9 T T T T T T"),
        ({"peek": False, "resplit_aces": True}, "A", "T", "A A A 9 9 8 T T T T T"),
        *only_long(
            ({}, "8", "6", "8 8 8 3 9 9 9 T T T T T T T"),
            ({"max_hands": 3, "double_after_split": False}, "9", "T", "9 9 A 2 8 8 T T T T T T"),
            (
                {"hit_split_aces": True, "resplit_aces": True, "max_hands": 3},
                "A",
                "9",
                "A 6 9 9 " + "T " * 8,
            ),
            ({"peek": False, "max_hands": 3}, "9", "T", "9 A A 2 8 T T T T T T T"),
        ),
    ],
)
def test_splits(changes, card, up, unseen):
    rules = replace(STRIP_RULES, **changes)
    worlds = open_deals(rules, f"{card} {card} {up}", unseen)
    expected = [
        value(rules, worlds, Move.SPLIT, as_if_unsplit(rules, card, up, unseen, resplit))
        for resplit in (False, True)
    ]
    shoe = np.array(Unseen.of(cards_of(unseen)).by_points, float)
    points, up_points = (each.points for each in cards_of(f"{card} {up}"))
    goes_on = 1 - shoe[0] / shoe.sum() * (up == "T" and rules.peek)
    solved = np.array(split_pair(rules, points, up_points, shoe)) / goes_on
    assert solved == pytest.approx(expected, abs=1e-12)


def test_resplitting_counts_what_it_takes_from_the_hand_that_waits():
    # Under a seven, with no small cards, every hand stands on its second card.
    rules, unseen = replace(STRIP_RULES, max_hands=4), "9 9 9 8 8 8 T T T T T T T T"

    def always_resplit(round_):
        return [Move.SPLIT if Move.SPLIT in round_.legal_moves else Move.STAND]

    worlds = [
        world
        for world in open_deals(rules, "9 9 7", f"{unseen} 9", [Move.SPLIT])
        if position_of(hand_to_play(world[1]).points).pair
    ]
    total = sum(chance for chance, *_ in worlds)
    split, stand = (value(rules, worlds, m, always_resplit) / total for m in ("split", "stand"))
    left = Unseen.of(cards_of(unseen)).by_points
    values = hand_odds(rules, (9, 9), 7, left, Setting(hands=2, waiting=1)).values
    assert values["split"] - values["stand"] == pytest.approx(split - stand, abs=1e-12)


def test_a_deck_that_could_run_out_is_refused_and_one_card_more_is_not():
    with pytest.raises(TooFewCards):
        hand_odds(STRIP_RULES, (10, 2), 6, (0, 0, 0, 0, 0, 0, 0, 0, 1, 1))
    assert_solver_agrees(STRIP_RULES, "T 2", "6", "9 T T")

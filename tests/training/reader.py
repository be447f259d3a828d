"""A player who knows nothing but the printed words, and takes them literally.

It shares no code with the short rules. What the words do not tell it, it does not assume.
"""

import re
from typing import NamedTuple

ACE = 11
RULE = re.compile(
    r"(?P<move>stand on|double|split|surrender) (?P<hands>.+?)(?: against (?P<ups>.+))?", re.I
)


class Hand(NamedTuple):
    total: int
    soft: bool
    #: What each of its two cards counts, if they are equal.
    pair: int | None
    up: int | None


class Rule(NamedTuple):
    move: str
    #: Each is "hard", "soft" or "pair", with a number.
    hands: set[tuple[str, int]]
    #: None for any card.
    ups: set[int] | None

    def fits(self, hand):
        names = {("soft" if hand.soft else "hard", hand.total), ("pair", hand.pair)}
        return bool(names & self.hands) and (self.ups is None or hand.up in self.ups)


def numbers(text):
    """`2 to 6`, `9, 10 or ace`, `17 or more`, `8s and aces`."""
    found = set()
    text = re.sub(r"(an )?ace", str(ACE), text).replace("or more", "to 21")
    for part in re.split(", | or | and ", text):
        low, _, high = part.removesuffix("s").partition(" to ")
        found.update(range(int(low), int(high or low) + 1))
    return found


def read_rule(sentence):
    move, text, ups = RULE.fullmatch(sentence.lower()).groups()
    hands = set()
    for part in text.split(", and "):
        kind, totals = re.fullmatch(r"(?:(hard|soft) )?(.+)", part).groups()
        # A total that is called neither hard nor soft is both.
        kinds = ["pair"] if move == "split" else [kind] if kind else ["hard", "soft"]
        hands.update((kind, number) for kind in kinds for number in numbers(totals))
    return Rule(move.split()[0], hands, None if ups in (None, "anything") else numbers(ups))


class Reader:
    """Given the lines of a list, and the small print that goes with them."""

    def __init__(self, lines, small_print):
        sentences = [sentence for line in lines for sentence in line.split(". ")]
        assert "Otherwise hit" in sentences
        self.rules = [read_rule(each) for each in sentences if each != "Otherwise hit"]
        if order := re.search(r"Where two fit, go by this order: ([^.]+)\.", small_print):
            self.rules.sort(key=lambda rule: order[1].split(", ").index(rule.move))
        elif "take the first that fits" not in small_print:
            assert {rule.move for rule in self.rules} == {"stand"}, "which rule goes first?"
        self.reads_on = "Move not allowed? Read on." in small_print
        self.totals_pairs = "A pair that you do not split goes by its total." in small_print

    def moves(self, hand):
        """What it would do, and what next if that is not allowed."""
        moves = [*(rule.move for rule in self.rules if rule.fits(hand)), "hit"]
        assert self.reads_on or moves[0] in ("hit", "stand"), "and if that is not allowed?"
        assert self.totals_pairs or all(rule.move != "split" for rule in self.rules)
        return [*moves, "stand"]  # a split ace may be left with no choice

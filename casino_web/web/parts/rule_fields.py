"""The rules of a placard as radio buttons, and as the fields of a form or an address."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from casino_web.engine.blackjack.casino import (
    BLACKJACK_PAYS,
    CHARLIES,
    DOUBLE_ON,
    MAX_HANDS,
    CasinoRules,
    doubling_in_words,
)
from casino_web.engine.deck import MAX_PACKS
from casino_web.engine.errors import Refused
from casino_web.engine.parsing.numbers import parse_percent


class RuleField(NamedTuple):
    label: str
    #: Each value, and what its button reads.
    choices: Mapping[Any, str]
    how_to_spot: str


_YES_OR_NO = {True: "Yes", False: "No"}
_DEPTHS = {depth: f"{depth}%" for depth in (25, 50, 60, 65, 70, 75, 80, 85)}

RULE_FIELDS = {
    "blackjack_pays": RuleField(
        "Blackjack pays",
        {pays: pays for pays in BLACKJACK_PAYS},
        "Printed on the felt, or in small type on the sign with the limits.",
    ),
    "decks": RuleField(
        "Decks",
        {n: str(n) for n in range(1, MAX_PACKS + 1)},
        "One or two are dealt from the hand. A shoe usually holds six or eight: ask.",
    ),
    "hits_soft_17": RuleField(
        "On soft 17 the dealer",
        {False: "Stands", True: "Hits"},
        "The felt reads “Dealer hits soft 17” or “stands on all 17s”.",
    ),
    "peek": RuleField(
        "Hole card and peek",
        _YES_OR_NO,
        "Watch a deal: does the dealer take a second card, face down? In Europe, mostly not. "
        "If her blackjack takes only your first bet, choose Yes.",
    ),
    "double": RuleField(
        "Double on",
        {key: doubling_in_words(key).capitalize() for key in DOUBLE_ON},
        "A limit is on the sign. If none is, any two cards may double.",
    ),
    "double_after_split": RuleField(
        "Double after a split", _YES_OR_NO, "On the sign, or as “DAS”."
    ),
    "max_hands": RuleField(
        "Most hands after splits",
        {n: str(n) for n in range(1, MAX_HANDS + 1)},
        "Ask the dealer how often you may split. Three times makes four hands.",
    ),
    "resplit_aces": RuleField("Resplit aces", _YES_OR_NO, "Seldom posted. Ask, or look for “RSA”."),
    "hit_split_aces": RuleField(
        "Hit split aces", _YES_OR_NO, "Rare. Most signs say that split aces get one card each."
    ),
    "surrender": RuleField(
        "Surrender", _YES_OR_NO, "Often offered but not posted, so ask the dealer."
    ),
    "surrender_against_ace": RuleField(
        "Surrender against an ace", _YES_OR_NO, "Tables with no hole card mostly forbid it."
    ),
    "charlie": RuleField(
        "Charlie",
        {cards: f"{cards} cards" if cards else "None" for cards in CHARLIES},
        "So many cards win at once, if they have not bust. Rare, and on the sign if it is offered.",
    ),
    "penetration": RuleField(
        "Cut card",
        {None: "Usual", 0: "Shuffled every round"} | _DEPTHS,
        "How deep the coloured card goes in. Usual is 75%, or 50% at one deck. "
        "A machine that takes the discards shuffles every round. It matters only to counters.",
    ),
}
#: Every release's placard has had these, so a form without one of them is broken, not old.
ON_EVERY_PLACARD = (
    *("decks", "hits_soft_17", "blackjack_pays", "double"),
    *("double_after_split", "max_hands", "surrender"),
)


def rules_in(sent: Mapping[str, str], required: Collection[str] = ()) -> CasinoRules | None:
    """None if no rule was sent. One that is left out takes its default, so old addresses work."""
    names = [name for name in RULE_FIELDS if name in sent or name in required]
    return (
        CasinoRules(**{name: _read(name, sent.get(name, "")) for name in names}) if names else None
    )


def _read(name: str, text: str) -> Any:
    field = RULE_FIELDS[name]
    by_text = {str(value): value for value in field.choices}
    if text in by_text:
        return by_text[text]
    if name == "penetration":  # which may lie at a depth that has no button
        return parse_percent(text) if text.strip() else None
    raise Refused(f"“{field.label}” needs one of the listed choices.")

"""The rules of a placard are the fields of a form, and of an address."""

from collections.abc import Callable, Mapping
from typing import Any, Self

from werkzeug.datastructures import MultiDict

from casino_web.engine.account.codecs import write_rules
from casino_web.engine.blackjack import casino
from casino_web.engine.blackjack.casino import CasinoRules
from casino_web.engine.deck import MAX_PACKS
from casino_web.engine.parsing.numbers import parse_percent
from casino_web.engine.rules import Rules
from casino_web.web.forms import Form, ParsedField

_YES_OR_NO = {True: "Yes", False: "No"}
_DEPTHS = {depth: f"{depth}%" for depth in (25, 50, 60, 65, 70, 75, 80, 85)}


def _rule(
    label: str, choices: Mapping[Any, str], hint: str, parse: Callable[[str], Any] | None = None
) -> ParsedField:
    return ParsedField(label, parse, choices=choices, hint=hint)


def _parse_depth(text: str) -> int | None:
    """A cut card may lie at a depth that has no button."""
    return None if text.strip() in ("", "None") else parse_percent(text)


def _as_text(rules: Rules) -> dict[str, str]:
    return {name: str(value) for name, value in write_rules(rules).items()}


class RulesForm(Form):
    """Each hint says how to spot the rule in a casino."""

    blackjack_pays = _rule(
        "Blackjack pays",
        {pays: pays for pays in casino.BLACKJACK_PAYS},
        "Printed on the felt, or in small type on the sign with the limits.",
    )
    decks = _rule(
        "Decks",
        {n: str(n) for n in range(1, MAX_PACKS + 1)},
        "One or two are dealt from the hand. A shoe usually holds six or eight: ask.",
    )
    hits_soft_17 = _rule(
        "On soft 17 the dealer",
        {False: "Stands", True: "Hits"},
        "The felt reads “Dealer hits soft 17” or “stands on all 17s”.",
    )
    peek = _rule(
        "Hole card and peek",
        _YES_OR_NO,
        "Watch a deal: does the dealer take a second card, face down? In Europe, mostly not. "
        "If her blackjack takes only your first bet, choose Yes.",
    )
    double = _rule(
        "Double on",
        {key: casino.doubling_in_words(key).capitalize() for key in casino.DOUBLE_ON},
        "A limit is on the sign. If none is, any two cards may double.",
    )
    double_after_split = _rule("Double after a split", _YES_OR_NO, "On the sign, or as “DAS”.")
    max_hands = _rule(
        "Most hands after splits",
        {n: str(n) for n in range(1, casino.MAX_HANDS + 1)},
        "Ask the dealer how often you may split. Three times makes four hands.",
    )
    resplit_aces = _rule("Resplit aces", _YES_OR_NO, "Seldom posted. Ask, or look for “RSA”.")
    hit_split_aces = _rule(
        "Hit split aces", _YES_OR_NO, "Rare. Most signs say that split aces get one card each."
    )
    surrender = _rule("Surrender", _YES_OR_NO, "Often offered but not posted, so ask the dealer.")
    surrender_against_ace = _rule(
        "Surrender against an ace", _YES_OR_NO, "Tables with no hole card mostly forbid it."
    )
    charlie = _rule(
        "Charlie",
        {cards: f"{cards} cards" if cards else "None" for cards in casino.CHARLIES},
        "So many cards win at once, if they have not bust. Rare, and on the sign if it is offered.",
    )
    penetration = _rule(
        "Cut card",
        {None: "Usual", 0: "Shuffled every round"} | _DEPTHS,
        "How deep the coloured card goes in. Usual is 75%, or 50% at one deck. "
        "A machine that takes the discards shuffles every round. "
        "A cut card costs a little, most at one deck. Its depth matters chiefly to counters.",
        _parse_depth,
    )

    @classmethod
    def showing(cls, rules: Rules) -> Self:
        """Return the form with these rules chosen. Their cut card may need a choice of its own."""
        form = cls(**_as_text(rules))
        cut_card = form.penetration
        if (depth := _parse_depth(cut_card.text)) not in (listed := cut_card.choices or {}):
            cut_card.choices = {**listed, depth: f"{depth}%"}
        return form

    def rules(self) -> CasinoRules:
        return CasinoRules(**self.check().data)


def rules_in(address: MultiDict[str, str]) -> CasinoRules | None:
    """Return the rules that an address spells out, if any. Those that it leaves out are Strip's."""
    usual = _as_text(CasinoRules())
    return RulesForm(address, **usual).rules() if usual.keys() & address.keys() else None
